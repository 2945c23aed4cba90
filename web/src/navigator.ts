import * as c from "./abi.js";
import { bool, checkKeys, checkObject, real, refuse } from "./codecs.js";
import { Resource } from "./resource.js";
import {
  allocate,
  get,
  getList,
  getPointer,
  matching,
  objectsOf,
  putBytes,
  putEach,
  putIds,
  putNumbers,
  putOptions,
  putPoints,
  readBytes,
  scoped,
} from "./scratch.js";
import type { BodyId, Goal, Ids, NavigationStatus, NavigatorConfig, Path, PointGoal, Points, Vec2 } from "./types.js";
import { World } from "./world.js";

/** A navigator's settings and orders in memory, made by `Navigator.save`. */
export class NavigatorSave extends Resource {
  private declare readonly isNavigatorSave: true;
}

const GOAL_KEYS = ["points", "areas", "bodies", "within", "fleeDistance"];

function putConfig(config: NavigatorConfig): number {
  checkObject(config, "config");
  const { preset = "gameUnits", speedByDensity: points, ...rest } = config;
  const fill = (address: number, size: number): boolean => c.navigatorConfigInit(address, size, preset);
  const [speedByDensity, speedByDensityCount] = points ? putEach(c.speedAtDensity, points, "speedByDensity") : [];
  return putOptions(c.navigatorConfig, fill, { ...rest, speedByDensity, speedByDensityCount });
}

function putGoal(given: Goal | PointGoal): number {
  checkObject(given, "goal");
  const goal: Goal =
    "x" in given ? { points: [given], within: given.within ?? 0, fleeDistance: given.fleeDistance ?? null } : given;
  checkKeys(goal, GOAL_KEYS, "a goal");
  const [points, pointCount] = putPoints(goal.points ?? [], "points");
  const [areas, areaCount] = putEach(c.aabb, goal.areas ?? [], "areas");
  const [bodies, bodyCount] = putIds(goal.bodies ?? []);
  return putOptions(c.goal, c.goalInit, { ...goal, points, pointCount, areas, areaCount, bodies, bodyCount });
}

/**
 * Leads bodies round the walls of a world, past each other and to their goals. Give orders with `send`, and call
 * `steer` before each step. A new order replaces the old one, and affects only the bodies that it names.
 */
export class Navigator extends Resource {
  /** The navigator and its world may be disposed of in either order. */
  constructor(world: World, config: NavigatorConfig = {}) {
    if (!(world instanceof World)) refuse("world", "a World", world);
    super(
      getPointer((out) => c.navigatorCreate(world.address, putConfig(config), out)),
      c.navigatorDestroy,
    );
  }

  /** Sets the velocity of every body that has an order. Call it once before each step, with the step's `dt`. */
  steer(dt: number): void {
    c.navigatorSteer(this.address, dt);
  }

  /** Sends bodies to a goal. `speed` must be above 0, and may be an array with one for each body. */
  send(ids: Ids, goal: Goal | PointGoal, speed: number | ArrayLike<number>): void {
    scoped(() => {
      const [bodies, count] = putIds(ids);
      if (typeof speed === "object") {
        const speeds = matching(count, putNumbers(speed, 1, "speeds"), "speeds");
        c.navigatorSendEach(this.address, bodies, count, putGoal(goal), speeds);
      } else {
        c.navigatorSend(this.address, bodies, count, putGoal(goal), speed);
      }
    });
  }

  /** Makes each body keep to a velocity, as far as walls and other bodies allow. */
  walk(ids: Ids, velocities: Points): void {
    scoped(() => {
      const [bodies, count] = putIds(ids);
      c.navigatorWalk(this.address, bodies, count, matching(count, putPoints(velocities, "velocities"), "velocities"));
    });
  }

  /** Makes bodies stand still. They still make room for others to pass. */
  stop(ids: Ids): void {
    scoped(() => c.navigatorStop(this.address, ...putIds(ids)));
  }

  /** Stops steering these bodies, which keep their velocities. */
  release(ids: Ids): void {
    scoped(() => c.navigatorRelease(this.address, ...putIds(ids)));
  }

  /** Sets who gives way: a body makes room for those of a higher priority. It is from 0, the default, to 255. */
  setPriority(ids: Ids, priority: number): void {
    scoped(() => c.navigatorSetPriority(this.address, ...putIds(ids), priority));
  }

  /**
   * Makes routes avoid ground such as mud. Crossing the static bodies and terrain of `layer` then costs `cost` times
   * the distance, from 1 to 1,000.
   */
  setCost(layer: number, cost: number): void {
    c.navigatorSetCost(this.address, layer, cost);
  }

  /** The cost of a layer, which is 1 until it is set. */
  cost(layer: number): number {
    return get(real, (out) => c.navigatorCost(this.address, layer, out));
  }

  /** The state of each body's order, as of the last `steer`. The ids may be stale. */
  statuses(ids: Ids): NavigationStatus[] {
    return scoped(() => {
      const [bodies, count] = putIds(ids);
      const out = allocate(count * c.navigationStatus.size);
      c.navigatorStatuses(this.address, bodies, count, out);
      return objectsOf(c.navigationStatus)(out, count);
    });
  }

  /** The state of a body's order, as of the last `steer`. The id may be stale. */
  status(id: BodyId): NavigationStatus {
    return this.statuses([id])[0];
  }

  hasArrived(id: BodyId): boolean {
    return this.status(id) === "arrived";
  }

  /** Finds the route that a circle of `radius` on `layer` would take round the walls. It ignores crowds. */
  findPath(from: Vec2, goal: Goal | PointGoal, radius: number, layer = 0): Path {
    return scoped(() => {
      const target = putGoal(goal);
      const reaches = allocate(bool.size);
      const points = getList(c.vec2.size, objectsOf(c.vec2), (...list) =>
        c.navigatorFindPath(this.address, from?.x, from?.y, target, radius, layer, reaches, ...list),
      );
      return { points, reaches: bool.read(reaches) };
    });
  }

  /**
   * The settings and orders as bytes. Restore a navigator together with its world, and both continue bit for bit as the
   * originals would.
   */
  snapshot(): Uint8Array<ArrayBuffer> {
    return getList(1, readBytes, (...list) => c.navigatorSnapshot(this.address, ...list));
  }

  /** Replaces the settings and orders by those in a snapshot. */
  restore(snapshot: Uint8Array | ArrayBuffer): void {
    scoped(() => c.navigatorRestore(this.address, ...putBytes(snapshot, "snapshot")));
  }

  /** Saves the same state as a snapshot, but in the engine's memory. Dispose of the save when you no longer need it. */
  save(): NavigatorSave {
    const address = getPointer((out) => c.navigatorSaveCreate(this.address, out));
    return new NavigatorSave(address, c.navigatorSaveDestroy);
  }

  /** Returns to a save, which can be used many times. */
  rollback(save: NavigatorSave): void {
    if (!(save instanceof NavigatorSave)) refuse("save", "a NavigatorSave", save);
    c.navigatorRollback(this.address, save.address);
  }
}
