import * as c from "./abi.js";
import { uint32 } from "./codecs.js";
import { allocate, objectsOf, putOptions, scoped } from "./scratch.js";
import type { DrawOptions, Figure } from "./types.js";

/** The engine gives two lists, of figures and of their points. The first call only counts them. */
export function figuresOf(world: number, options: DrawOptions): Figure[] {
  return scoped(() => {
    const settings = putOptions(c.drawOptions, c.drawOptionsInit, options);
    const figureCount = allocate(uint32.size);
    const pointCount = allocate(uint32.size);
    const draw = (figures: number, figureRoom: number, points: number, pointRoom: number): boolean =>
      c.worldDebugDraw(world, settings, figures, c.figure.size, figureRoom, figureCount, points, pointRoom, pointCount);
    draw(0, 0, 0, 0);
    const figures = allocate(uint32.read(figureCount) * c.figure.size);
    const points = allocate(uint32.read(pointCount) * c.vec2.size);
    draw(figures, uint32.read(figureCount), points, uint32.read(pointCount));
    const readPoints = objectsOf(c.vec2);
    return objectsOf(c.figure)(figures, uint32.read(figureCount)).map((figure) => {
      const { firstPoint, pointCount: count, ...rest } = figure;
      return { ...rest, points: readPoints(points + firstPoint * c.vec2.size, count) };
    });
  });
}
