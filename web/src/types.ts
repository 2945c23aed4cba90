// The plain values that calls take and return. y points down, and angles are radians from +x towards +y.

import type { Shape } from "./shapes.js";

/** A point or a direction. By default, y points down. */
export interface Vec2 {
  x: number;
  y: number;
}

/** An axis-aligned bounding box. */
export interface Aabb {
  min: Vec2;
  max: Vec2;
}

/** A position and an angle. A shape is first turned by `angle` radians about its origin, and then moved. */
export interface Pose {
  position: Vec2;
  angle: number;
}

/**
 * The id of a body or a piece of terrain. `0n` names nothing, and an id is not used again after its body is removed.
 */
export type BodyId = bigint;
/** The id of a joint. It works as a body's id does. */
export type JointId = bigint;

/** One body or many. */
export type Ids = BigUint64Array | readonly BodyId[] | BodyId;
/** Many vectors: either objects, or the numbers x, y, x, y and so on. */
export type Points = ArrayLike<number> | readonly Vec2[];
/** An array that a bulk getter such as `World.positions` can fill. */
export type Floats = Float64Array | Float32Array;

/**
 * Many results, as one array for each field. A vector or a cell takes two consecutive numbers. Both are -1 for a
 * missing cell. A boolean is 0 or 1.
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
/** What happens at the edges of the bounds: they are walls, let bodies out, or are joined to the opposite edge. */
export type EdgeMode = "solid" | "open" | "wrap";
/**
 * How a body takes part in a step. A dynamic body moves at its velocity, and is pushed. A kinematic one moves and
 * pushes, but is not pushed. A static one never moves. A body of type `"none"` takes no part in collisions or queries.
 */
export type PhysicsType = "none" | "static" | "kinematic" | "dynamic";

/** A place in a tile grid. */
export interface Cell {
  column: number;
  row: number;
}

/** The surface of a body or of terrain. Each property is 0 by default. */
export interface Material {
  /** From 0 (no bounce) to 1 (elastic). */
  restitution: number;
  /** Coulomb's coefficient. */
  friction: number;
  /** Brings a rolling body to rest. A tyre on a road has about 0.01. */
  rollingResistance: number;
  /** Makes the surface a conveyor belt that moves at this speed. */
  surfaceSpeed: number;
}

/** What happens when bodies of two layers meet. Each flag is on by default. */
export interface Rule {
  /** Whether they are pushed apart. */
  solid: boolean;
  /** Whether they make events. */
  report: boolean;
  /** Whether those events include a `"stay"` in each step. */
  stay: boolean;
}

/** A world's settings. Only the gravity can be changed later. */
export interface WorldConfig {
  gravity?: Vec2;
  /** The direction that `"top"` faces: -y by default. */
  up?: Vec2;
  /** Without bounds the world is endless. */
  bounds?: Aabb | null;
  edgesX?: EdgeMode;
  edgesY?: EdgeMode;
  index?: Index;
  /** Lets bodies that have come to rest sleep. */
  sleep?: boolean;
}

/** How much work the last step did. */
export interface StepStats {
  /** Pairs of moving bodies that were close enough to be tested exactly. */
  candidates: number;
  /** Pairs that were in contact, and whose rule has `report`. */
  collisions: number;
  /** Bodies that were asleep when it ended. */
  asleep: number;
}

/** A body's properties, for `World.add`. Every one has a default. */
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
  /** Multiplies the world's gravity: 1 by default. */
  gravityScale?: number;
  /** Each step divides the velocity by 1 + damping * dt. */
  damping?: number;
  angularDamping?: number;
  /** The moment of inertia. By default, or with 0, it is computed from the shape and the mass. */
  inertia?: number;
  /**
   * The centre of mass, relative to the shape's origin. By default it is the shape's centroid, except that a kinematic
   * body turns about its origin.
   */
  localCenterOfMass?: Vec2 | null;
  /** A whole number of your own, below 2⁵³. Events and hits carry it. */
  tag?: number;
  /** One body that it passes through with no event, such as its shooter. */
  ignore?: BodyId;
  /** From 0 to 31. It decides which rules apply. */
  layer?: number;
  /** From 0 to 100. A body is not pushed by those of a lower priority. */
  pushPriority?: number;
  /** Makes it solid only to what approaches this side. */
  oneWay?: Side | null;
  /** Detects hits on moving bodies at any speed. */
  bullet?: boolean;
  /** Whether contacts, joints and torques turn it. */
  rotates?: boolean;
}

