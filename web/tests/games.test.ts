// Joints, characters, navigation and saving.

import { deepEqual, equal, notEqual, ok, throws } from "node:assert/strict";
import { test } from "node:test";
import { box, type JointDef, type MoveHit, type MoveResponse, Navigator, World } from "jostle";
import { at, DT, near, run, scattered, withFloor } from "./support.js";

test("each kind of joint has the settings that it was added with", () => {
  const world = new World();
  const [a, b] = world.addMany([0, 0, 4, 0], { rotates: true });
  const common = { spring: { frequency: 2, dampingRatio: 0.5, rest: 0 }, strength: { force: 8, torque: 9 }, tag: 5 };
  const pair = { ...common, a, b, collide: true };
  const driven = { ...pair, limits: { lower: 0, upper: 6 }, motor: { speed: 1, maxForce: 7 } };
  const anchor = at(1, 0);
  const defs: JointDef[] = [
    { kind: "revolute", ...driven, anchor, angle: 0.5 },
    { kind: "distance", ...driven, anchorA: anchor, anchorB: at(4, 0), length: 2 },
    { kind: "prismatic", ...driven, anchor, axis: at(0, 1), travel: 0 },
    { kind: "wheel", ...driven, anchor, axis: at(1, 0), travel: 0, spring: null },
    { kind: "weld", ...pair, anchor, angle: 0.25 },
    { kind: "target", ...common, body: b, anchor, target: at(2, 3), maxForce: 4 },
  ];
  const ids = BigUint64Array.from(defs, (def) => world.addJoint(def));
  deepEqual(
    Array.from(ids, (id) => world.joint(id)),
    defs,
  );
  deepEqual([world.joints(), world.jointsOf(a)], [ids, ids.slice(0, 5)]);
  world.setJointLimits(ids[0], null);
  world.setJointSpring(ids[0], { rest: 1 });
  deepEqual(world.joint(ids[0]), { ...defs[0], limits: null, spring: { frequency: 1, dampingRatio: 0, rest: 1 } });
  world.setJointTarget(ids[5], at(7, 8));
  deepEqual(world.jointAnchors(ids[5]), [at(7, 8), anchor]);
  deepEqual([world.removeJoint(ids[0]), world.removeJoint(ids[0]), world.hasJoint(ids[1])], [true, false, true]);
});

test("a rod bears its weight until it is too weak, and a motor turns a hinge", () => {
  const world = new World({ gravity: at(0, 10) });
  const weight = world.add({ position: at(0, 2), mass: 3 });
  const rod = world.addJoint({ kind: "distance", b: weight, anchorA: at(0, 0), anchorB: at(0, 2) });
  world.setJointLength(rod, 2.5);
  const wheel = world.add({ position: at(9, 0), rotates: true });
  const hinge = world.addJoint({ kind: "revolute", b: wheel, anchor: at(9, 0) });
  world.setJointMotor(hinge, { speed: 2, maxForce: 1000 });
  run(world, 120);
  near(world.jointTravel(rod), 2.5, 0.01);
  near(world.jointForce(rod), at(0, -30), 0.1);
  near(world.jointAngle(hinge), 4, 0.05);
  near(world.jointTorque(hinge), 0, 0.01);
  world.setJointStrength(rod, { force: 20 });
  world.step(DT);
  deepEqual(
    world.brokenJoints().map(({ joint, b }) => [joint, b]),
    [[rod, weight]],
  );
});

function withCharacter() {
  const [world, floor] = withFloor();
  const wall = world.add({ type: "static", shape: box(1, 9), position: at(5, 0), tag: 3 });
  return { world, floor, wall, hero: world.add({ type: "kinematic", shape: box(1, 2), position: at(0, -1) }) };
}

test("a character walks up to a wall, and ducks", () => {
  const { world, floor, wall, hero } = withCharacter();
  const preview = world.previewMove(hero, at(8, 0.1));
  deepEqual(world.position(hero), at(0, -1));
  const result = world.moveAndSlide(hero, at(8, 0.1));
  deepEqual(result, preview);
  near(result.position, at(4, -1), 0.02);
  deepEqual([result.onFloor, result.onWall, result.onCeiling, result.floor], [true, true, false, floor]);
  deepEqual(
    result.hits.map((hit) => [hit.body, hit.side]),
    [
      [floor, "bottom"],
      [wall, "right"],
    ],
  );
  near(world.footing(hero).wallNormal, at(-1, 0));
  equal(world.tryResize(hero, box(1, 1)), true);
  near(world.position(hero).y, -0.5, 0.02);
});

test("a move's filter may read the world and grow the memory, but not change or dispose of the world", () => {
  const { world, hero } = withCharacter();
  const filter = (hit: MoveHit): MoveResponse => {
    new World().addMany(scattered(200_000, 1000));
    return world.tag(hit.body) === 3 ? "pass" : "slide";
  };
  near(world.previewMove(hero, at(8, 0), { filter }).position.x, 8);
  const attempt = (deed: () => unknown) => () =>
    world.previewMove(hero, at(8, 0), { filter: () => deed() as MoveResponse });
  throws(
    attempt(() => world.add()),
    { name: "JostleError" },
  );
  throws(
    attempt(() => world.dispose()),
    /cannot be disposed of/,
  );
  throws(
    attempt(() => "jump"),
    /a filter's result must be one of "slide"/,
  );
  throws(
    attempt(() => JSON.parse("{")),
    { name: "SyntaxError" },
  );
  near(world.moveAndSlide(hero, at(8, 0), { filter }).position.x, 8);
});

