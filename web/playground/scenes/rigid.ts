// What the rigid-body scenes share: bodies that are drawn by their shapes, and that the pointer can drag.

import {
  type Aabb,
  type BodyDef,
  type BodyId,
  box,
  type JointId,
  type Shape,
  type Vec2,
  World,
  type WorldConfig,
} from "jostle";
import type { Color } from "../colors.js";
import { areaOf, type Piece, piecesOf } from "../pieces.js";
import type { Sprites } from "../renderer.js";
import { formatCount, type Scene } from "../scene.js";
import { addWall } from "./walls.js";

const ROUGH = { friction: 0.6 };
const WALL_LAYER = 0;
const BODY_LAYER = 1;
/** A drag can give a body this acceleration, which is enough to lift those that are joined to it. */
const GRIP = 2000;
/** A tap's blast reaches this share of the view. */
const BLAST_SHARE = 0.12;

/** The bodies that have one `Shape` object. */
interface Group {
  readonly pieces: Piece[];
  readonly area: number;
  readonly ids: BodyId[];
  readonly colors: Color[];
  turns: boolean;
  packed?: { ids: BigUint64Array; colors: Uint32Array };
}

export class RigidScene implements Scene {
  readonly world: World;
  readonly view: Aabb;
  readonly walls = new Path2D();
  readonly dt = 1 / 60;
  steer: () => void = () => {};
  /** The body that the camera follows, if any. */
  star: BodyId | undefined;
  readonly #groups = new Map<Shape, Group>();
  #drag: JointId | undefined;

  constructor(view: Aabb, config: WorldConfig = {}) {
    this.view = view;
    this.world = new World({ gravity: { x: 0, y: 10 }, sleep: true, ...config });
    this.world.setRules(BODY_LAYER, "all", { report: false });
  }

  /** Adds a rough body of density 1, which rotates. Reuse `shape`, so that its bodies are drawn together. */
  add(shape: Shape, position: Vec2, color: Color, def: BodyDef = {}): BodyId {
    const group = this.#groupOf(shape);
    const usual = { shape, position, mass: group.area, material: ROUGH, rotates: true, layer: BODY_LAYER };
    const id = this.world.add({ ...usual, ...def });
    group.ids.push(id);
    group.colors.push(color);
    group.turns ||= def.rotates ?? true;
    return id;
  }

  addWall({ min, max }: Aabb, angle = 0): void {
    const position = { x: (min.x + max.x) / 2, y: (min.y + max.y) / 2 };
    addWall(this.world, this.walls, box(max.x - min.x, max.y - min.y), { position, angle }, ROUGH);
  }

  addGround(points: readonly Vec2[]): void {
    this.world.addOutline({ points, material: ROUGH, layer: WALL_LAYER });
    this.walls.moveTo(points[0].x, points[0].y);
    for (const { x, y } of points) this.walls.lineTo(x, y);
    this.walls.closePath();
  }

  grab(point: Vec2, reach: number): boolean {
    const [found] = this.world.nearest(point, { layers: [BODY_LAYER], maxDistance: reach });
    if (!found || this.world.type(found.body) !== "dynamic") return false;
    const anchor = found.distance > 0 ? this.world.centerOfMass(found.body) : point;
    const maxForce = GRIP * this.world.mass(found.body);
    this.#drag = this.world.addJoint({ kind: "target", body: found.body, anchor, target: point, maxForce });
    return true;
  }

  point(point: Vec2): void {
    if (this.#drag) this.world.setJointTarget(this.#drag, point);
  }

  release(): void {
    if (this.#drag) this.world.removeJoint(this.#drag);
    this.#drag = undefined;
  }

  tap(center: Vec2): void {
    const radius = BLAST_SHARE * (this.view.max.x - this.view.min.x);
    const [found] = this.world.nearest(center, { layers: [BODY_LAYER], maxDistance: radius });
    // This speed would throw a body about as far as the blast reaches, a few times over.
    if (found) this.world.applyBlast({ center, radius, impulse: 14 * Math.sqrt(radius) * this.world.mass(found.body) });
  }

  focus(): Vec2 | undefined {
    return this.star && !this.#drag ? this.world.position(this.star) : undefined;
  }

  sprites(): Sprites[] {
    return Array.from(this.#groups.values(), (group) => {
      group.packed ??= { ids: BigUint64Array.from(group.ids), colors: Uint32Array.from(group.colors) };
      const { ids, colors } = group.packed;
      const positions = this.world.positions(ids, new Float32Array(2 * ids.length));
      const angles = group.turns ? this.world.angles(ids, new Float32Array(ids.length)) : undefined;
      return { pieces: group.pieces, positions, angles, colors };
    });
  }

  status(): string {
    const joints = this.world.joints().length;
    return `${formatCount(joints)} ${joints === 1 ? "joint" : "joints"} · ${formatCount(this.world.stats().asleep)} asleep`;
  }

  dispose(): void {
    this.world.dispose();
  }

  #groupOf(shape: Shape): Group {
    let group = this.#groups.get(shape);
    if (!group) {
      const pieces = piecesOf(shape);
      group = {
        pieces,
        area: pieces.reduce((sum, piece) => sum + areaOf(piece), 0),
        ids: [],
        colors: [],
        turns: false,
      };
      this.#groups.set(shape, group);
    }
    group.packed = undefined;
    return group;
  }
}

export const DRAG_HINT = "Drag a body, or tap beside one for a blast.";

/** Takes the x and y of each point in turn. */
export const pointsOf = (...numbers: number[]): Vec2[] =>
  Array.from({ length: numbers.length / 2 }, (_, i) => ({ x: numbers[2 * i], y: numbers[2 * i + 1] }));