/** All of a body's properties. */
export type BodyDefinition = Required<BodyDef> & { material: Material };

/** An explosion. */
export interface Blast {
  center: Vec2;
  radius: number;
  /** The impulse on a body at the centre. It falls linearly to 0 at the radius. A negative impulse pulls. */
  impulse: number;
  layers?: Layers;
}

/** What `World.movingPoses` gives for each body. */
export interface BodyPose {
  body: BodyId;
  position: Vec2;
  angle: number;
  /** The radius of its bounding circle. */
  radius: number;
  layer: number;
}

/** The settings that tile grids and outlines share. */
export interface TerrainDef {
  material?: Partial<Material>;
  /** `TERRAIN_LAYER` by default. */
  layer?: number;
  tag?: number;
  /** Makes it solid only to what approaches this side. */
  oneWay?: Side | null;
}

/** A grid of solid and empty tiles, for `World.addTiles`. */
export interface TileGridDef extends TerrainDef {
  columns: number;
  rows: number;
  /** One number for each tile, row after row, which is nonzero if the tile is solid. By default no tile is. */
  solid?: ArrayLike<number>;
  /** 1 by 1 by default. */
  cellSize?: Vec2;
  origin?: Vec2;
}

/** Terrain that is drawn as a line through points, for `World.addOutline`. */
export interface OutlineDef extends TerrainDef {
  points: Points;
  /** By default it is closed, and solid inside. An open one is a wall of no thickness. */
  closed?: boolean;
}

/** The stage of a contact. A pair gets one begin, a stay in each later step, and then exactly one end. */
export type Phase = "begin" | "stay" | "end";

/** A contact between two bodies in one step. Terrain and static bodies are `dst`, and a bullet is `src`. */
export interface CollisionEvent {
  src: BodyId;
  dst: BodyId;
  srcTag: number;
  dstTag: number;
  /** Unit vector from `src` to `dst`. */
  normal: Vec2;
  point: Vec2;
  /** Their overlap before they were pushed apart. */
  depth: number;
  /** When they met, as a fraction of the step. */
  time: number;
  /** How fast they were approaching before the impact. */
  approachSpeed: number;
  /** The impulse along the normal in this step. */
  impulse: number;
  /** The tile, if the terrain is a tile grid. */
  cell: Cell | null;
  srcLayer: number;
  dstLayer: number;
  /** If `src` is a compound, the index of the part that touched. */
  srcPart: number;
  dstPart: number;
  /** The face of `src` that was hit. */
  side: Side | null;
  phase: Phase;
  /** Whether `dst` is pushing `src`, which has nowhere to go. */
  srcCrushed: boolean;
  dstCrushed: boolean;
}

/** The range of a joint's angle, travel or length. Either end may be infinite. */
export interface Limits {
  lower: number;
  upper: number;
}

/** Drives a joint at a speed. With a speed of 0, it acts as a brake or as friction. */
export interface Motor {
  speed: number;
  /** The greatest force that the motor applies. If the motor drives an angle, this is a torque. */
  maxForce: number;
}

/** Pulls a joint towards its rest position. */
export interface Spring {
  /** Oscillations per unit time: 1 by default. */
  frequency: number;
  /** At 0 the spring oscillates for ever. At 1 or more it comes to rest without overshooting. */
  dampingRatio: number;
  /** The angle or travel at rest. */
  rest: number;
}

/** A joint breaks if its force or its torque is more than this. Both are infinite by default. */
export interface Strength {
  force: number;
  torque: number;
}

/** The settings that every joint has. */
export interface JointSettings {
  spring?: Partial<Spring> | null;
  strength?: Partial<Strength>;
  tag?: number;
}

