// Pairs, straight from arrays and with no world. Each function returns the places of each pair in the input:
// a, b, a, b and so on. Their order is repeatable, but not sorted.

import * as c from "./abi.js";
import { memory } from "./engine.js";
import { getList, matching, putNumbers, putOptions, putPoints, scoped } from "./scratch.js";
import type { PairOptions, Points } from "./types.js";

/** One radius for all the circles, or one for each. */
export type Radii = number | ArrayLike<number>;

/** Packed circles have three pairs each. With room for these, a search seldom has to run twice. */
const USUAL_PAIRS_PER_ITEM = 4;

function putCircles(centers: Points, radii: Radii): [centers: number, radii: number, count: number] {
  const [address, count] = putPoints(centers, "centers");
  const each = typeof radii === "number" ? new Float64Array(count).fill(radii) : radii;
  return [address, matching(count, putNumbers(each, 1, "radii"), "radii"), count];
}

function search(
  items: number,
  options: PairOptions,
  call: (settings: number, out: number, capacity: number, count: number) => boolean,
): Uint32Array {
  const settings = putOptions(c.pairOptions, c.pairOptionsInit, options);
  const read = (address: number, count: number): Uint32Array =>
    new Uint32Array(memory.buffer, address, 2 * count).slice();
  return getList(c.pair.size, read, (...list) => call(settings, ...list), USUAL_PAIRS_PER_ITEM * items);
}

/** Finds the circles that overlap. Returns their indexes as a, b, a, b and so on, with a < b in each pair. */
export function findCirclePairs(centers: Points, radii: Radii, options: PairOptions = {}): Uint32Array {
  return scoped(() => {
    const circles = putCircles(centers, radii);
    return search(circles[2], options, (...rest) => c.findCirclePairs(...circles, ...rest));
  });
}

/**
 * Finds the circles that overlap between two sets. In each pair of indexes, a is in the first set and b in the second.
 */
export function findCirclePairsBetween(
  centersA: Points,
  radiiA: Radii,
  centersB: Points,
  radiiB: Radii,
  options: PairOptions = {},
): Uint32Array {
  return scoped(() => {
    const a = putCircles(centersA, radiiA);
    const b = putCircles(centersB, radiiB);
    return search(a[2] + b[2], options, (...rest) => c.findCirclePairsBetween(...a, ...b, ...rest));
  });
}

/**
 * Finds the boxes that overlap, and returns their indexes as `findCirclePairs` does. Each box is four numbers: its
 * least x and y, and then its greatest x and y.
 */
export function findBoxPairs(boxes: ArrayLike<number>, options: PairOptions = {}): Uint32Array {
  return scoped(() => {
    const all = putNumbers(boxes, 4, "boxes");
    return search(all[1], options, (...rest) => c.findBoxPairs(...all, ...rest));
  });
}

/**
 * Finds the boxes that overlap between two sets. In each pair of indexes, a is in the first set and b in the second.
 */
export function findBoxPairsBetween(
  boxesA: ArrayLike<number>,
  boxesB: ArrayLike<number>,
  options: PairOptions = {},
): Uint32Array {
  return scoped(() => {
    const a = putNumbers(boxesA, 4, "boxesA");
    const b = putNumbers(boxesB, 4, "boxesB");
    return search(a[1] + b[1], options, (...rest) => c.findBoxPairsBetween(...a, ...b, ...rest));
  });
}
