// The plain values that calls take and return. y points down, and angles are radians from +x towards +y.

import type { Shape } from "./shapes.js";

export interface Vec2 {
  x: number;
  y: number;
}

export interface Aabb {
  min: Vec2;
  max: Vec2;
}

/** A shape is turned by `angle` about its origin, and then moved. */
export interface Pose {
  position: Vec2;
  angle: number;
}

/** Names a body or a piece of terrain. `0n` names nothing, and a removed body's id never names another. */
export type BodyId = bigint;
/** Names a joint in the same way. */
export type JointId = bigint;

/** One body or many. */
export type Ids = BigUint64Array | readonly BodyId[] | BodyId;
/** Many vectors: either objects, or the numbers x, y, x, y and so on. */
export type Points = ArrayLike<number> | readonly Vec2[];
export type Floats = Float64Array | Float32Array;

/**
 * Many results, as one array for each field. A vector or a cell takes two numbers in turns, with -1 for no
 * cell, and a boolean is 0 or 1.
 */
export type Columns<Item> = {
  [Key in keyof Item]: [Item[Key]] extends [bigint]
    ? BigUint64Array
    : [Item[Key]] extends [boolean]
      ? Uint8Array
      : [Item[Key]] extends [string | null]
        ? Item[Key][]
        : Float64Array;
};

/** A set of layers, each from 0 to 31. */
export type Layers = readonly number[] | "all";
/** A face of a shape. `"top"` faces the world's `up`. */
export type Side = "top" | "bottom" | "left" | "right";
/** The kind of spatial index. Both find the same collisions; the grid is faster. */
export type Index = "grid" | "quadtree";
/** The bounds are walls, let bodies out, or are joined to the opposite edge. */
export type EdgeMode = "solid" | "open" | "wrap";
/** A kinematic body moves at its velocity and is not pushed. One of type `"none"` takes no part in anything. */
export type PhysicsType = "none" | "static" | "kinematic" | "dynamic";

/** A place in a tile grid. */
export interface Cell {
  column: number;
  row: number;
}

/** Each part is 0 by default. */
export interface Material {
  /** From 0 (no bounce) to 1 (elastic). */
  restitution: number;
  /** Coulomb's coefficient. */
  friction: number;
  /** About 0.01 for a tyre on a road. */
  rollingResistance: number;
  /** Makes the surface a conveyor. */
  surfaceSpeed: number;
}

/** What happens between two layers. Each part is on by default. */
export interface Rule {
  /** They push each other apart. */
  solid: boolean;
  /** They make events. */
  report: boolean;
  /** Those include one in each step between the begin and the end. */
  stay: boolean;
}

export interface WorldConfig {
  gravity?: Vec2;
  /** Where `"top"` faces: -y by default. */
  up?: Vec2;
  /** Without bounds the world is endless. */
  bounds?: Aabb | null;
  edgesX?: EdgeMode;
  edgesY?: EdgeMode;
  index?: Index;
  /** Lets bodies that have come to rest sleep. */
  sleep?: boolean;
}

/** The work of the last step. */
export interface StepStats {
  /** Pairs of moving bodies that were close enough to be tested exactly. */
  candidates: number;
  /** Reporting pairs in contact. */
  collisions: number;
  asleep: number;
}

export interface BodyDef {
  /** `"dynamic"` by default. */
  type?: PhysicsType;
  /** `circle(0.5)` by default. */
  shape?: Shape;
  position?: Vec2;
  angle?: number;
  velocity?: Vec2;
  angularVelocity?: number;
  /** 1 by default. */
  mass?: number;
  material?: Partial<Material>;
  /** 1 by default. */
  gravityScale?: number;
  damping?: number;
  angularDamping?: number;
  /** By default, or with 0, it follows from the shape and the mass. */
  inertia?: number;
  /** By default it is the shape's centroid. */
  localCenterOfMass?: Vec2 | null;
  /** A whole number of yours, below 2⁵³. Events and hits carry it. */
  tag?: number;
  /** One body that this one neither hits nor reports, such as its shooter. */
  ignore?: BodyId;
  /** From 0 to 31. */
  layer?: number;
  /** From 0 to 100. A body is not pushed by those of a lower priority. */
  pushPriority?: number;
  /** Makes it solid only to what comes at this side. */
  oneWay?: Side | null;
  /** It hits moving bodies at any speed. */
  bullet?: boolean;
  /** Contacts, joints and torques turn it. */
  rotates?: boolean;
}

/** All of a body's properties. */
export type BodyDefinition = Required<BodyDef> & { material: Material };

/** An explosion. */
export interface Blast {
  center: Vec2;
  radius: number;
  /** What a body at the centre is given. It falls evenly to 0 at the radius, and a negative one pulls. */
  impulse: number;
  layers?: Layers;
}

export interface BodyPose {
  body: BodyId;
  position: Vec2;
  angle: number;
  /** Of the circle around its shape. */
  radius: number;
  layer: number;
}

