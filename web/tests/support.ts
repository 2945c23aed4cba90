import { ok } from "node:assert/strict";
import { type BodyId, box, init, type Vec2, World } from "jostle";

await init();

export const DT = 1 / 60;

export const at = (x: number, y: number): Vec2 => ({ x, y });

export function near(actual: number | Vec2, expected: number | Vec2, tolerance = 1e-9): void {
  const [a, b] = [actual, expected].map((value) => (typeof value === "number" ? at(value, 0) : value));
  ok(Math.hypot(a.x - b.x, a.y - b.y) <= tolerance, `${JSON.stringify(actual)} is not ${JSON.stringify(expected)}`);
}

export function run(world: World, steps: number): void {
  for (let i = 0; i < steps; i++) world.step(DT);
}

/** A world with gravity 10, and a floor whose top is at y = 0. */
export function withFloor(): [World, BodyId] {
  const world = new World({ gravity: at(0, 10), sleep: true });
  return [world, world.add({ type: "static", shape: box(100, 2), position: at(0, 1), tag: 7 })];
}

/** Numbers from 0 to `size`, the same in each run. */
export function scattered(count: number, size: number, seed = 1): Float64Array {
  let state = seed;
  return Float64Array.from({ length: count }, () => {
    state = (state * 48271) % 2147483647;
    return (size * state) / 2147483647;
  });
}
