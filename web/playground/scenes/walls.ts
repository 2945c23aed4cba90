import type { Material, Pose, Shape, World } from "jostle";
import { piecesOf, turned } from "../pieces.js";

/** Adds a static circle or polygon to the world, and to the path that draws the walls. */
export function addWall(world: World, walls: Path2D, shape: Shape, pose: Pose, material: Partial<Material> = {}): void {
  world.add({ type: "static", shape, ...pose, material });
  for (const { corners, radius } of piecesOf(shape)) {
    const [first, ...rest] = corners.map((corner) => turned(corner, pose.angle, pose.position));
    walls.moveTo(first.x, first.y);
    if (radius > 0) walls.arc(first.x, first.y, radius, 0, 2 * Math.PI);
    for (const { x, y } of rest) walls.lineTo(x, y);
    walls.closePath();
  }
}