/** A joint between two bodies. Give its anchors and axes in world coordinates, for the bodies' present poses. */
export interface PairJoint extends JointSettings {
  /** Leave out either body to anchor the other to the world. */
  a?: BodyId;
  b?: BodyId;
  /** Whether the two bodies still collide. */
  collide?: boolean;
}

/** A joint that can have limits and a motor. */
export interface DrivenJoint extends PairJoint {
  limits?: Limits | null;
  motor?: Motor | null;
}

/** A hinge. The limits, the motor and the spring act on its angle. */
export interface RevoluteJoint extends DrivenJoint {
  kind: "revolute";
  anchor: Vec2;
  /** The joint's angle in the bodies' present poses. */
  angle?: number;
}

/** A rod between a point of each body. Limits make it a rope, and a spring makes it elastic. */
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
  /** The joint's travel in the bodies' present poses. */
  travel?: number;
}

/** Glue. With a spring the bodies can bend at the anchor. */
export interface WeldJoint extends PairJoint {
  kind: "weld";
  anchor: Vec2;
  angle?: number;
}

/** A mouse joint, which pulls a point of a body towards a target. Move the target with `World.setJointTarget`. */
export interface TargetJoint extends JointSettings {
  kind: "target";
  body: BodyId;
  anchor: Vec2;
  /** By default, the anchor. */
  target?: Vec2 | null;
  maxForce?: number;
}

/** A joint of any kind, for `World.addJoint`. */
export type JointDef = RevoluteJoint | DistanceJoint | AxisJoint | WeldJoint | TargetJoint;

/** A joint that broke in the last step, and has been removed. */
export interface JointBreak {
  joint: JointId;
  a: BodyId;
  b: BodyId;
  tag: number;
  point: Vec2;
  force: Vec2;
  torque: number;
}

/** What a character does when it hits something. */
export type MoveResponse = "slide" | "stop" | "bounce" | "pass";

/** Something that a character hit or passed through in a move. */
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

/** The settings of one move. They do not carry over to the next. */
export interface MoveOptions {
  /** The steepest slope that counts as a floor, in radians: 50° by default. Anything steeper is a wall. */
  maxSlope?: number;
  /** The highest ledge to walk up. */
  stepHeight?: number;
  /** How far down it snaps to stay on the ground. By default, as far as walkable slopes and steps require. */
  snapDistance?: number | null;
  /** Drops through the one-way platform that the character stands on. */
  dropThrough?: boolean;
  /** For a top-down game, with no floors or ceilings. */
  topDown?: boolean;
  /** The largest total mass of a row of dynamic bodies that the character can push. */
  maxPushMass?: number;
  /** Makes the character's weight press on a dynamic body that it stands on. */
  bearsWeight?: boolean;
  /**
   * Chooses the response to each solid thing that is hit. It may read the world, but not change it. If it throws, the
   * move throws the same error, and has changed nothing.
   */
  filter?: (hit: MoveHit) => MoveResponse;
}

/** Whether a body touches a floor, a wall or a ceiling. */
export interface Footing {
  onFloor: boolean;
  onWall: boolean;
  onCeiling: boolean;
  /** Whether a kinematic body has squeezed it against something else. */
  crushed: boolean;
  /** What it stands on, or `0n`. */
  floor: BodyId;
  floorNormal: Vec2;
  /** Add this to a jump, to keep a moving platform's momentum. */
  floorVelocity: Vec2;
  wallNormal: Vec2;
}

/** The result of a move, with the character's footing at its end. */
export interface MoveResult extends Footing {
  position: Vec2;
  /**
   * The displacement that you asked for, with the blocked part removed and any bounce applied. Divide it by the time
   * step to get the next velocity.
   */
  onward: Vec2;
  /** What it hit, in order. Only the first 1,024 hits are listed. */
  hits: MoveHit[];
  /** How many hits there were in all. */
  hitsMet: number;
}

/** Limits what a query can find. */
export interface QueryFilter {
  layers?: Layers;
  /** One thing to leave out, usually the body that asks. */
  ignore?: BodyId;
}

/** Where a ray or a moving shape hits something. */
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
  /** Whether the two overlapped from the start. If so, `t` is 0 and `normal` is the shortest way out. */
  startedInside: boolean;
}

