import * as c from "./abi.js";
import * as codecs from "./codecs.js";
import { figuresOf } from "./drawing.js";
import { JostleError } from "./engine.js";
import { jointFrom, putJoint } from "./joints.js";
import { move } from "./moves.js";
import { Resource } from "./resource.js";
import {
  allocate,
  get,
  getIds,
  getList,
  getObjects,
  getPointer,
  matching,
  objectsOf,
  put,
  putBytes,
  putIds,
  putNumbers,
  putOptions,
  putOrNull,
  putPoints,
  putTiles,
  type Reader,
  readBytes,
  readIds,
  readNumbers,
  scoped,
} from "./scratch.js";
import { BodyShape, circle, putShape, type Shape } from "./shapes.js";
import type {
  Aabb,
  Blast,
  BodyDef,
  BodyDefinition,
  BodyId,
  BodyPose,
  CastHit,
  Cell,
  CollisionEvent,
  Columns,
  DrawOptions,
  Figure,
  Floats,
  Footing,
  Ids,
  JointBreak,
  JointDef,
  JointId,
  Layers,
  Limits,
  Material,
  Motor,
  MoveOptions,
  MoveResult,
  NearestOptions,
  Neighbor,
  OutlineDef,
  PhysicsType,
  Points,
  Pose,
  QueryFilter,
  Rule,
  Side,
  Spring,
  StepStats,
  Strength,
  TileGridDef,
  Vec2,
  WorldConfig,
} from "./types.js";

type BulkCall = (world: number, ids: number, count: number, values: number) => void;

/** A snapshot that does not fit is made twice, so the next is given this much more room than the last took. */
const SNAPSHOT_GROWTH = 1.25;

function putBody(def: BodyDef): number {
  codecs.checkObject(def, "a body");
  return putOptions(c.bodyDef, c.bodyDefInit, { ...def, shape: def.shape === undefined ? 0 : putShape(def.shape) });
}

const putFilter = (filter: QueryFilter): number => putOptions(c.queryFilter, c.queryFilterInit, filter);

/** A world's state in memory, made by `World.save`. */
export class WorldSave extends Resource {
  private declare readonly isWorldSave: true;
}

/**
 * A world holds bodies, terrain and joints. Add them, call `step` once a frame, and read the positions and events.
 * Every array that a method returns is a copy.
 *
 * A method throws `JostleError`, and changes nothing, for a stale id, or for a value that is not finite or is past a
 * limit.
 */
export class World extends Resource {
  #moves = 0;
  #snapshotRoom = 0;

  constructor(config: WorldConfig = {}) {
    const address = getPointer((out) => c.worldCreate(putOptions(c.worldConfig, c.worldConfigInit, config), out));
    super(address, c.worldDestroy);
  }

  // Stepping

  /**
   * Advances the world by the time `dt`. It moves the bodies, keeps them apart and out of walls, and replaces the
   * events.
   */
  step(dt: number): void {
    c.worldStep(this.address, dt);
  }

  /** The last step's events. */
  events(): CollisionEvent[] {
    return getObjects(c.event, (...list) => c.worldEvents(this.address, ...list));
  }

  /** The last step's events between two layers, each with its `src` on `srcLayer`. */
  eventsBetween(srcLayer: number, dstLayer: number): CollisionEvent[] {
    return getObjects(c.event, (...list) => c.worldEventsBetween(this.address, srcLayer, dstLayer, ...list));
  }

  /** The last step's events of one body, each with that body as `src`, in time order. `id` may be stale. */
  eventsOf(id: BodyId): CollisionEvent[] {
    return getObjects(c.event, (...list) => c.bodyEvents(this.address, id, ...list));
  }

  /**
   * What a body touched in the last step, as begin and stay events. Stays are included even if the rule has no `stay`.
   */
  contactsOf(id: BodyId): CollisionEvent[] {
    return getObjects(c.event, (...list) => c.bodyContacts(this.address, id, ...list));
  }