export interface TerrainDef {
  material?: Partial<Material>;
  /** `TERRAIN_LAYER` by default. */
  layer?: number;
  tag?: number;
  /** Makes it solid only to what comes at this side. */
  oneWay?: Side | null;
}

export interface TileGridDef extends TerrainDef {
  columns: number;
  rows: number;
  /** Row after row, nonzero for solid. By default no tile is. */
  solid?: ArrayLike<number>;
  /** 1 by 1 by default. */
  cellSize?: Vec2;
  origin?: Vec2;
}

export interface OutlineDef extends TerrainDef {
  points: Points;
  /** By default it is closed, and solid inside. An open one is a wall of no thickness. */
  closed?: boolean;
}

/** A reporting pair gets a begin, then a stay in each step, and then exactly one end. */
export type Phase = "begin" | "stay" | "end";

/** One pair's contact in one step. Terrain and static bodies are `dst`; a bullet is `src`. */
export interface CollisionEvent {
  src: BodyId;
  dst: BodyId;
  srcTag: number;
  dstTag: number;
  /** Unit vector from `src` to `dst`. */
  normal: Vec2;
  point: Vec2;
  /** The overlap found before the response. */
  depth: number;
  /** When they met, as a fraction of the step. */
  time: number;
  /** How fast the gap was closing before the response. */
  approachSpeed: number;
  /** What the contact gave along the normal in this step. */
  impulse: number;
  cell: Cell | null;
  srcLayer: number;
  dstLayer: number;
  /** Of a compound. */
  srcPart: number;
  dstPart: number;
  /** The face of `src` that was hit. */
  side: Side | null;
  phase: Phase;
  /** The other pushes it, and it has nowhere to go. */
  srcCrushed: boolean;
  dstCrushed: boolean;
}

/** The range of a joint's angle, travel or length. Either end may be infinite. */
export interface Limits {
  lower: number;
  upper: number;
}

export interface Motor {
  speed: number;
  /** It is a torque where the joint turns. */
  maxForce: number;
}

export interface Spring {
  /** Swings in unit time: 1 by default. */
  frequency: number;
  /** 0 swings for ever, and 1 is the least that does not overshoot. */
  dampingRatio: number;
  /** The angle or travel at rest. */
  rest: number;
}

/** A joint breaks when it bears more than either of these. Both are infinite by default. */
export interface Strength {
  force: number;
  torque: number;
}

export interface JointSettings {
  spring?: Partial<Spring> | null;
  strength?: Partial<Strength>;
  tag?: number;
}

/** Anchors and axes are given in the world, as it is when the joint is added. */
export interface PairJoint extends JointSettings {
  /** Leave out either body to anchor the other to the world. */
  a?: BodyId;
  b?: BodyId;
  /** Whether the two bodies still collide. */
  collide?: boolean;
}

export interface DrivenJoint extends PairJoint {
  limits?: Limits | null;
  motor?: Motor | null;
}

/** A hinge. */
export interface RevoluteJoint extends DrivenJoint {
  kind: "revolute";
  anchor: Vec2;
  /** What its angle is as the bodies lie now. */
  angle?: number;
}

/** A rod, or with limits or a spring a rope or a coil. */
export interface DistanceJoint extends DrivenJoint {
  kind: "distance";
  anchorA: Vec2;
  anchorB: Vec2;
  /** By default, the distance between the anchors. */
  length?: number | null;
}

/** A slider, or a wheel `b` on a suspension. A wheel has a spring by default, and its motor turns it. */
export interface AxisJoint extends DrivenJoint {
  kind: "prismatic" | "wheel";
  anchor: Vec2;
  /** By default a slider runs along x, and a suspension along y. */
  axis?: Vec2;
  /** What its travel is as the bodies lie now. */
  travel?: number;
}

/** Glue. With a spring the bodies can bend at the anchor. */
export interface WeldJoint extends PairJoint {
  kind: "weld";
  anchor: Vec2;
  angle?: number;
}

/** Draws a point of a body towards a target, as a mouse drags it. */
export interface TargetJoint extends JointSettings {
  kind: "target";
  body: BodyId;
  anchor: Vec2;
  /** By default, the anchor. */
  target?: Vec2 | null;
  maxForce?: number;
}

export type JointDef = RevoluteJoint | DistanceJoint | AxisJoint | WeldJoint | TargetJoint;

/** A joint that broke in the last step, and is gone. */
export interface JointBreak {
  joint: JointId;
  a: BodyId;
  b: BodyId;
  tag: number;
  point: Vec2;
  force: Vec2;
  torque: number;
}

/** What a character does at a hit. */
export type MoveResponse = "slide" | "stop" | "bounce" | "pass";

/** Something that a character met in a move. */
export interface MoveHit {
  body: BodyId;
  tag: number;
  /** Unit vector from the character to what it hit. */
  normal: Vec2;
  point: Vec2;
  /** The fraction of the move that was done by then. */
  t: number;
  cell: Cell | null;
  layer: number;
  part: number;
  /** The face of the character that was hit. */
  side: Side | null;
  response: MoveResponse;
}

