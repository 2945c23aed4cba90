// Scenes with joints, after those of the same names in `jostle demo`.

import {
  type BodyId,
  box,
  capsule,
  circle,
  compound,
  convexPolygon,
  type JointId,
  type Limits,
  type Shape,
  type Vec2,
} from "jostle";
import { AMBER, BLUE, CORAL, type Color, GREEN, rainbow, SLATE, VIOLET, WHITE } from "../colors.js";
import { area, between, type SceneEntry } from "../scene.js";
import { DRAG_HINT, pointsOf, RigidScene } from "./rigid.js";

const sum = (a: Vec2, b: Vec2): Vec2 => ({ x: a.x + b.x, y: a.y + b.y });

export const net: SceneEntry = {
  name: "Net",
  hint: DRAG_HINT,
  counts: [100, 900, 10_000],
  create(count) {
    const side = Math.round(Math.sqrt(count));
    const scene = new RigidScene(area(-0.15 * side, -0.15 * side, side, 1.3 * side));
    const knot = circle(0.3);
    const knots: BodyId[] = [];
    for (let i = 0; i < side * side; i++) {
      const [x, y] = [i % side, Math.floor(i / side)];
      const isFixed = y === 0 && [0, side >> 1, side - 1].includes(x);
      const def = { type: isFixed ? "static" : "dynamic", rotates: false, damping: 0.1 } as const;
      // The knots start close, so that the strings between them are slack.
      const anchorB = { x: 0.85 * x, y: 0.85 * y };
      const b = scene.add(knot, anchorB, isFixed ? WHITE : rainbow(y / side), def);
      for (const a of [x > 0 && knots[i - 1], y > 0 && knots[i - side]]) {
        if (!a) continue;
        const anchorA = scene.world.position(a);
        scene.world.addJoint({ kind: "distance", a, b, anchorA, anchorB, limits: { lower: 0, upper: 1 } });
      }
      knots.push(b);
    }
    return scene;
  },
};

/** A limb's origin is its joint, which is given from the feet. `parent` is a place in the list of limbs. */
interface Limb {
  readonly shape: Shape;
  readonly joint: Vec2;
  readonly parent: number;
  readonly limits: Limits;
}

function limb(ends: Vec2[], radius: number, parent: number, lower: number, upper: number): Limb {
  const [joint, end] = ends;
  const [x, y] = [end.x - joint.x, end.y - joint.y];
  const inset = radius / Math.hypot(x, y);
  const shape = capsule({ x: x * inset, y: y * inset }, { x: x * (1 - inset), y: y * (1 - inset) }, radius);
  return { shape, joint, parent, limits: { lower, upper } };
}

const LIMBS: readonly Limb[] = [
  limb(pointsOf(0, -0.9, 0, -1.25), 0.13, -1, 0, 0),
  limb(pointsOf(0, -1.25, 0, -1.68), 0.14, 0, -0.5, 0.5),
  limb(pointsOf(0, -1.68, 0, -2), 0.12, 1, -0.6, 0.6),
  ...[-1, 1].flatMap((side, i) => [
    limb(pointsOf(0.1 * side, -0.92, 0.14 * side, -0.46), 0.08, 0, -0.9, 0.9),
    limb(pointsOf(0.14 * side, -0.46, 0.16 * side, 0), 0.07, 3 + 4 * i, -0.1, 1.8),
    limb(pointsOf(0.15 * side, -1.58, 0.46 * side, -1.45), 0.06, 1, -1.3, 1.3),
    limb(pointsOf(0.46 * side, -1.45, 0.76 * side, -1.3), 0.05, 5 + 4 * i, -1.5, 1.5),
  ]),
];

function addRagdoll(scene: RigidScene, feet: Vec2, color: Color): void {
  const velocity = { x: between(-1, 1), y: 0 };
  const ids: BodyId[] = [];
  for (const { shape, joint, parent, limits } of LIMBS) {
    const anchor = sum(feet, joint);
    const b = scene.add(shape, anchor, color, { velocity });
    if (parent >= 0) scene.world.addJoint({ kind: "revolute", a: ids[parent], b, anchor, limits });
    ids.push(b);
  }
}

export const ragdolls: SceneEntry = {
  name: "Ragdolls",
  hint: DRAG_HINT,
  counts: [11, 550, 5500],
  create(count, aspect) {
    const dolls = Math.round(count / LIMBS.length);
    const columns = Math.max(2, Math.round(Math.sqrt(1.4 * dolls * aspect)));
    const height = 2.3 * Math.ceil(dolls / columns) + 3;
    const scene = new RigidScene(area(-0.5, -height, 2 * columns + 0.5, 0.5));
    scene.addWall(area(-300, 0, 300, 100));
    for (const left of [-0.5, 2 * columns]) scene.addWall(area(left, -2 * height, left + 0.5, 0));
    for (let x = 2; x < 2 * columns; x += 4) scene.addWall(area(x - 0.8, -0.8, x + 0.8, 0.8), between(0.5, 1));
    for (let i = 0; i < dolls; i++) {
      const feet = { x: 2 * (i % columns) + between(0.85, 1.15), y: -2.5 - 2.3 * Math.floor(i / columns) };
      addRagdoll(scene, feet, rainbow(Math.random()));
    }
    return scene;
  },
};

/** Hinges planks of length 1 into a chain, from `left` to the right. Only the middle hinge can break. */
function addPlanks(scene: RigidScene, left: number, count: number, force = Infinity): void {
  const plank = capsule({ x: -0.37, y: 0 }, { x: 0.37, y: 0 }, 0.125);
  let a = 0n;
  for (let i = 0; i <= count; i++) {
    const anchor = { x: left + i, y: 0.125 };
    const b = i < count ? scene.add(plank, sum(anchor, { x: 0.5, y: 0 }), AMBER, { mass: 1, damping: 0.2 }) : 0n;
    scene.world.addJoint({ kind: "revolute", a, b, anchor, strength: i === count / 2 ? { force } : {} });
    a = b;
  }
}

