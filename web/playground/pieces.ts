import type { Shape, Vec2 } from "jostle";

/** All points within `radius` of a convex polygon, a segment or a point. Every shape is a few of these. */
export interface Piece {
  readonly corners: readonly Vec2[];
  readonly radius: number;
}

export function turned({ x, y }: Vec2, angle: number, offset: Vec2 = { x: 0, y: 0 }): Vec2 {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return { x: offset.x + x * cos - y * sin, y: offset.y + x * sin + y * cos };
}

export function piecesOf(shape: Shape): Piece[] {
  switch (shape.kind) {
    case "circle":
      return [{ corners: [{ x: 0, y: 0 }], radius: shape.radius }];
    case "capsule":
      return [{ corners: [shape.a, shape.b], radius: shape.radius }];
    case "box": {
      const [x, y] = [shape.width / 2, shape.height / 2];
      return [
        {
          corners: [
            { x, y },
            { x: -x, y },
            { x: -x, y: -y },
            { x, y: -y },
          ],
          radius: 0,
        },
      ];
    }
    case "polygon":
      return [{ corners: shape.points as readonly Vec2[], radius: 0 }];
    case "compound":
      return shape.parts.flatMap(({ shape: part, pose }) =>
        piecesOf(part).map(({ corners, radius }) => ({
          corners: corners.map((corner) => turned(corner, pose?.angle ?? 0, pose?.position)),
          radius,
        })),
      );
    default:
      throw new Error(`the playground cannot draw a shape of kind ${shape.kind}`);
  }
}

export function areaOf({ corners, radius }: Piece): number {
  let twiceInside = 0;
  let perimeter = 0;
  corners.forEach((a, i) => {
    const b = corners[(i + 1) % corners.length];
    twiceInside += a.x * b.y - a.y * b.x;
    perimeter += Math.hypot(b.x - a.x, b.y - a.y);
  });
  return Math.abs(twiceInside) / 2 + perimeter * radius + Math.PI * radius * radius;
}
