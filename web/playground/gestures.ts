// The mouse and fingers. One pointer goes to the scene, or pans if the scene does not want it. Two pinch.

import type { Vec2 } from "jostle";
import type { Camera } from "./camera.js";
import type { Scene } from "./scene.js";

/** How far from a body a press may be, and how far a tap may slip, in pixels. */
const REACH = 16;
const ZOOM_PER_WHEEL_PIXEL = 0.0015;

const distance = (a: Vec2, b: Vec2): number => Math.hypot(a.x - b.x, a.y - b.y);
const middle = (a: Vec2, b: Vec2): Vec2 => ({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });

export class Gestures {
  readonly #element: HTMLElement;
  readonly #camera: Camera;
  readonly #scene: () => Scene | undefined;
  readonly #pointers = new Map<number, Vec2>();
  #isHeldByScene = false;
  /** Where the press began, for as long as it may still be a tap. */
  #tap: Vec2 | undefined;

  constructor(element: HTMLElement, camera: Camera, scene: () => Scene | undefined) {
    this.#element = element;
    this.#camera = camera;
    this.#scene = scene;
    element.addEventListener("pointerdown", (event) => this.#press(event));
    element.addEventListener("pointermove", (event) => this.#move(event));
    element.addEventListener("pointerup", (event) => this.#release(event));
    element.addEventListener("pointercancel", (event) => this.#release(event));
    element.addEventListener("contextmenu", (event) => event.preventDefault());
    element.addEventListener("wheel", (event) => this.#turnWheel(event), { passive: false });
  }

  #pixelOf(event: MouseEvent): Vec2 {
    const { left, top } = this.#element.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  }

  #letGo(): void {
    if (this.#isHeldByScene) this.#scene()?.release?.();
    this.#isHeldByScene = false;
    this.#tap = undefined;
  }

  #press(event: PointerEvent): void {
    const pixel = this.#pixelOf(event);
    this.#element.setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, pixel);
    this.#letGo();
    if (this.#pointers.size > 1 || event.button !== 0) return;
    this.#isHeldByScene = this.#scene()?.grab?.(this.#camera.toWorld(pixel), REACH / this.#camera.scale) ?? false;
    if (!this.#isHeldByScene) this.#tap = pixel;
  }

  #move(event: PointerEvent): void {
    const pixel = this.#pixelOf(event);
    const last = this.#pointers.get(event.pointerId);
    if (last) this.#pointers.set(event.pointerId, pixel);
    if (this.#tap && distance(this.#tap, pixel) > REACH) this.#tap = undefined;
    const other = [...this.#pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (!last || this.#isHeldByScene) {
      this.#scene()?.point?.(this.#camera.toWorld(pixel));
    } else if (other) {
      const factor = Math.max(1, distance(pixel, other)) / Math.max(1, distance(last, other));
      this.#camera.move(middle(last, other), middle(pixel, other), factor);
    } else if (!this.#tap) {
      this.#camera.move(last, pixel);
    }
  }

  #release(event: PointerEvent): void {
    this.#pointers.delete(event.pointerId);
    if (this.#tap && event.type === "pointerup") this.#scene()?.tap?.(this.#camera.toWorld(this.#tap));
    this.#letGo();
  }

  #turnWheel(event: WheelEvent): void {
    event.preventDefault();
    const pixel = this.#pixelOf(event);
    this.#camera.move(pixel, pixel, Math.exp(-event.deltaY * ZOOM_PER_WHEEL_PIXEL));
  }
}