  /**
   * The events of `events` or `eventsBetween`, as one array for each field. That is much faster for thousands of them.
   */
  eventColumns(between?: readonly [srcLayer: number, dstLayer: number]): Columns<CollisionEvent> {
    return getList(c.event.size, c.event.columns, (out, ...room) =>
      between
        ? c.worldEventsBetween(this.address, between[0], between[1], out, c.event.size, ...room)
        : c.worldEvents(this.address, out, c.event.size, ...room),
    );
  }

  /** How much work the last step did. */
  stats(): StepStats {
    return get(c.stepStats, (...out) => c.worldStats(this.address, ...out));
  }

  /** A hash of the world. Within a release, the same calls give the same hash on every platform. */
  hash(): bigint {
    return get(codecs.id, (out) => c.worldHash(this.address, out));
  }

  // Saving

  /** The whole world as bytes. Every platform and language, and every later release, can restore them. */
  snapshot(): Uint8Array<ArrayBuffer> {
    const bytes = getList(1, readBytes, (...list) => c.worldSnapshot(this.address, ...list), this.#snapshotRoom);
    this.#snapshotRoom = Math.ceil(bytes.length * SNAPSHOT_GROWTH);
    return bytes;
  }

  /**
   * Replaces the world by the one in `snapshot`, including its ids. It then continues bit for bit as the original
   * would.
   */
  restore(snapshot: Uint8Array | ArrayBuffer): void {
    scoped(() => c.worldRestore(this.address, ...putBytes(snapshot, "snapshot")));
  }

  /**
   * Saves the same state as a snapshot, but in the engine's memory, and cheaply enough to do in every frame. Dispose of
   * the save when you no longer need it.
   */
  save(): WorldSave {
    const address = getPointer((out) => c.worldSaveCreate(this.address, out));
    return new WorldSave(address, c.worldSaveDestroy);
  }

  /** Returns to a save, which can be used many times. */
  rollback(save: WorldSave): void {
    if (!(save instanceof WorldSave)) codecs.refuse("save", "a WorldSave", save);
    c.worldRollback(this.address, save.address);
  }

  // Settings

  gravity(): Vec2 {
    return get(c.vec2, (out) => c.worldGravity(this.address, out));
  }

  setGravity(gravity: Vec2): void {
    c.worldSetGravity(this.address, gravity?.x, gravity?.y);
  }

  rule(layerA: number, layerB: number): Rule {
    return get(codecs.rule, (out) => c.worldRule(this.address, layerA, layerB, out));
  }

  /** Sets the rule between two layers. Any flag that you leave out is on, so `{ solid: false }` makes a sensor. */
  setRule(layerA: number, layerB: number, rule: Partial<Rule>): void {
    c.worldSetRule(this.address, layerA, layerB, rule);
  }

  /** Sets the rule between `layer` and each of `others`. */
  setRules(layer: number, others: Layers, rule: Partial<Rule>): void {
    c.worldSetRules(this.address, layer, others, rule);
  }

  // Adding and removing

  /** Adds a body, and returns its id. Queries find it at once. If it is inside a wall, the next step moves it out. */
  add(def: BodyDef = {}): BodyId {
    return get(codecs.id, (out) => c.bodyAdd(this.address, putBody(def), out));
  }

  /** Removes a body, a tile grid or an outline, with its joints. Returns false if `id` names nothing. */
  remove(id: BodyId): boolean {
    const wasThere = this.contains(id);
    c.bodyRemove(this.address, id);
    return wasThere;
  }

  /** Whether `id` names a body or terrain. */
  contains(id: BodyId): boolean {
    return c.worldContains(this.address, id);
  }

  /** The number of bodies, not counting terrain. */
  size(): number {
    return c.worldSize(this.address);
  }

  /** The ids of all the bodies, in ascending order. Terrain is left out. */
  bodies(): BigUint64Array {
    return getIds((...list) => c.worldBodies(this.address, ...list));
  }

  // Terrain

  /** Adds a tile grid, and returns its id. */
  addTiles(def: TileGridDef): BodyId {
    codecs.checkObject(def, "a tile grid");
    const { solid = [], ...rest } = def;
    return get(codecs.id, (out) =>
      c.tilesAdd(this.address, putOptions(c.tileGridDef, c.tileGridDefInit, rest), ...putTiles(solid), out),
    );
  }

  /** Adds terrain that is drawn as a line through points. It may be concave. */
  addOutline(def: OutlineDef): BodyId {
    codecs.checkObject(def, "an outline");
    const { points, ...rest } = def;
    return get(codecs.id, (out) =>
      c.outlineAdd(this.address, putOptions(c.outlineDef, c.outlineDefInit, rest), ...putPoints(points, "points"), out),
    );
  }

  /** The id of the world's solid edges, or `0n` if it has none. */
  edges(): BodyId {
    return c.worldEdges(this.address);
  }

  /** The edges and every tile grid and outline, in order of id. */
  terrain(): BigUint64Array {
    return getIds((...list) => c.worldTerrain(this.address, ...list));
  }

  /** Whether `id` names the edges, a tile grid or an outline. A static body is not terrain. */
  isTerrain(id: BodyId): boolean {
    return get(codecs.bool, (out) => c.bodyIsTerrain(this.address, id, out));
  }

  /** Whether a tile is solid. Cells outside the grid are not. */
  tile(grid: BodyId, cell: Cell): boolean {
    return get(codecs.bool, (out) => c.tilesGet(this.address, grid, cell?.column, cell?.row, out));
  }

  setTile(grid: BodyId, cell: Cell, solid: boolean): void {
    c.tilesSet(this.address, grid, cell?.column, cell?.row, solid);
  }

  /** A tile's own material, or the grid's if it has none. */
  tileMaterial(grid: BodyId, cell: Cell): Material {
    return get(c.material, (out) => c.tilesMaterial(this.address, grid, cell?.column, cell?.row, out));
  }

  /** Gives a tile a material of its own, or returns it to the grid's if you pass null. */
  setTileMaterial(grid: BodyId, cell: Cell, material: Partial<Material> | null): void {
    scoped(() =>
      c.tilesSetMaterial(this.address, grid, cell?.column, cell?.row, putOrNull(c.material, material, "material")),
    );
  }

  // Properties of a body or of terrain. `BodyDef` says what each means.

  layer(id: BodyId): number {
    return get(codecs.int32, (out) => c.bodyLayer(this.address, id, out));
  }

  tag(id: BodyId): number {
    return get(codecs.uint64, (out) => c.bodyTag(this.address, id, out));
  }

  type(id: BodyId): PhysicsType {
    return get(c.physicsType, (out) => c.bodyType(this.address, id, out));
  }

  material(id: BodyId): Material {
    return get(c.material, (out) => c.bodyMaterial(this.address, id, out));
  }

  oneWay(id: BodyId): Side | null {
    return get(c.side, (out) => c.bodyOneWay(this.address, id, out));
  }

  setLayer(id: BodyId, layer: number): void {
    c.bodySetLayer(this.address, id, layer);
  }

  setTag(id: BodyId, tag: number): void {
    c.bodySetTag(this.address, id, tag);
  }

  /** Makes a body or terrain solid only to what approaches one side, or to everything if you pass null. */
  setOneWay(id: BodyId, openSide: Side | null): void {
    c.bodySetOneWay(this.address, id, openSide);
  }

  setMaterial(id: BodyId, material: Partial<Material>): void {
    scoped(() => c.bodySetMaterial(this.address, id, put(c.material, material, "material")));
  }

  // Properties of a body alone

  position(id: BodyId): Vec2 {
    return get(c.vec2, (out) => c.bodyPosition(this.address, id, out));
  }

  velocity(id: BodyId): Vec2 {
    return get(c.vec2, (out) => c.bodyVelocity(this.address, id, out));
  }

  angle(id: BodyId): number {
    return get(codecs.real, (out) => c.bodyAngle(this.address, id, out));
  }

  pose(id: BodyId): Pose {
    const { position, angle } = this.#state(id);
    return { position, angle };
  }

  angularVelocity(id: BodyId): number {
    return this.#state(id).angularVelocity;
  }

  /**
   * The centre of mass, in world coordinates. The body turns about this point, while `position` is its shape's origin.
   */
  centerOfMass(id: BodyId): Vec2 {
    return this.#state(id).centerOfMass;
  }

  /** The moment of inertia about the centre of mass, whether it was set or computed. */
  inertia(id: BodyId): number {
    return this.#state(id).inertia;
  }

  /** What the body follows, or `0n`. */
  leader(id: BodyId): BodyId {
    return this.#state(id).leader;
  }

  isAsleep(id: BodyId): boolean {
    return this.#state(id).isAsleep;
  }

  mass(id: BodyId): number {
    return this.#properties(id).mass;
  }

  gravityScale(id: BodyId): number {
    return this.#properties(id).gravityScale;
  }

  damping(id: BodyId): number {
    return this.#properties(id).damping;
  }

  angularDamping(id: BodyId): number {
    return this.#properties(id).angularDamping;
  }

  pushPriority(id: BodyId): number {
    return this.#properties(id).pushPriority;
  }

  isBullet(id: BodyId): boolean {
    return this.#properties(id).bullet;
  }

  rotates(id: BodyId): boolean {
    return this.#properties(id).rotates;
  }

  /** The body that `id` passes through, or `0n`. */
  ignore(id: BodyId): BodyId {
    return this.#properties(id).ignore;
  }

  /** The centre of mass that you have set, or null if it is computed from the shape. */
  localCenterOfMass(id: BodyId): Vec2 | null {
    return this.#properties(id).localCenterOfMass;
  }

  /** The velocity of the body at `point`, in world coordinates. It includes the effect of the body's spin. */
  velocityAt(id: BodyId, point: Vec2): Vec2 {
    return get(c.vec2, (out) => c.bodyVelocityAt(this.address, id, point?.x, point?.y, out));
  }

  /**
   * The body's shape. A circle comes as plain data. Any other shape comes as a `BodyShape`, which you should dispose
   * of.
   */
  shape(id: BodyId): Shape {
    const { radius } = this.#properties(id);
    if (radius > 0) return circle(radius);
    const address = getPointer((out) => c.bodyShape(this.address, id, out));
    return new BodyShape(address, c.shapeDestroy);
  }

  /** All of a body's current properties. Adding the result makes a copy of the body. */
  definition(id: BodyId): BodyDefinition {
    const { radius: _, ...properties } = this.#properties(id);
    return { ...properties, shape: this.shape(id) };
  }

  /** Teleports the body, and its followers. */
  setPosition(id: BodyId, position: Vec2): void {
    c.bodySetPosition(this.address, id, position?.x, position?.y);
  }

  setVelocity(id: BodyId, velocity: Vec2): void {
    c.bodySetVelocity(this.address, id, velocity?.x, velocity?.y);
  }

  setAngle(id: BodyId, angle: number): void {
    c.bodySetAngle(this.address, id, angle);
  }

  setAngularVelocity(id: BodyId, angularVelocity: number): void {
    c.bodySetAngularVelocity(this.address, id, angularVelocity);
  }

  setType(id: BodyId, type: PhysicsType): void {
    c.bodySetType(this.address, id, type);
  }

  setMass(id: BodyId, mass: number): void {
    c.bodySetMass(this.address, id, mass);
  }

  setGravityScale(id: BodyId, scale: number): void {
    c.bodySetGravityScale(this.address, id, scale);
  }

  setDamping(id: BodyId, damping: number): void {
    c.bodySetDamping(this.address, id, damping);
  }

  setAngularDamping(id: BodyId, damping: number): void {
    c.bodySetAngularDamping(this.address, id, damping);
  }

  setPushPriority(id: BodyId, priority: number): void {
    c.bodySetPushPriority(this.address, id, priority);
  }

  setBullet(id: BodyId, bullet: boolean): void {
    c.bodySetBullet(this.address, id, bullet);
  }

  setRotates(id: BodyId, rotates: boolean): void {
    c.bodySetRotates(this.address, id, rotates);
  }

  /**
   * Makes `id` and `other` pass through each other with no events. It replaces any earlier choice, and `0n` clears it.
   */
  setIgnore(id: BodyId, other: BodyId): void {
    c.bodySetIgnore(this.address, id, other);
  }

  setShape(id: BodyId, shape: Shape): void {
    scoped(() => c.bodySetShape(this.address, id, putShape(shape)));
  }

  /** Sets the moment of inertia. Pass null to have it computed from the shape and the mass again. */
  setInertia(id: BodyId, inertia: number | null): void {
    c.bodySetInertia(this.address, id, inertia === null ? 0 : inertia);
  }

  /** Sets the centre of mass, relative to the shape's origin. Pass null to return to the default. */
  setLocalCenterOfMass(id: BodyId, center: Vec2 | null): void {
    scoped(() => c.bodySetLocalCenterOfMass(this.address, id, putOrNull(c.vec2, center, "center")));
  }

  /** Applies an impulse at once, at `point` in world coordinates or else at the centre of mass. */
  applyImpulse(id: BodyId, impulse: Vec2, point?: Vec2): void {
    scoped(() => c.bodyApplyImpulse(this.address, id, impulse?.x, impulse?.y, putOrNull(c.vec2, point, "point")));
  }

  /** Applies a force throughout the next step, at `point` in world coordinates or else at the centre of mass. */
  applyForce(id: BodyId, force: Vec2, point?: Vec2): void {
    scoped(() => c.bodyApplyForce(this.address, id, force?.x, force?.y, putOrNull(c.vec2, point, "point")));
  }

  applyAngularImpulse(id: BodyId, impulse: number): void {
    c.bodyApplyAngularImpulse(this.address, id, impulse);
  }

  /** Applies a torque throughout the next step, if the body is dynamic and `rotates`. */
  applyTorque(id: BodyId, torque: number): void {
    c.bodyApplyTorque(this.address, id, torque);
  }

  /** Pushes the dynamic bodies in reach away from the centre. Walls give no shelter. */
  applyBlast(blast: Blast): void {
    codecs.checkKeys(blast, ["center", "radius", "impulse", "layers"], "a blast");
    const { center, radius, impulse, layers = "all" } = blast;
    c.worldApplyBlast(this.address, center?.x, center?.y, radius, impulse, layers);
  }

  /** Attaches `id` to `leader` at an offset, as for a hit box. A follower reports contacts, but is never solid. */
  follow(id: BodyId, leader: BodyId, offset: Vec2 = { x: 0, y: 0 }): void {
    c.bodyFollow(this.address, id, leader, offset?.x, offset?.y);
  }

  unfollow(id: BodyId): void {
    c.bodyUnfollow(this.address, id);
  }

  /** Wakes a body and the bodies that rest with it. */
  wake(id: BodyId): void {
    c.bodyWake(this.address, id);
  }

  // Many bodies. A getter fills `out` if you give one, and otherwise makes a Float64Array.

  /** Adds a copy of `def` at each position, and returns their ids in that order. */
  addMany(positions: Points, def: BodyDef = {}): BigUint64Array {
    return scoped(() => {
      const [points, count] = putPoints(positions, "positions");
      const out = allocate(count * codecs.id.size);
      c.bodiesAdd(this.address, putBody(def), points, count, out);
      return readIds(out, count);
    });
  }

  /** Removes many bodies. It ignores ids that name nothing. */
  removeMany(ids: Ids): void {
    scoped(() => c.bodiesRemove(this.address, ...putIds(ids)));
  }

  /** The positions of `ids`, as x, y, x, y and so on. It fills and returns `out` if you give one. */
  positions<Out extends Floats = Float64Array>(ids: Ids, out?: Out): Out {
    return this.#readMany(c.bodiesPositions, ids, 2, out);
  }

  /** The velocities of `ids`, as x, y, x, y and so on. It fills and returns `out` if you give one. */
  velocities<Out extends Floats = Float64Array>(ids: Ids, out?: Out): Out {
    return this.#readMany(c.bodiesVelocities, ids, 2, out);
  }

  /** The angles of `ids`. It fills and returns `out` if you give one. */
  angles<Out extends Floats = Float64Array>(ids: Ids, out?: Out): Out {
    return this.#readMany(c.bodiesAngles, ids, 1, out);
  }

  /** The angular velocities of `ids`. It fills and returns `out` if you give one. */
  angularVelocities<Out extends Floats = Float64Array>(ids: Ids, out?: Out): Out {
    return this.#readMany(c.bodiesAngularVelocities, ids, 1, out);
  }

  tags(ids: Ids): Float64Array {
    return scoped(() => {
      const [bodies, count] = putIds(ids);
      const out = allocate(count * codecs.uint64.size);
      c.bodiesTags(this.address, bodies, count, out);
      return codecs.uint64.column(out, codecs.uint64.size, count) as Float64Array;
    });
  }

  setPositions(ids: Ids, positions: Points): void {
    this.#writeVectors(c.bodiesSetPositions, ids, positions, "positions");
  }

  setVelocities(ids: Ids, velocities: Points): void {
    this.#writeVectors(c.bodiesSetVelocities, ids, velocities, "velocities");
  }

  setAngularVelocities(ids: Ids, values: ArrayLike<number>): void {
    this.#writeNumbers(c.bodiesSetAngularVelocities, ids, values, "values");
  }

  applyForces(ids: Ids, forces: Points): void {
    this.#writeVectors(c.bodiesApplyForces, ids, forces, "forces");
  }

  applyTorques(ids: Ids, torques: ArrayLike<number>): void {
    this.#writeNumbers(c.bodiesApplyTorques, ids, torques, "torques");
  }

  /** Moves each velocity towards the desired one, by at most `maxAcceleration * dt`. */
  steer(ids: Ids, desired: Points, maxAcceleration: number, dt: number): void {
    this.#writeVectors((...bulk) => c.bodiesSteer(...bulk, maxAcceleration, dt), ids, desired, "velocities");
  }

  /** The dynamic and kinematic bodies on `layers`, for drawing. Their order changes from step to step. */
  movingPoses(layers: Layers = "all"): Columns<BodyPose> {
    const { size, columns } = c.bodyPose;
    return getList(
      size,
      columns,
      (out, ...room) => c.worldMovingPoses(this.address, layers, out, size, ...room),
      this.size(),
    );
  }

  // Joints

  /** Adds a joint, and returns its id. */
  addJoint(def: JointDef): JointId {
    return get(codecs.id, (out) => c.jointAdd(this.address, putJoint(def), out));
  }

  /** Removes a joint. Returns false if `id` names nothing. */
  removeJoint(id: JointId): boolean {
    const wasThere = this.hasJoint(id);
    c.jointRemove(this.address, id);
    return wasThere;
  }

  hasJoint(id: JointId): boolean {
    return c.worldHasJoint(this.address, id);
  }

  joints(): BigUint64Array {
    return getIds((...list) => c.worldJoints(this.address, ...list));
  }

  jointsOf(id: BodyId): BigUint64Array {
    return getIds((...list) => c.bodyJoints(this.address, id, ...list));
  }

  /**
   * The body itself, and every moving body that is joined to it directly or through other moving bodies. To teleport a
   * car or a ragdoll, move all of these.
   */
  joinedBodies(id: BodyId): BigUint64Array {
    return getIds((...list) => c.bodyJoinedBodies(this.address, id, ...list));
  }

  /** A joint's current settings. Adding the result makes a copy. */
  joint(id: JointId): JointDef {
    return jointFrom(get(c.jointDef, (...out) => c.jointDefinition(this.address, id, ...out)));
  }

  /** Where the anchors on `a` and on `b` are now. For a target joint, the first is the target. */
  jointAnchors(id: JointId): [Vec2, Vec2] {
    const { anchorA, anchorB } = this.#jointState(id);
    return [anchorA, anchorB];
  }

  /** How far `b` has turned relative to `a`. */
  jointAngle(id: JointId): number {
    return this.#jointState(id).angle;
  }

  /** The travel along the axis of a prismatic or a wheel joint. For the others, the distance between the anchors. */
  jointTravel(id: JointId): number {
    return this.#jointState(id).travel;
  }

  /** The mean force that the joint put on `b` in the last step. */
  jointForce(id: JointId): Vec2 {
    return this.#jointState(id).force;
  }

  /** The mean torque that the joint put on `b` in the last step. */
  jointTorque(id: JointId): number {
    return this.#jointState(id).torque;
  }

  /** The joints that broke in the last step. */
  brokenJoints(): JointBreak[] {
    return getObjects(c.jointBreak, (...list) => c.worldBrokenJoints(this.address, ...list));
  }

  setJointLimits(id: JointId, limits: Limits | null): void {
    scoped(() => c.jointSetLimits(this.address, id, putOrNull(c.limits, limits, "limits")));
  }

  setJointMotor(id: JointId, motor: Motor | null): void {
    scoped(() => c.jointSetMotor(this.address, id, putOrNull(c.motor, motor, "motor")));
  }

  setJointSpring(id: JointId, spring: Partial<Spring> | null): void {
    scoped(() => c.jointSetSpring(this.address, id, putOrNull(c.spring, spring, "spring")));
  }

  setJointStrength(id: JointId, strength: Partial<Strength> | null): void {
    scoped(() => c.jointSetStrength(this.address, id, putOrNull(c.strength, strength, "strength")));
  }

  /** Changes the length of a distance joint. */
  setJointLength(id: JointId, length: number): void {
    c.jointSetLength(this.address, id, length);
  }

  /** Moves the target of a target joint, and changes its `maxForce` if you give one. */
  setJointTarget(id: JointId, target: Vec2, maxForce?: number): void {
    scoped(() =>
      c.jointSetTarget(this.address, id, target?.x, target?.y, putOrNull(codecs.real, maxForce, "maxForce")),
    );
  }

  // Characters. A kinematic body becomes one at its first move.

  /** Moves a kinematic body at once. It slides along walls, and pushes the dynamic bodies in its way. */
  moveAndSlide(id: BodyId, displacement: Vec2, options: MoveOptions = {}): MoveResult {
    return this.#move(c.bodyMoveAndSlide, id, displacement, options);
  }

  /** What `moveAndSlide` would return, without moving. */
  previewMove(id: BodyId, displacement: Vec2, options: MoveOptions = {}): MoveResult {
    return this.#move(c.bodyPreviewMove, id, displacement, options);
  }

  /** Whether a body touches a floor, a wall or a ceiling now. */
  footing(id: BodyId): Footing {
    return get(c.footing, (...out) => c.bodyFooting(this.address, id, ...out));
  }

  /** Changes a body's shape, and keeps its `anchor` side in place. Returns false if something is in the way. */
  tryResize(id: BodyId, shape: Shape, anchor: Side = "bottom"): boolean {
    return get(codecs.bool, (out) => c.bodyTryResize(this.address, id, putShape(shape), anchor, out));
  }

  // Queries. They see the latest write, and find terrain as well as bodies.

  /** The bodies and terrain that contain `point`, inside or on their surface. */
  queryPoint(point: Vec2, filter: QueryFilter = {}): BigUint64Array {
    return getIds((...list) => c.worldQueryPoint(this.address, point?.x, point?.y, putFilter(filter), ...list));
  }

  /** The bodies and terrain that overlap `box`. */
  queryBox(box: Aabb, filter: QueryFilter = {}): BigUint64Array {
    return getIds((...list) => c.worldQueryBox(this.address, put(c.aabb, box, "box"), putFilter(filter), ...list));
  }

  /** The bodies and terrain that overlap `shape` at `pose`. */
  queryShape(shape: Shape, pose: Partial<Pose>, filter: QueryFilter = {}): BigUint64Array {
    return getIds((...list) =>
      c.worldQueryShape(this.address, putShape(shape), put(c.pose, pose, "pose"), putFilter(filter), ...list),
    );
  }

  /** The first hit of the ray from `start` to `end`, or null. */
  raycast(start: Vec2, end: Vec2, filter: QueryFilter = {}): CastHit | null {
    const hit = get(c.castHit, (...out) =>
      c.worldRaycast(this.address, put(c.ray, { start, end }, "ray"), putFilter(filter), ...out),
    );
    return hit.body ? hit : null;
  }

  /** The first hit on each thing that the ray meets, nearest first. */
  raycastAll(start: Vec2, end: Vec2, filter: QueryFilter = {}): CastHit[] {
    return getObjects(c.castHit, (...list) =>
      c.worldRaycastAll(this.address, put(c.ray, { start, end }, "ray"), putFilter(filter), ...list),
    );
  }

  /**
   * Finds the first hit of each of many rays. A ray is four numbers: the x and y of its start, and then of its end. If
   * a ray hits nothing, its `body` is `0n`.
   */
  raycastBatch(rays: ArrayLike<number>, filter: QueryFilter = {}): Columns<CastHit> {
    return scoped(() => {
      const [address, count] = putNumbers(rays, 4, "rays");
      const out = allocate(count * c.castHit.size);
      c.worldRaycastBatch(this.address, address, count, putFilter(filter), out, c.castHit.size);
      return c.castHit.columns(out, count);
    });
  }

  /** The first thing that `shape` runs into as it moves from `pose`. */
  shapeCast(shape: Shape, pose: Partial<Pose>, displacement: Vec2, filter: QueryFilter = {}): CastHit | null {
    const hit = get(c.castHit, (...out) =>
      c.worldShapeCast(
        this.address,
        putShape(shape),
        put(c.pose, pose, "pose"),
        displacement?.x,
        displacement?.y,
        putFilter(filter),
        ...out,
      ),
    );
    return hit.body ? hit : null;
  }

  /** The bodies whose surfaces are nearest to `point`, nearest first. Terrain is left out. */
  nearest(point: Vec2, options: NearestOptions = {}): Neighbor[] {
    codecs.checkObject(point, "point");
    codecs.checkObject(options, "options");
    const count = options.count === Infinity ? this.size() : (options.count ?? 1);
    const found = this.#nearest([point], { ...options, count }, objectsOf(c.neighbor));
    return found.filter((neighbor) => neighbor.body);
  }

  /**
   * Runs `nearest` for many points. The result has `count` entries for each point, one point after another. If a point
   * has too few neighbours, the `body` of its remaining entries is `0n`.
   */
  nearestBatch(points: Points, options: NearestOptions = {}): Columns<Neighbor> {
    return this.#nearest(points, options, c.neighbor.columns);
  }

  /** Describes the world to a renderer of yours. For a crowd, `movingPoses` is far quicker. */
  debugDraw(options: DrawOptions = {}): Figure[] {
    return figuresOf(this.address, options);
  }

  override dispose(): void {
    if (this.#moves > 0) throw new JostleError("a world cannot be disposed of by the filter of its own move");
    super.dispose();
  }

  #state(id: BodyId): codecs.Output<typeof c.bodyState> {
    return get(c.bodyState, (...out) => c.bodyGetState(this.address, id, ...out));
  }

  #properties(id: BodyId): codecs.Output<typeof c.bodyDef> {
    return get(c.bodyDef, (...out) => c.bodyDefinition(this.address, id, ...out));
  }

