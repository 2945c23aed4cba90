import { deepEqual, equal, ok } from "node:assert/strict";
import { test } from "node:test";
import { box, circle, findBoxPairs, findBoxPairsBetween, findCirclePairs, findCirclePairsBetween, World } from "jostle";
import { at, DT, near, scattered } from "./support.js";

test("bulk calls read and write each body", () => {
  const world = new World();
  const ids = world.addMany([at(0, 0), at(5, 0)], { mass: 2, inertia: 1, rotates: true, tag: 2 ** 40, angle: 1 });
  deepEqual([world.bodies(), [...world.tags(ids)], [...world.angles(ids)]], [ids, [2 ** 40, 2 ** 40], [1, 1]]);
  world.setPositions([...ids], Float32Array.of(1, 2, 30, 40));
  world.setVelocities(ids, [at(1, 0), at(0, 1)]);
  world.setAngularVelocities(ids, [3, 4]);
  const out = new Float32Array(5);
  equal(world.positions(ids, out), out);
  deepEqual([...out], [1, 2, 30, 40, 0]);
  world.steer(ids, [9, 0, 0, 1.5], 2, 0.5);
  deepEqual(world.velocities(ids), Float64Array.of(2, 0, 0, 1.5));
  world.applyForces(ids, [120, 0, 0, 0]);
  world.applyTorques(ids, [0, 60]);
  world.step(DT);
  near(world.velocity(ids[0]), at(3, 0));
  near(world.angularVelocities(ids)[1], 5);
  world.removeMany(ids.subarray(1));
  deepEqual(world.bodies(), ids.slice(0, 1));
  deepEqual([world.positions([]).length, world.addMany([]).length], [0, 0]);
});

test("long lists come whole, and their columns agree with their objects", () => {
  const world = new World();
  const ids = world.addMany(scattered(6000, 50), { layer: 3 });
  world.step(DT);
  const [events, columns] = [world.events(), world.eventColumns()];
  ok(events.length > 3000);
  equal(events.length, world.stats().collisions);
  events.forEach((event, i) => {
    deepEqual([columns.src[i], columns.phase[i], columns.depth[i]], [event.src, event.phase, event.depth]);
    deepEqual(at(columns.point[2 * i], columns.point[2 * i + 1]), event.point);
    deepEqual([columns.dstLayer[i], columns.cell[2 * i], columns.srcCrushed[i]], [3, -1, 0]);
  });
  const poses = world.movingPoses();
  deepEqual(poses.body.toSorted(), ids);
  deepEqual(poses.position, world.positions(poses.body));
  equal(world.movingPoses([2]).body.length, 0);
});

test("arrays stay whole when the engine's memory grows", () => {
  const world = new World();
  const places = scattered(200, 100);
  const ids = world.addMany(places);
  const held = [ids, world.positions(ids), world.snapshot(), world.movingPoses().radius, findCirclePairs(places, 9)];
  const copies = held.map((array) => array.slice());
  const many = scattered(1_000_000, 5000);
  deepEqual(world.positions(world.addMany(many)), many);
  deepEqual(held, copies);
  deepEqual(world.positions(ids), places);
  world.dispose();
});

test("queries find what geometry says", () => {
  const world = new World();
  const [a, b] = [1, 2].map((n) => world.add({ shape: circle(1), position: at(10 * n, 0), layer: n, tag: n }));
  const wall = world.add({ type: "static", shape: box(1, 9), position: at(15, 0), layer: 3 });
  deepEqual([...world.queryPoint(at(10.5, 0))], [a]);
  deepEqual([...world.queryBox({ min: at(0, -1), max: at(30, 1) }, { layers: [1, 2], ignore: a })], [b]);
  deepEqual([...world.queryShape(box(1, 4), { position: at(13, 0), angle: Math.PI / 2 })], [wall]);
  deepEqual(
    world.raycastAll(at(0, 0), at(20, 0)).map((hit) => hit.t),
    [9 / 20, 14.5 / 20, 19 / 20],
  );
  near(world.shapeCast(circle(2), {}, at(10, 0))?.t ?? NaN, 0.7);
  equal(world.shapeCast(circle(2), {}, at(-10, 0)), null);
  const rays = world.raycastBatch([0, 5, 30, 5, 30, 0, 0, 0, 10, 0, 11, 0]);
  deepEqual([[...rays.body], [...rays.startedInside], rays.point[2]], [[0n, b, a], [0, 0, 1], 21]);
  deepEqual(world.nearest(at(0, 0)), [{ body: a, tag: 1, distance: 9 }]);
  equal(world.nearest(at(0, 0), { count: Infinity }).length, 3);
  equal(new World().nearest(at(0, 0), { count: Infinity }).length, 0);
  equal(world.nearest(at(0, 0), { count: 5, layers: [1, 2], blockers: [3] }).length, 1);
  deepEqual([...world.nearestBatch([0, 0, 22, 0], { count: 2, maxDistance: 7 }).body], [0n, 0n, b, wall]);
});

function pairsWhere(count: number, isPair: (a: number, b: number) => boolean): string[] {
  const all = Array.from({ length: count * count }, (_, i) => [Math.floor(i / count), i % count]);
  return all
    .filter(([a, b]) => isPair(a, b))
    .map(String)
    .sort();
}

const listed = (pairs: Uint32Array): string[] =>
  Array.from({ length: pairs.length / 2 }, (_, i) => `${pairs[2 * i]},${pairs[2 * i + 1]}`).sort();

test("the pairs are those that brute force finds", () => {
  const count = 200;
  const [first, second, radii] = [scattered(2 * count, 20), scattered(2 * count, 20, 99), scattered(count, 3, 77)];
  const apart = (others: Float64Array, a: number, b: number): number[] =>
    [0, 1].map((axis) => Math.abs(first[2 * a + axis] - others[2 * b + axis]));
  deepEqual(
    listed(findCirclePairs(first, radii)),
    pairsWhere(count, (a, b) => a < b && Math.hypot(...apart(first, a, b)) < radii[a] + radii[b]),
  );
  deepEqual(
    listed(findCirclePairsBetween(first, radii, second, 0.5, { within: 1 })),
    pairsWhere(count, (a, b) => Math.hypot(...apart(second, a, b)) <= radii[a] + 1.5),
  );
  const squares = (corners: Float64Array): number[] =>
    Array.from({ length: 4 * count }, (_, i) => corners[2 * (i >> 2) + (i & 1)] + (i & 2));
  deepEqual(
    listed(findBoxPairs(squares(first))),
    pairsWhere(count, (a, b) => a < b && Math.max(...apart(first, a, b)) < 2),
  );
  deepEqual(
    listed(findBoxPairsBetween(squares(first), squares(second))),
    pairsWhere(count, (a, b) => Math.max(...apart(second, a, b)) < 2),
  );
  const wrap = { min: at(0, 0), max: at(20, 20) };
  deepEqual([...findCirclePairs([0.1, 5, 19.9, 5], 0.5, { wrap })], [0, 1]);
  deepEqual([...findCirclePairs([0.1, 5, 19.9, 5], 0.5, { wrap, wrapX: false })], []);
});
