import type { Aabb, Vec2, World } from "jostle";
import type { Sprites } from "./renderer.js";

/** A world that is ready to run, with what it takes to draw it and to play with it. */
export interface Scene {
  readonly world: World;
  /** What to look at first. */
  readonly view: Aabb;
  readonly walls: Path2D;
  /** The time that passes in a step. There are 60 steps a second. */
  readonly dt: number;
  /** All that the game does between two steps. */
  steer(): void;
  sprites(): Sprites[];
  status(): string;
  dispose(): void;
  /** Where the camera should be, if it follows something. */
  focus?(): Vec2 | undefined;
  /** A press. The scene returns true to hold the pointer, which otherwise pans. */
  grab?(point: Vec2, reach: number): boolean;
  /** The pointer has moved, while it hovers or is held. */
  point?(point: Vec2): void;
  release?(): void;
  tap?(point: Vec2): void;
}

export interface SceneEntry {
  readonly name: string;
  readonly hint: string;
  /** The range of the slider, and where it starts. A scene of a fixed size has none. */
  readonly counts?: readonly [least: number, usual: number, most: number];
  /** `aspect` is the screen's width over its height. */
  create(count: number, aspect: number): Scene;
}

export const formatCount = (count: number): string => count.toLocaleString("en");

export const between = (least: number, most: number): number => least + Math.random() * (most - least);

export function pick<Item>(items: readonly Item[]): Item {
  return items[Math.floor(Math.random() * items.length)];
}

export const area = (left: number, top: number, right: number, bottom: number): Aabb => ({
  min: { x: left, y: top },
  max: { x: right, y: bottom },
});