/** What `World.nearest` looks for. */
export interface NearestOptions extends QueryFilter {
  /** The most bodies to find for each point: 1 by default. */
  count?: number;
  /**
   * The greatest distance to a body's surface. Set it if the search may find nothing, because such a search is slow
   * without a limit.
   */
  maxDistance?: number;
  /** Leaves out the bodies that are hidden behind these layers. */
  blockers?: Layers;
}

/** A body that `World.nearest` found. */
export interface Neighbor {
  body: BodyId;
  tag: number;
  /** From the query point to the body's surface. */
  distance: number;
}

/** What `World.debugDraw` describes. */
export interface DrawOptions {
  /** Whether to include terrain and bodies. It is on by default. */
  shapes?: boolean;
  /** Whether to include joints. It is on by default. */
  joints?: boolean;
  contacts?: boolean;
  /** The visible area. Most of what lies outside it is skipped. */
  view?: Aabb | null;
}

/** One thing to draw. A circle has one point, its centre. A capsule has two, its ends. */
export interface Figure {
  type: "circle" | "capsule" | "polygon" | "line" | "point";
  /** What it stands for, so that you can choose its colour. Later releases may add kinds. */
  kind: "terrain" | "static" | "kinematic" | "dynamic" | "asleep" | "joint" | "contact";
  points: Vec2[];
  radius: number;
  /** For a circle, the angle at which to draw a spoke that shows how it turns. */
  angle: number;
}

/** A navigator's settings. */
export interface NavigatorConfig {
  /**
   * The defaults for the other settings. `"gameUnits"` works in any units, and is used if you give none. The other two
   * are for people, in metres and seconds.
   */
  preset?: "gameUnits" | "pedestrians" | "weidmann";
  /** Whether bodies steer round each other. */
  avoid?: boolean;
  /**
   * When a route is chosen, a jammed stretch counts as (1 + `crowdingCost`) times its length. With 0, jams are ignored.
   */
  crowdingCost?: number;
  /** The time gap that a body keeps behind the one ahead. */
  headway?: number;
  /** The most that a velocity changes in unit time. By default it scales with each body's size and speed. */
  maxAcceleration?: number | null;
  /** The least time between two searches for a route to a moving body. */
  routeInterval?: number | null;
  /** A curve that slows bodies to a `share` of their speed at each `density`. The densities must be in rising order. */
  speedByDensity?: readonly { density: number; share: number }[];
}

/** Where bodies are sent. Each goes to the nearest of the goal's points, areas and bodies, by walking distance. */
export interface Goal {
  points?: Points;
  areas?: readonly Aabb[];
  /** Bodies to chase as they move. */
  bodies?: Ids;
  /** A body has arrived once it is within this distance of its target. */
  within?: number;
  /** If this is set, bodies flee instead, until their walking distance from every target is at least this. */
  fleeDistance?: number | null;
}

/** A goal that is one point. */
export type PointGoal = Vec2 & Pick<Goal, "within" | "fleeDistance">;

/**
 * The state of a body's order. If its goal is `"unreachable"`, it goes as near as it can. It is `"idle"` after `stop`,
 * and its status is `"none"` if it has no order.
 */
export type NavigationStatus = "none" | "moving" | "arrived" | "unreachable" | "idle";

/** A route for a body's centre, as points that are joined by straight lines. */
export interface Path {
  points: Vec2[];
  /** Whether it reaches the goal. If not, it ends as near as a body can get. */
  reaches: boolean;
}

/** The settings of a search for pairs. */
export interface PairOptions {
  /** Finds the pairs whose gap is at most this, instead of those that overlap. */
  within?: number | null;
  /** A box whose opposite edges are joined. */
  wrap?: Aabb;
  /** Whether `wrap` joins its left and right edges. It does by default. */
  wrapX?: boolean;
  /** Whether `wrap` joins its top and bottom edges. It does by default. */
  wrapY?: boolean;
  index?: Index;
  /** Centres are longitudes and latitudes in degrees. Radii and `within` are metres. */
  lonLat?: boolean;
}