  #jointState(id: JointId): codecs.Output<typeof c.jointState> {
    return get(c.jointState, (...out) => c.jointGetState(this.address, id, ...out));
  }

  #readMany<Out extends Floats>(call: BulkCall, ids: Ids, width: number, out?: Out): Out {
    return scoped(() => {
      const [bodies, count] = putIds(ids);
      const numbers = allocate(count * width * codecs.real.size);
      call(this.address, bodies, count, numbers);
      return readNumbers(numbers, count * width, out);
    });
  }

  #writeVectors(call: BulkCall, ids: Ids, vectors: Points, name: string): void {
    scoped(() => {
      const [bodies, count] = putIds(ids);
      call(this.address, bodies, count, matching(count, putPoints(vectors, name), name));
    });
  }

  #writeNumbers(call: BulkCall, ids: Ids, numbers: ArrayLike<number>, name: string): void {
    scoped(() => {
      const [bodies, count] = putIds(ids);
      call(this.address, bodies, count, matching(count, putNumbers(numbers, 1, name), name));
    });
  }

  #move(call: typeof c.bodyMoveAndSlide, id: BodyId, displacement: Vec2, options: MoveOptions): MoveResult {
    this.#moves++;
    try {
      return move(call, this.address, id, displacement, options);
    } finally {
      this.#moves--;
    }
  }

  #nearest<Result>(points: Points, options: NearestOptions, read: Reader<Result>): Result {
    return scoped(() => {
      const [address, count] = putPoints(points, "points");
      const settings = putOptions(c.nearestOptions, c.nearestOptionsInit, options);
      const places = count * c.nearestOptions.read(settings).count;
      const out = allocate(places * c.neighbor.size);
      c.worldNearestBatch(this.address, address, count, settings, out, c.neighbor.size);
      return read(out, places);
    });
  }
}
