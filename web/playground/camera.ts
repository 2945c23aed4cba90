import type { Aabb, Vec2 } from "jostle";

const MIN_ZOOM = 0.5;
const MAX_ZOOM = 60;

/** Maps the world to the screen's CSS pixels. */
export class Camera {
  width = 1;
  height = 1;
  center: Vec2 = { x: 0, y: 0 };
  #size: Vec2 = { x: 1, y: 1 };
  #zoom = 1;

  /** Pixels in a unit of the world. */
  get scale(): number {
    return this.#zoom * Math.min(this.width / this.#size.x, this.height / this.#size.y);
  }

  show({ min, max }: Aabb): void {
    this.center = { x: (min.x + max.x) / 2, y: (min.y + max.y) / 2 };
    this.#size = { x: max.x - min.x, y: max.y - min.y };
    this.#zoom = 1;
  }

  toWorld(pixel: Vec2): Vec2 {
    return {
      x: this.center.x + (pixel.x - this.width / 2) / this.scale,
      y: this.center.y + (pixel.y - this.height / 2) / this.scale,
    };
  }

  /** Zooms by `factor`, and brings what was under the pixel `from` to the pixel `to`. */
  move(from: Vec2, to: Vec2, factor = 1): void {
    const held = this.toWorld(from);
    this.#zoom = Math.min(MAX_ZOOM, Math.max(MIN_ZOOM, this.#zoom * factor));
    const now = this.toWorld(to);
    this.center = { x: this.center.x + held.x - now.x, y: this.center.y + held.y - now.y };
  }
}
