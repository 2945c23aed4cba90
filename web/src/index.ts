import * as c from "./abi.js";
import { id } from "./codecs.js";
import { readText } from "./engine.js";
import type { BodyId, JointId } from "./types.js";

export { type ErrorCode, init, JostleError, type WasmSource } from "./engine.js";
export { Navigator, NavigatorSave } from "./navigator.js";
export { findBoxPairs, findBoxPairsBetween, findCirclePairs, findCirclePairsBetween, type Radii } from "./pairs.js";
export {
  BodyShape,
  box,
  type CompoundPart,
  capsule,
  circle,
  compound,
  compoundFromOutline,
  convexPolygon,
  type Shape,
} from "./shapes.js";
export type * from "./types.js";
export { World, WorldSave } from "./world.js";

/** The number of layers. They are numbered from 0. */
export const LAYER_COUNT: number = c.JOSTLE_LAYER_COUNT;
/** The layer that terrain is on by default. */
export const TERRAIN_LAYER: number = c.JOSTLE_TERRAIN_LAYER;

/** The engine's release, as "MAJOR.MINOR.PATCH". */
export function version(): string {
  return readText(c.version());
}

/** A small number for indexing your own arrays. No two existing bodies share one, and no two joints do. */
export function indexOf(body: BodyId | JointId): number {
  return Number(BigInt(id.encode(body, "id")) >> 32n);
}