export interface MoveOptions {
  /** In radians from level. Anything steeper is a wall. */
  maxSlope?: number;
  /** The highest ledge to walk up. */
  stepHeight?: number;
  /** How far down it follows the ground. By default, as far as slopes and steps require. */
  snapDistance?: number | null;
  /** Lets go of the one-way platform underfoot. */
  dropThrough?: boolean;
  /** There is no floor or ceiling: all is wall. */
  topDown?: boolean;
  /** Heavier rows of dynamic bodies are walls. */
  maxPushMass?: number;
  /** The character's mass bears down on a dynamic body that it stands on. */
  bearsWeight?: boolean;
  /**
   * Chooses the response to each solid thing. It may read the world, but not change it. If it throws, the
   * move throws the same, and has changed nothing.
   */
  filter?: (hit: MoveHit) => MoveResponse;
}

/** What solid things a body touches. */
export interface Footing {
  onFloor: boolean;
  onWall: boolean;
  onCeiling: boolean;
  crushed: boolean;
  /** What it stands on, or `0n`. */
  floor: BodyId;
  floorNormal: Vec2;
  /** Add this to a jump, to keep a moving platform's momentum. */
  floorVelocity: Vec2;
  wallNormal: Vec2;
}

/** A move, and the character's footing at its end. */
export interface MoveResult extends Footing {
  position: Vec2;
  /** What is left of the displacement. Divide it by the time step to get the velocity to go on with. */
  onward: Vec2;
  /** The first 1,024, in the order met. */
  hits: MoveHit[];
  /** How many hits there were. */
  hitsMet: number;
}

export interface QueryFilter {
  layers?: Layers;
  /** One thing to leave out, usually the body that asks. */
  ignore?: BodyId;
}

export interface CastHit {
  body: BodyId;
  tag: number;
  /** The fraction of the way travelled. */
  t: number;
  point: Vec2;
  /** Unit vector out of what was hit. */
  normal: Vec2;
  cell: Cell | null;
  part: number;
  startedInside: boolean;
}

export interface NearestOptions extends QueryFilter {
  /** The most bodies to find for each point: 1 by default. */
  count?: number;
  /** To the surface. A limit makes a search that finds nothing cheap. */
  maxDistance?: number;
  /** Leaves out the bodies that are hidden behind these layers. */
  blockers?: Layers;
}

export interface Neighbor {
  body: BodyId;
  tag: number;
  /** To the body's surface. */
  distance: number;
}

export interface DrawOptions {
  /** This and `joints` are on by default. */
  shapes?: boolean;
  joints?: boolean;
  contacts?: boolean;
  /** Leaves out most of what lies outside it. */
  view?: Aabb | null;
}

/** Something to draw. A circle's one point is its centre, and a capsule's two are its ends. */
export interface Figure {
  type: "circle" | "capsule" | "polygon" | "line" | "point";
  /** What it stands for, so that you can choose its colour. Later releases may add kinds. */
  kind: "terrain" | "static" | "kinematic" | "dynamic" | "asleep" | "joint" | "contact";
  points: Vec2[];
  radius: number;
  /** Of a circle. Draw a spoke there, to show how it turns. */
  angle: number;
}

export interface NavigatorConfig {
  /** What the other settings start from. The default suits any scale; the other two are people in metres. */
  preset?: "gameUnits" | "pedestrians" | "weidmann";
  /** Whether bodies steer round each other. */
  avoid?: boolean;
  /** A jammed street counts 1 + this times its length. */
  crowdingCost?: number;
  /** The time that a body keeps between itself and the one ahead. */
  headway?: number;
  maxAcceleration?: number | null;
  /** The least time between two searches for the way to a moving body. */
  routeInterval?: number | null;
  /** Bodies slow down to a `share` of their speed at each `density`. The densities must ascend. */
  speedByDensity?: readonly { density: number; share: number }[];
}

/** The nearest of some points, areas and bodies, by the way that a body would walk. */
export interface Goal {
  points?: Points;
  areas?: readonly Aabb[];
  /** They are followed as they move. */
  bodies?: Ids;
  /** A body has arrived once it is this near. */
  within?: number;
  /** If this is set, bodies flee instead, until they are this far away. */
  fleeDistance?: number | null;
}

/** A goal that is one point. */
export type PointGoal = Vec2 & Pick<Goal, "within" | "fleeDistance">;

/** An `"unreachable"` body goes as near as it can, and an `"idle"` one has been told to stand. */
export type NavigationStatus = "none" | "moving" | "arrived" | "unreachable" | "idle";

export interface Path {
  points: Vec2[];
  /** If not, it ends as near to the goal as a body can get. */
  reaches: boolean;
}

export interface PairOptions {
  /** Finds the pairs whose gap is at most this, instead of those that overlap. */
  within?: number | null;
  /** A domain whose opposite edges are joined, along the axes that `wrapX` and `wrapY` turn on. */
  wrap?: Aabb;
  wrapX?: boolean;
  wrapY?: boolean;
  index?: Index;
  /** Centres are longitudes and latitudes in degrees. Radii and `within` are metres. */
  lonLat?: boolean;
}
