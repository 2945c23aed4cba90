import { deepEqual, equal, ok } from "node:assert/strict";
import { test } from "node:test";
import {
  box,
  capsule,
  circle,
  compound,
  compoundFromOutline,
  convexPolygon,
  indexOf,
  TERRAIN_LAYER,
  World,
} from "jostle";
import { at, DT, near, run, withFloor } from "./support.js";

const PROPERTIES = {
  type: "kinematic",
  shape: circle(2),
  position: at(1, 2),
  angle: 3,
  velocity: at(4, 5),
  angularVelocity: 6,
  mass: 7,
  material: { restitution: 0.25, friction: 0.5, rollingResistance: 0.125, surfaceSpeed: 8 },
  gravityScale: 9,
  damping: 10,
  angularDamping: 11,
  inertia: 12,
  localCenterOfMass: at(0.5, 0.75),
  tag: Number.MAX_SAFE_INTEGER,
  layer: 13,
  pushPriority: 14,
  oneWay: "left",
  bullet: true,
  rotates: true,
} as const;

test("a body has the properties that it was added with", () => {
  const world = new World();
  const def = { ...PROPERTIES, ignore: world.add() };
  const id = world.add(def);
  deepEqual(world.definition(id), def);
  deepEqual(world.pose(id), { position: at(1, 2), angle: 3 });
  deepEqual([world.position(id), world.velocity(id), world.type(id)], [at(1, 2), at(4, 5), "kinematic"]);
  deepEqual([world.angle(id), world.angularVelocity(id), world.mass(id), world.inertia(id)], [3, 6, 7, 12]);
  deepEqual([world.layer(id), world.tag(id), world.ignore(id)], [13, def.tag, def.ignore]);
  deepEqual([world.gravityScale(id), world.damping(id), world.angularDamping(id)], [9, 10, 11]);
  deepEqual([world.pushPriority(id), world.isBullet(id), world.rotates(id)], [14, true, true]);
  deepEqual([world.material(id), world.oneWay(id), world.localCenterOfMass(id)], [def.material, "left", at(0.5, 0.75)]);
});

test("terrain has a type, a material and a one-way side, as a body does", () => {
  const world = new World();
  const grid = world.addTiles({ columns: 2, rows: 1, material: { friction: 0.5 } });
  world.setTileMaterial(grid, { column: 1, row: 0 }, { friction: 0.25 });
  deepEqual([world.type(grid), world.material(grid).friction, world.oneWay(grid)], ["static", 0.5, null]);
  equal(world.tileMaterial(grid, { column: 1, row: 0 }).friction, 0.25);
  deepEqual([world.isTerrain(grid), world.isTerrain(world.add({ type: "static" }))], [true, false]);
});

test("a dragged body knows what is joined to it, and how its points move", () => {
  const world = new World();
  const [a, b] = [world.add({ angularVelocity: 3 }), world.add({ position: at(2, 0) })];
  world.addJoint({ kind: "weld", a, b, anchor: at(1, 0) });
  deepEqual([...world.joinedBodies(b)], [a, b]);
  deepEqual(world.velocityAt(a, at(2, 0)), at(0, 6));
  const drag = world.addJoint({ kind: "target", body: a, anchor: at(0, 0) });
  world.setJointTarget(drag, at(1, 1), 7);
  world.setJointTarget(drag, at(2, 2));
  const joint = world.joint(drag);
  ok(joint.kind === "target");
  deepEqual([joint.target, joint.maxForce], [at(2, 2), 7]);
});

test("each setter sets its own property", () => {
  const world = new World();
  const [id, ignore] = [world.add(), world.add()];
  const def = PROPERTIES;
  world.setType(id, def.type);
  world.setShape(id, def.shape);
  world.setLocalCenterOfMass(id, def.localCenterOfMass);
  world.setAngle(id, def.angle);
  world.setPosition(id, def.position);
  world.setVelocity(id, def.velocity);
  world.setAngularVelocity(id, def.angularVelocity);
  world.setMass(id, def.mass);
  world.setMaterial(id, def.material);
  world.setGravityScale(id, def.gravityScale);
  world.setDamping(id, def.damping);
  world.setAngularDamping(id, def.angularDamping);
  world.setInertia(id, def.inertia);
  world.setTag(id, def.tag);
  world.setLayer(id, def.layer);
  world.setPushPriority(id, def.pushPriority);
  world.setOneWay(id, def.oneWay);
  world.setBullet(id, def.bullet);
  world.setRotates(id, def.rotates);
  world.setIgnore(id, ignore);
  deepEqual(world.definition(id), { ...def, ignore });
  world.setOneWay(id, null);
  world.setLocalCenterOfMass(id, null);
  world.setInertia(id, null);
  deepEqual([world.definition(id).oneWay, world.definition(id).localCenterOfMass], [null, null]);
  near(world.inertia(id), (7 * 2 ** 2) / 2);
});

test("each kind of shape reaches as far as its geometry says, and so does a copy of its body", () => {
  const shapes = [
    [circle(1.5), 1.5],
    [box(5, 1), 2.5],
    [capsule(at(-1, 0), at(3, 0), 0.5), 3.5],
    [convexPolygon([0, -1, 4, 0, 0, 1]), 4],
    [compound([{ shape: circle(1) }, { shape: box(1, 3), pose: { position: at(3, 0), angle: Math.PI / 2 } }]), 4.5],
    [compoundFromOutline([at(0, -2), at(6, -2), at(5, 0), at(6, 2), at(0, 2)]), 5],
  ] as const;
  for (const [shape, reach] of shapes) {
    const [world, other] = [new World(), new World()];
    other.add(world.definition(world.add({ shape })));
    for (const each of [world, other]) near(each.raycast(at(10, 0), at(0, 0))?.point ?? NaN, at(reach, 0));
  }
});