export const bridge: SceneEntry = {
  name: "Bridge",
  hint: "It bears the crates, and breaks under the ball. Drag any of them.",
  create() {
    const scene = new RigidScene(area(-15, -9, 15, 10));
    scene.addGround(pointsOf(-200, 0, -12, 0, -12, 9, 12, 9, 12, 0, 200, 0, 200, 100, -200, 100));
    addPlanks(scene, -12, 24, 6000);
    const crate = box(1, 1);
    for (let i = 0; i < 7; i++) scene.add(crate, { x: -7.5 + 2.4 * i, y: -1 - 0.7 * i }, BLUE, { angle: 0.3 * i });
    scene.add(circle(1.2), { x: 1, y: -60 }, CORAL, { mass: 60, material: { friction: 0.6, rollingResistance: 0.05 } });
    return scene;
  },
};

/** Puts a body on sprung wheels, and returns their joints. */
function addWheels(scene: RigidScene, a: BodyId, axles: readonly Vec2[], radius: number): JointId[] {
  const wheel = circle(radius);
  return axles.map((anchor) => {
    const b = scene.add(wheel, anchor, SLATE, { material: { friction: 1.5, rollingResistance: 0.02 } });
    const limits = { lower: -radius / 2, upper: radius / 2 };
    return scene.world.addJoint({ kind: "wheel", a, b, anchor, limits, spring: { frequency: 5, dampingRatio: 0.7 } });
  });
}

export const car: SceneEntry = {
  name: "Car",
  hint: "It drives to and fro. Drag it, or tap beside it for a blast.",
  create() {
    const scene = new RigidScene(area(-9, -7, 9, 5));
    const hills = Array.from({ length: 41 }, (_, i) => ({ x: 6 + i, y: 0.6 * (Math.cos(0.15 * Math.PI * i) - 1) }));
    scene.addGround([
      ...pointsOf(-60, 60, -60, -8, -12, -8, -11, 0),
      ...hills,
      ...pointsOf(56, 0, 56, 6, 68, 6, 68, 0, 74, 0, 80, -1.5, 86, 0, 130, 0, 131, -8, 180, -8, 180, 60),
    ]);
    addPlanks(scene, 56, 12);
    const crate = box(0.6, 0.6);
    for (let i = 0; i < 6; i++) scene.add(crate, { x: 98, y: -0.3 - 0.6 * i }, rainbow(i / 5), { mass: 0.05 });
    const shape = compound([
      { shape: convexPolygon(pointsOf(-1.6, 0.3, -1.6, -0.2, -1.2, -0.25, 0.7, -0.25, 1.6, -0.1, 1.6, 0.3)) },
      { shape: convexPolygon(pointsOf(-1.2, -0.25, -0.9, -0.7, 0.3, -0.7, 0.7, -0.25)) },
    ]);
    const body = scene.add(shape, { x: 0, y: -0.85 }, CORAL);
    const axles = addWheels(scene, body, pointsOf(-1.1, -0.42, 1.1, -0.42), 0.42);
    let throttle = 1;
    scene.star = body;
    scene.steer = () => {
      const { x } = scene.world.position(body);
      if (x < 2 || x > 108) throttle = x < 2 ? 1 : -1;
      for (const axle of axles) scene.world.setJointMotor(axle, { speed: 20 * throttle, maxForce: 3.5 });
    };
    return scene;
  },
};

/** The horde's bodies do not turn, so they are a crowd, and the cart is a rigid body among them. */
export const cart: SceneEntry = {
  name: "Cart",
  hint: "A horde overturns a cart. Drag either, or tap for a blast.",
  counts: [100, 1500, 20_000],
  create(count) {
    const scene = new RigidScene(area(-16, -14, 20, 2));
    scene.addWall(area(-3000, 0, 3000, 300));
    scene.addWall(area(1.9, -0.7, 2.3, 0));
    const tub = compound([
      { shape: convexPolygon(pointsOf(-1.5, 0, -1.7, -2.2, -1.5, -2.2, -1.3, -0.2)) },
      { shape: convexPolygon(pointsOf(-1.5, 0, -1.3, -0.2, 1.3, -0.2, 1.5, 0)) },
      { shape: convexPolygon(pointsOf(1.5, 0, 1.7, -2.2, 1.5, -2.2, 1.3, -0.2)) },
    ]);
    scene.star = scene.add(tub, { x: 0, y: -1 }, AMBER);
    addWheels(scene, scene.star, pointsOf(-1, -0.65, 1, -0.65), 0.65);
    const crate = box(0.65, 0.65);
    for (const y of [-1.6, -2.3]) for (const x of [-0.8, 0, 0.8]) scene.add(crate, { x, y }, VIOLET);
    const runner = circle(0.2);
    const horde = BigUint64Array.from({ length: count }, (_, i) => {
      const position = { x: -10 - 0.42 * Math.floor(i / 16) + between(-0.005, 0.005), y: -0.2 - 0.41 * (i % 16) };
      return scene.add(runner, position, GREEN, { mass: 0.1, material: { friction: 0.3 }, rotates: false });
    });
    const [speed, mostGain] = [5, 10 * scene.dt];
    scene.steer = () => {
      const velocities = scene.world.velocities(horde);
      for (let i = 0; i < velocities.length; i += 2) {
        velocities[i] += Math.max(-mostGain, Math.min(mostGain, speed - velocities[i]));
      }
      scene.world.setVelocities(horde, velocities);
    };
    return scene;
  },
};
