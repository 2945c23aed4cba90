import * as c from "./abi.js";
import { checkKeys, pointer, refuse } from "./codecs.js";
import { Resource } from "./resource.js";
import { defer, getPointer, putEach, putPoints } from "./scratch.js";
import type { Points, Pose, Vec2 } from "./types.js";

/** One part of a compound: a shape, and its pose relative to the compound's origin. */
export interface CompoundPart {
  readonly shape: Shape;
  readonly pose?: Partial<Pose>;
}

/** A copy of a body's shape, from `World.shape`. You can use it as any other shape, but cannot read its geometry. */
export class BodyShape extends Resource {
  readonly kind = "body";
}

/**
 * A shape, as `circle`, `box` and the other functions make it. Those are plain data, so they need no disposal. A shape
 * is checked when it is used.
 */
export type Shape =
  | { readonly kind: "circle"; readonly radius: number }
  | { readonly kind: "box"; readonly width: number; readonly height: number }
  | { readonly kind: "capsule"; readonly a: Vec2; readonly b: Vec2; readonly radius: number }
  | { readonly kind: "polygon"; readonly points: Points }
  | { readonly kind: "outline"; readonly points: Points }
  | { readonly kind: "compound"; readonly parts: readonly CompoundPart[] }
  | BodyShape;

/** A circle centred on the origin. A radius of 0 makes a point. */
export const circle = (radius: number): Shape => ({ kind: "circle", radius });
/** A rectangle centred on the origin. */
export const box = (width: number, height: number): Shape => ({ kind: "box", width, height });
/** All points within `radius` of the segment from `a` to `b`. */
export const capsule = (a: Vec2, b: Vec2, radius: number): Shape => ({ kind: "capsule", a, b, radius });
/** A convex polygon. Its corners may wind either way. */
export const convexPolygon = (points: Points): Shape => ({ kind: "polygon", points });
/** A shape made of several others, which may touch and overlap. */
export const compound = (parts: readonly CompoundPart[]): Shape => ({ kind: "compound", parts });
/** A compound that fills a closed outline, which may be concave. */
export const compoundFromOutline = (points: Points): Shape => ({ kind: "outline", points });

function createCompound(parts: readonly CompoundPart[]): number {
  if (!Array.isArray(parts)) refuse("parts", "an array", parts);
  for (const part of parts) checkKeys(part, ["shape", "pose"], "a compound's part");
  const shapes = parts.map((part) => putShape(part.shape));
  const poses = parts.map((part) => part.pose ?? {});
  const [shapesAddress, count] = putEach(pointer, shapes, "shape");
  const [posesAddress] = putEach(c.pose, poses, "pose");
  return getPointer((out) => c.shapeCompound(shapesAddress, posesAddress, count, out));
}

function create(shape: Shape): number {
  switch (shape?.kind) {
    case "circle":
      return getPointer((out) => c.shapeCircle(shape.radius, out));
    case "box":
      return getPointer((out) => c.shapeBox(shape.width, shape.height, out));
    case "capsule":
      return getPointer((out) => c.shapeCapsule(shape.a?.x, shape.a?.y, shape.b?.x, shape.b?.y, shape.radius, out));
    case "polygon":
      return getPointer((out) => c.shapeConvexPolygon(...putPoints(shape.points, "points"), out));
    case "outline":
      return getPointer((out) => c.shapeCompoundFromOutline(...putPoints(shape.points, "points"), out));
    case "compound":
      return createCompound(shape.parts);
    default:
      return refuse("shape", "a shape, such as circle(1) or box(2, 1)", shape);
  }
}

/** @internal The engine's copy of `shape`, which lasts until the end of the innermost `scoped`. */
export function putShape(shape: Shape): number {
  if (shape instanceof BodyShape) return shape.address;
  const address = create(shape);
  defer(() => c.shapeDestroy(address));
  return address;
}