test("a move whose filter throws has changed nothing", () => {
  const { world, floor, hero } = withCharacter();
  world.add({ shape: box(1, 1), position: at(3.5, -0.5) });
  const before = world.hash();
  for (const isLate of [false, true]) {
    const filter = (hit: MoveHit): MoveResponse => {
      if (isLate && hit.body === floor) return hit.response;
      throw new RangeError("mine");
    };
    throws(() => world.moveAndSlide(hero, at(8, 0.1), { filter }), RangeError);
    equal(world.hash(), before);
  }
});

test("a filter that calls itself for ever is stopped, and the engine goes on working", () => {
  const { world, hero } = withCharacter();
  const filter = (): MoveResponse => world.previewMove(hero, at(8, 0), { filter }).hits[0].response;
  throws(filter, { name: "JostleError", message: /nested at most 16 deep/ });
  near(world.moveAndSlide(hero, at(8, 0), { filter: () => "slide" }).position.x, 4, 0.02);
});

function withArmy() {
  const world = new World();
  world.add({ type: "static", shape: box(1, 20), position: at(10, 0) });
  const navigator = new Navigator(world);
  const march = (steps: number): void => {
    for (let i = 0; i < steps; i++) {
      navigator.steer(DT);
      world.step(DT);
    }
  };
  return { world, navigator, march, units: world.addMany([0, 0, 0, 3, 0, 6, 0, 9, 0, -30]) };
}

test("a goal that is one point keeps its distances", () => {
  const { world, navigator, march, units } = withArmy();
  const [, , , coward, visitor] = units;
  navigator.send(visitor, { x: 10, y: -30, within: 6 }, 5);
  navigator.send(coward, { x: 0, y: 8, fleeDistance: 6 }, 5);
  march(200);
  near(world.position(visitor), at(4, -30), 1);
  const { x, y } = world.position(coward);
  ok(Math.hypot(x, y - 8) > 5);
});

test("a navigator carries out each kind of order", () => {
  const { world, navigator, march, units } = withArmy();
  const [toPoint, toArea, chaser, coward, walker] = units;
  navigator.send(toPoint, at(20, 0), 5);
  navigator.send([toArea], { areas: [{ min: at(-20, 0), max: at(-15, 5) }] }, [4]);
  navigator.send(chaser, { bodies: [toPoint], within: 3 }, 5);
  navigator.send(coward, { points: [0, 8], fleeDistance: 12 }, 5);
  navigator.walk(walker, [-1, 0]);
  navigator.setPriority(toPoint, 9);
  march(600);
  deepEqual(navigator.statuses(units), ["arrived", "arrived", "arrived", "arrived", "moving"]);
  near(world.position(toPoint), at(20, 0), 0.6);
  near(world.position(toArea), at(-17.5, 2.5), 3.6);
  near(world.position(chaser), at(20, 0), 4.6);
  ok(Math.hypot(world.position(coward).x, world.position(coward).y - 8) > 11);
  near(world.position(walker), at(-10, -30), 0.5);
  navigator.stop(walker);
  navigator.release(chaser);
  march(1);
  deepEqual(
    [navigator.status(walker), navigator.status(chaser), navigator.hasArrived(toPoint)],
    ["idle", "none", true],
  );
});

test("a path goes round walls, and round costly ground", () => {
  const { world, navigator } = withArmy();
  const path = navigator.findPath(at(0, 5), at(20, 5), 0.5);
  deepEqual([path.reaches, path.points[0], path.points.at(-1)], [true, at(0, 5), at(20, 5)]);
  ok(path.points[1].y > 10);
  world.setRule(0, 3, { solid: false, report: false });
  world.add({ type: "static", shape: box(20, 10), position: at(10, 15), layer: 3 });
  navigator.setCost(3, 5);
  deepEqual([navigator.cost(3), navigator.cost(4)], [5, 1]);
  ok(navigator.findPath(at(0, 5), at(20, 5), 0.5).points[1].y < 0);
});

test("a navigator's settings hold", () => {
  const speedWith = (config: ConstructorParameters<typeof Navigator>[1]): number => {
    const world = new World();
    const [navigator, unit] = [new Navigator(world, config), world.add()];
    navigator.send(unit, at(100, 0), 4);
    for (let i = 0; i < 60; i++) {
      navigator.steer(DT);
      world.step(DT);
    }
    return world.velocity(unit).x;
  };
  near(speedWith({}), 4, 0.01);
  near(speedWith({ preset: "pedestrians", maxAcceleration: 1 }), 1, 0.05);
  near(
    speedWith({
      speedByDensity: [
        { density: 0, share: 0.5 },
        { density: 9, share: 0.5 },
      ],
    }),
    2,
    0.01,
  );
});

test("a game goes on bit for bit from its snapshots and from its saves", () => {
  const game = withArmy();
  game.navigator.send(game.units, at(20, 0), 5);
  game.march(30);
  const twin = withArmy();
  twin.world.restore(game.world.snapshot().buffer);
  twin.navigator.restore(game.navigator.snapshot());
  const [save, orders, before] = [game.world.save(), game.navigator.save(), game.world.hash()];
  game.navigator.stop(game.units);
  game.march(30);
  notEqual(game.world.hash(), before);
  game.world.rollback(save);
  game.navigator.rollback(orders);
  game.march(100);
  twin.march(100);
  equal(twin.world.hash(), game.world.hash());
});
