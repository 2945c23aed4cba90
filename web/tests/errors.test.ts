import { equal, ok, throws } from "node:assert/strict";
import { test } from "node:test";
import { box, circle, compound, convexPolygon, findCirclePairs, JostleError, Navigator, World } from "jostle";
import { at, DT, scattered } from "./support.js";

/** What a caller without types might pass. */
const wrong = (value: unknown): never => value as never;

test("bad input throws a JostleError that names the fault, and changes nothing", () => {
  const world = new World();
  const navigator = new Navigator(world);
  const ids = world.addMany([0, 0, 5, 0, 9, 0]);
  const [id, other, stale] = ids;
  world.remove(stale);
  const cases: [() => unknown, RegExp][] = [
    [() => world.step(NaN), /dt/],
    [() => world.step(wrong(undefined)), /dt must be a number, not undefined/],
    [() => world.add({ mass: -2 }), /mass.*-2/],
    [() => world.add(wrong({ postion: at(1, 2) })), /has no "postion"; it has .*position/],
    [() => world.add(wrong({ position: [1, 2] })), /position must be an object, not an array/],
    [() => world.add(wrong({ position: { x: 1 } })), /position.y must be a number, not undefined/],
    [() => world.add(wrong({ material: { bounce: 1 } })), /material has no "bounce"/],
    [() => world.add(wrong({ type: "solid" })), /type must be one of "none", "static"/],
    [() => world.add(wrong({ shape: { radius: 1 } })), /shape must be a shape/],
    [() => world.add(wrong({ bullet: "yes" })), /bullet must be true or false, not "yes"/],
    [() => world.add(wrong(null)), /must be an object, not null/],
    [() => world.add({ layer: 1.5 }), /layer must be a whole number/],
    [() => world.add({ layer: 2 ** 32 }), /layer must be a whole number/],
    [() => world.add({ tag: -1 }), /tag must be a whole number from 0/],
    [() => world.add({ shape: convexPolygon([0, 0, 4, 0, 1, 1, 0, 4]) }), /convex|concave/],
    [() => world.add({ shape: compound([{ shape: box(1, 1) }, { shape: circle(-1) }]) }), /radius/],
    [() => world.add({ shape: compound([wrong({ shape: box(1, 1), angle: 1 })]) }), /part has no "angle"/],
    [() => world.position(stale), /stale/],
    [() => world.position(wrong(1)), /id must be an id, which is a bigint, not 1/],
    [() => world.setVelocity(id, wrong(3)), /x must be a number/],
    [() => world.setPositions(ids, [1, 1, 2, 2, 3, 3]), /stale/],
    [() => world.setPositions([id, other], [1, 1]), /there must be 2 positions/],
    [() => world.setPositions([id], [1, 1, 1]), /a multiple of 2, not 3/],
    [() => world.setPositions([id], wrong([1, null])), /positions\[1\] must be a number, not null/],
    [() => world.addMany(wrong([[1, 2]])), /positions must be/],
    [() => world.positions(wrong(new Uint32Array(2))), /ids must be a BigUint64Array/],
    [() => world.positions([id], new Float32Array(1)), /at least 2, not 1/],
    [() => world.queryPoint(at(0, 0), { layers: [32] }), /a layer must be a whole number from 0 to 31/],
    [() => world.queryPoint(at(0, 0), { layers: wrong(3) }), /layers must be an array/],
    [() => world.addJoint(wrong({ kind: "weld", a: id, motor: null })), /a weld joint has no "motor"/],
    [() => world.addJoint(wrong({ kind: "rope" })), /kind must be one of/],
    [() => world.restore(world.snapshot().subarray(0, 99)), /snapshot/],
    [() => world.rollback(wrong(navigator.save())), /save must be a WorldSave, not an instance of NavigatorSave/],
    [() => navigator.send(id, wrong({ point: at(1, 1) }), 1), /a goal has no "point"/],
    [() => navigator.send(id, at(1, 1), [1, 2]), /there must be 1 speeds/],
    [() => new Navigator(wrong({})), /world must be a World/],
    [() => findCirclePairs([0, 0, 1, 1], [1]), /there must be 2 radii/],
  ];
  const before = world.hash();
  for (const [call, message] of cases) {
    throws(call, JostleError);
    throws(call, { code: "badInput", message });
  }
  equal(world.hash(), before);
});

test("a message gives a number as std::to_chars would", () => {
  const world = new World();
  for (const text of ["-0.1", "-1000", "-1e+05", "-123456.789", "-0.30000000000000004", "-5e-324", "1e+300", "-inf"]) {
    const mass = text === "-inf" ? -Infinity : Number(text);
    throws(
      () => world.add({ mass }),
      (error: Error) => error.message.includes(` ${text},`),
    );
  }
});

test("what has been disposed of refuses its calls", () => {
  const world = new World();
  const [navigator, save, unit] = [new Navigator(world), world.save(), world.add()];
  navigator.send(unit, at(5, 0), 1);
  save[Symbol.dispose]();
  throws(() => world.rollback(save), /this WorldSave has been disposed of/);
  world.dispose();
  world.dispose();
  throws(() => world.step(DT), /this World has been disposed of/);
  equal(navigator.status(unit), "moving");
  navigator.dispose();
  throws(() => navigator.steer(DT), /this Navigator has been disposed of/);
});

test("running out of memory is an error, and disposing gives the room back", async () => {
  // To fill all 2 GB with worlds would be slow, so most of it is taken directly.
  const { engine } = await import(new URL("engine.js", import.meta.resolve("jostle")).href);
  ok(engine().malloc(2 ** 31 - 2 ** 26) > 0);
  throws(() => new World().nearest(at(0, 0), { count: 2 ** 31 }), { code: "outOfMemory" });
  const places = scattered(10_000, 5000);
  const fill = (): number => {
    const worlds: World[] = [];
    throws(
      () => {
        for (;;) {
          worlds.push(new World());
          worlds.at(-1)?.addMany(places);
        }
      },
      { name: "JostleError", code: "outOfMemory" },
    );
    for (const world of worlds) world.dispose();
    return worlds.length;
  };
  const first = fill();
  ok(first > 10);
  ok(fill() >= first - 1);
});
