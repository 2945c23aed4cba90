// A horde that follows the pointer round walls. It is sent once, to a body that the pointer then moves.

import { type Aabb, type BodyId, box, circle, Navigator, type Vec2, World } from "jostle";
import { AMBER, BLUE, blend, CORAL, color, GREEN, WHITE } from "../colors.js";
import { piecesOf } from "../pieces.js";
import type { Sprites } from "../renderer.js";
import { area, between, formatCount, type Scene, type SceneEntry } from "../scene.js";
import { addWall } from "./walls.js";

const RUNNERS = 0;
const LURE = 1;
const BODY = circle(0.5);
const PIECES = piecesOf(BODY);
const AREA_PER_BODY = 6.5;
const SPEED = 20;
/** The walls stand in a grid of about this many cells. */
const WALL_CELLS = 24;
/** From standing to running at full speed. */
const SHADES = Uint32Array.from({ length: 64 }, (_, i) => blend([color(0x5560e0), BLUE, GREEN, AMBER], i / 63));

class Horde implements Scene {
  readonly world: World;
  readonly view: Aabb;
  readonly walls = new Path2D();
  readonly dt = 1 / 60;
  readonly #navigator: Navigator;
  readonly #ids: BigUint64Array;
  readonly #lure: BodyId;
  readonly #positions: Float32Array;
  readonly #velocities: Float32Array;
  readonly #colors: Uint32Array;
  /** Until the pointer comes, the lure goes round by itself. */
  #tourTime: number | undefined = 0;

  constructor(count: number, aspect: number) {
    const width = Math.sqrt(count * AREA_PER_BODY * aspect);
    this.view = area(0, 0, width, width / aspect);
    this.world = new World({ bounds: this.view });
    this.world.setRules(RUNNERS, "all", { report: false });
    this.world.setRules(LURE, "all", { solid: false, report: false });
    this.#addWalls(aspect);
    this.#ids = this.world.addMany(this.#freePlaces(count), { shape: BODY, layer: RUNNERS });
    this.#lure = this.world.add({ type: "kinematic", layer: LURE, position: { x: width / 2, y: this.view.max.y / 2 } });
    // Without avoidance the horde presses on like a liquid, and costs far less to steer.
    this.#navigator = new Navigator(this.world, { avoid: false });
    const speeds = Array.from(this.#ids, () => SPEED * between(0.75, 1));
    this.#navigator.send(this.#ids, { bodies: this.#lure }, speeds);
    this.#positions = new Float32Array(2 * this.#ids.length);
    this.#velocities = new Float32Array(2 * this.#ids.length);
    this.#colors = new Uint32Array(this.#ids.length);
  }

  steer(): void {
    if (this.#tourTime !== undefined) {
      const { x: width, y: height } = this.view.max;
      this.#tourTime += this.dt;
      const angle = (this.#tourTime * 2.5 * SPEED) / Math.max(width, height);
      this.world.setPosition(this.#lure, {
        x: width * (0.5 + 0.4 * Math.sin(angle)),
        y: height * (0.5 + 0.4 * Math.cos(angle)),
      });
    }
    this.#navigator.steer(this.dt);
  }

  grab(point: Vec2): boolean {
    this.point(point);
    return true;
  }

  point({ x, y }: Vec2): void {
    const inside = (value: number, size: number): number => Math.min(size - 1, Math.max(1, value));
    this.#tourTime = undefined;
    this.world.setPosition(this.#lure, { x: inside(x, this.view.max.x), y: inside(y, this.view.max.y) });
  }

  sprites(): Sprites[] {
    const velocities = this.world.velocities(this.#ids, this.#velocities);
    for (let i = 0; i < this.#colors.length; i++) {
      const share = Math.sqrt(velocities[2 * i] ** 2 + velocities[2 * i + 1] ** 2) / SPEED;
      this.#colors[i] = SHADES[Math.min(SHADES.length - 1, Math.floor(share * SHADES.length))];
    }
    const lure = this.world.positions(this.#lure, new Float32Array(2));
    const radius = Math.max(this.view.max.x, this.view.max.y) / 110;
    return [
      { pieces: PIECES, positions: this.world.positions(this.#ids, this.#positions), colors: this.#colors },
      { pieces: piecesOf(circle(radius)), positions: lure, colors: [WHITE] },
      { pieces: piecesOf(circle(0.65 * radius)), positions: lure, colors: [CORAL] },
    ];
  }

  status(): string {
    return `${formatCount(this.world.stats().candidates)} close pairs in a step`;
  }

  dispose(): void {
    this.#navigator.dispose();
    this.world.dispose();
  }

  #addWalls(aspect: number): void {
    const columns = Math.max(2, Math.round(Math.sqrt(WALL_CELLS * aspect)));
    const rows = Math.max(2, Math.round(WALL_CELLS / columns));
    const [width, height] = [this.view.max.x / columns, this.view.max.y / rows];
    const size = Math.min(width, height);
    for (let row = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++) {
        const isBar = (row + column) % 2 === 0;
        const shape = isBar ? box(0.85 * size, 0.11 * size) : circle(size * between(0.1, 0.2));
        const position = { x: (column + 0.5) * width, y: (row + 0.5) * height };
        addWall(this.world, this.walls, shape, { position, angle: (Math.floor(between(0, 4)) * Math.PI) / 4 });
      }
    }
  }

  /** Random points of a lattice, clear of the walls. */
  #freePlaces(count: number): Vec2[] {
    const pitch = 1.5;
    const [columns, rows] = [this.view.max.x, this.view.max.y].map((size) => Math.floor(size / pitch));
    const taken = new Set<number>();
    const places: Vec2[] = [];
    while (places.length < count && taken.size < columns * rows) {
      const [column, row] = [Math.floor(between(0, columns)), Math.floor(between(0, rows))];
      if (taken.has(row * columns + column)) continue;
      taken.add(row * columns + column);
      const place = { x: (column + between(0.35, 0.65)) * pitch, y: (row + between(0.35, 0.65)) * pitch };
      if (this.world.queryPoint(place).length === 0) places.push(place);
    }
    return places;
  }
}

export const horde: SceneEntry = {
  name: "Horde",
  hint: "They follow your pointer or finger round the walls.",
  counts: [500, 10_000, 100_000],
  create: (count, aspect) => new Horde(count, aspect),
};