test("impulses, forces and blasts follow Newton's laws", () => {
  const world = new World();
  const id = world.add({ mass: 2, inertia: 4, rotates: true });
  world.applyImpulse(id, at(0, 6), at(2, 0));
  world.applyAngularImpulse(id, 4);
  deepEqual([world.velocity(id), world.angularVelocity(id)], [at(0, 3), 4]);
  world.applyForce(id, at(120, 0));
  world.applyTorque(id, 240);
  world.step(DT);
  near(world.velocity(id), at(1, 3));
  near(world.angularVelocity(id), 5);

  const [hit, spared] = [1, 2].map((layer) => world.add({ position: at(100.5 + 5, 0), layer }));
  world.applyBlast({ center: at(100, 0), radius: 10, impulse: 8, layers: [1] });
  near(world.velocity(hit), at(4, 0));
  near(world.velocity(spared), at(0, 0));
});

test("a ball lands with one begin, rests, sleeps and wakes", () => {
  const [world, floor] = withFloor();
  const ball = world.add({ position: at(3, -5.5), tag: 9, layer: 4 });
  while (world.events().length === 0) world.step(DT);
  const [event] = world.events();
  deepEqual([event.src, event.dst, event.srcTag, event.dstTag, event.srcLayer], [ball, floor, 9, 7, 4]);
  deepEqual([event.phase, event.side, event.cell], ["begin", "bottom", null]);
  near(event.approachSpeed, Math.sqrt(2 * 10 * 5), 0.2);
  near(event.normal, at(0, 1));
  deepEqual(world.eventsOf(ball), [event]);
  near(world.eventsBetween(0, 4)[0].normal, at(0, -1));
  deepEqual(world.eventColumns([0, 4]).src, BigUint64Array.of(floor));
  run(world, 120);
  equal(world.contactsOf(floor)[0].dst, ball);
  deepEqual([world.isAsleep(ball), world.stats().asleep], [true, 1]);
  world.wake(ball);
  equal(world.isAsleep(ball), false);
});

test("rules, gravity and edges are as they were set", () => {
  const world = new World({ bounds: { min: at(0, 0), max: at(10, 10) }, edgesX: "wrap", index: "quadtree" });
  world.setRules(1, [2, 31], { solid: false });
  world.setRule(1, 3, { stay: false });
  deepEqual(world.rule(31, 1), { solid: false, report: true, stay: true });
  deepEqual(world.rule(3, 1), { solid: true, report: true, stay: false });
  world.setGravity(at(0, 20));
  deepEqual(world.gravity(), at(0, 20));
  const ball = world.add({ position: at(9, 5), velocity: at(3, 0) });
  run(world, 60);
  near(world.position(ball), at(2, 9.5), 0.01);
  deepEqual(world.terrain(), BigUint64Array.of(world.edges()));
});

test("a removed body's id names nothing, though its index is used again", () => {
  const world = new World();
  const first = world.add();
  deepEqual([world.remove(first), world.remove(first)], [true, false]);
  const second = world.add();
  deepEqual([world.contains(first), world.contains(second), world.size()], [false, true, 1]);
  equal(indexOf(second), indexOf(first));
});

test("a follower keeps its offset until it is let go", () => {
  const world = new World();
  const [leader, follower] = [world.add({ velocity: at(6, 0) }), world.add({ position: at(0, 9) })];
  world.follow(follower, leader, at(0, 2));
  run(world, 10);
  near(world.position(follower), at(1, 2));
  equal(world.leader(follower), leader);
  world.unfollow(follower);
  equal(world.leader(follower), 0n);
});

test("tiles and outlines are walls", () => {
  const world = new World({ gravity: at(0, 10) });
  const grid = world.addTiles({ columns: 2, rows: 2, solid: [0, 0, 256, 0], cellSize: at(2, 3), origin: at(10, 0) });
  const cell = { column: 0, row: 1 };
  deepEqual([world.tile(grid, cell), world.layer(grid)], [true, TERRAIN_LAYER]);
  deepEqual(world.raycast(at(11, -1), at(11, 9))?.cell, cell);
  world.setTileMaterial(grid, cell, { restitution: 1 });
  const ball = world.add({ position: at(11, 1) });
  run(world, 40);
  ok(world.velocity(ball).y < -2);
  world.setTile(grid, cell, false);
  equal(world.raycast(at(11, 2.9), at(11, 9)), null);
  const chain = world.addOutline({ points: [0, 0, 4, 4], closed: false, tag: 3 });
  const hit = world.raycast(at(1, -1), at(1, 3));
  deepEqual([hit?.body, hit?.tag, hit?.t], [chain, 3, 0.5]);
});

test("debugDraw describes each shape", () => {
  const world = new World();
  world.add({ shape: circle(2), position: at(1, 2), angle: 0.5 });
  world.add({ type: "static", shape: capsule(at(9, 0), at(12, 0), 1) });
  const figures = world.debugDraw().sort((a, b) => a.radius - b.radius);
  deepEqual(figures, [
    { type: "capsule", kind: "static", points: [at(9, 0), at(12, 0)], radius: 1, angle: 0 },
    { type: "circle", kind: "dynamic", points: [at(1, 2)], radius: 2, angle: 0.5 },
  ]);
  deepEqual(world.debugDraw({ shapes: false }), []);
});
