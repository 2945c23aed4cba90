import { between } from "../scene.js";

/** Blocks are cut until both sides are at most this many tiles. */
const MAX_BLOCK = 30;
const LANE = 3;
const AVENUE = 6;
/** A cut across more tiles than this is an avenue. */
const AVENUE_LENGTH = 90;
const SQUARE_SHARE = 0.16;
const COURTYARD_SHARE = 0.3;
const WING = 4;

/** A random town of tiles, in which every street can be reached from every other. */
export class City {
  readonly columns: number;
  readonly rows: number;
  readonly solid: Uint8Array;
  readonly buildings = new Path2D();

  constructor(columns: number, rows: number) {
    this.columns = columns;
    this.rows = rows;
    this.solid = new Uint8Array(columns * rows);
    this.#divide(LANE, LANE, columns - 2 * LANE, rows - 2 * LANE);
  }

  /** The centres of `count` different street tiles, as x, y, x, y and so on. */
  places(count: number): Float64Array {
    const streets = Uint32Array.from(this.solid.keys()).filter((tile) => !this.solid[tile]);
    const places = new Float64Array(2 * Math.min(count, streets.length));
    for (let i = 0; 2 * i < places.length; i++) {
      const chosen = Math.floor(between(i, streets.length));
      places[2 * i] = (streets[chosen] % this.columns) + between(0.4, 0.6);
      places[2 * i + 1] = Math.floor(streets[chosen] / this.columns) + between(0.4, 0.6);
      streets[chosen] = streets[i];
    }
    return places;
  }

  #build(left: number, top: number, width: number, height: number): void {
    this.buildings.rect(left, top, width, height);
    for (let row = top; row < top + height; row++) {
      this.solid.fill(1, row * this.columns + left, row * this.columns + left + width);
    }
  }

  #divide(left: number, top: number, width: number, height: number): void {
    const length = Math.max(width, height);
    if (length <= MAX_BLOCK) {
      this.#fillBlock(left, top, width, height);
      return;
    }
    const street = Math.min(width, height) > AVENUE_LENGTH ? AVENUE : LANE;
    const cut = Math.round((length - street) * between(0.35, 0.65));
    if (width > height) {
      this.#divide(left, top, cut, height);
      this.#divide(left + cut + street, top, width - cut - street, height);
    } else {
      this.#divide(left, top, width, cut);
      this.#divide(left, top + cut + street, width, height - cut - street);
    }
  }

  #fillBlock(left: number, top: number, width: number, height: number): void {
    const chance = Math.random();
    if (chance < SQUARE_SHARE) return;
    if (chance > SQUARE_SHARE + COURTYARD_SHARE || Math.min(width, height) < 4 * WING) {
      this.#build(left, top, width, height);
      return;
    }
    // Four wings stand round a courtyard, with a gate at the top and another at the bottom.
    const half = Math.floor((width - LANE) / 2);
    for (const row of [top, top + height - WING]) {
      this.#build(left, row, half, WING);
      this.#build(left + width - half, row, half, WING);
    }
    this.#build(left, top, WING, height);
    this.#build(left + width - WING, top, WING, height);
  }
}
