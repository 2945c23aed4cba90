// Stacks and piles, after the scenes of the same names in `jostle demo`.

import { box, circle, compound, convexPolygon, type Shape } from "jostle";
import { rainbow, SLATE, WHITE } from "../colors.js";
import { turned } from "../pieces.js";
import { area, between, pick, type SceneEntry } from "../scene.js";
import { DRAG_HINT, pointsOf, RigidScene } from "./rigid.js";

const CRATE = box(1, 1);
const FLOOR = area(-3000, 0, 3000, 300);

export const pyramid: SceneEntry = {
  name: "Pyramid",
  hint: DRAG_HINT,
  counts: [20, 820, 10_000],
  create(count) {
    const base = Math.round(Math.sqrt(2 * count) - 0.5);
    const scene = new RigidScene(area(-0.15 * base, -1.2 * base, 1.15 * base, 0.06 * base));
    scene.addWall(FLOOR);
    for (let row = 0; row < base; row++) {
      for (let column = 0; column < base - row; column++) {
        scene.add(CRATE, { x: 0.5 + column + row / 2, y: -0.5 - row }, rainbow(row / base));
      }
    }
    return scene;
  },
};

export const tower: SceneEntry = {
  name: "Tower",
  hint: DRAG_HINT,
  counts: [5, 25, 40],
  create(count) {
    const scene = new RigidScene(area(-0.4 * count, -1.2 * count, 0.4 * count, 0.06 * count));
    scene.addWall(FLOOR);
    for (let i = 0; i < count; i++) scene.add(CRATE, { x: 0, y: -0.5 - i }, rainbow(i / count));
    return scene;
  },
};

export const tumbler: SceneEntry = {
  name: "Tumbler",
  hint: DRAG_HINT,
  counts: [100, 900, 10_000],
  create(count) {
    const side = Math.ceil(Math.sqrt(count));
    const half = 0.2 * side + 0.25;
    const reach = 1.5 * (half + 0.25);
    const scene = new RigidScene(area(-reach, -reach, reach, reach));
    const drum = [0, 1, 2, 3].map((quarter) => {
      const angle = (quarter * Math.PI) / 2;
      return { shape: box(0.5, 2 * half + 0.5), pose: { position: turned({ x: half, y: 0 }, angle), angle } };
    });
    scene.add(compound(drum), { x: 0, y: 0 }, SLATE, { type: "kinematic", angularVelocity: (25 * Math.PI) / 180 });
    const shape = box(0.25, 0.25);
    for (let i = 0; i < count; i++) {
      const [column, row] = [i % side, Math.floor(i / side)];
      scene.add(
        shape,
        { x: 0.36 * (column + 0.5 - side / 2), y: 0.36 * (row + 0.5 - side / 2) },
        rainbow(column / side),
      );
    }
    return scene;
  },
};

export const smash: SceneEntry = {
  name: "Smash",
  hint: DRAG_HINT,
  counts: [200, 2400, 20_000],
  create(count) {
    const rows = Math.round(Math.sqrt(count / 1.5));
    const height = 0.4 * rows;
    const scene = new RigidScene(area(-2 * height, -1.4 * height, 3.5 * height, 1.4 * height), {
      gravity: { x: 0, y: 0 },
    });
    const side = height / 4;
    const ram = { mass: 8 * side * side, velocity: { x: 1.2 * height, y: 0 }, damping: 0.1 };
    scene.add(box(side, side), { x: -1.8 * height, y: 0 }, WHITE, ram);
    const shape = box(0.4, 0.4);
    for (let i = 0; i < count; i++) {
      const position = { x: 0.4 * Math.floor(i / rows), y: 0.4 * ((i % rows) - rows / 2) };
      scene.add(shape, position, rainbow(i / count), { damping: 0.4, angularDamping: 0.4 });
    }
    return scene;
  },
};

/** Bodies of the given shapes fall from a lattice into a bin that suits the screen. */
function dropped(name: string, usual: number, pitch: number, shapes: readonly Shape[]): SceneEntry {
  const create = (count: number, aspect: number): RigidScene => {
    const columns = Math.ceil(Math.sqrt(1.2 * count * aspect));
    const rows = Math.ceil(count / columns);
    const [width, height] = [pitch * columns, pitch * rows * 1.2];
    const thickness = 0.03 * width;
    const scene = new RigidScene(area(-thickness, -height, width + thickness, 0.04 * height));
    scene.addWall(FLOOR);
    for (const left of [-thickness, width]) scene.addWall(area(left, -1.5 * height, left + thickness, 0));
    for (let i = 0; i < count; i++) {
      const row = Math.floor(i / columns);
      const position = { x: pitch * ((i % columns) + between(0.46, 0.54)), y: -pitch * (row + 0.5) - 0.15 * height };
      scene.add(pick(shapes), position, rainbow(row / rows + between(-0.05, 0.05)), { angle: between(0, 2 * Math.PI) });
    }
    return scene;
  };
  return { name, hint: DRAG_HINT, counts: [100, usual, 10 * usual], create };
}

const pentagon = (radius: number): Shape =>
  convexPolygon([0, 1, 2, 3, 4].map((i) => turned({ x: radius, y: 0 }, 0.4 * Math.PI * i)));

const dart = compound([
  { shape: convexPolygon(pointsOf(-0.6, 0.4, 0, -0.1, 0, -0.6)) },
  { shape: convexPolygon(pointsOf(0.6, 0.4, 0, -0.6, 0, -0.1)) },
]);

export const gravel = dropped("Gravel", 2000, 1.1, [0.3, 0.35, 0.4, 0.45, 0.5].map(circle));
export const rubble = dropped(
  "Rubble",
  1500,
  1.1,
  [0.35, 0.42, 0.5].flatMap((r) => [pentagon(r), box(1.6 * r, 1.2 * r)]),
);
export const compounds = dropped("Compounds", 800, 1.6, [dart]);
