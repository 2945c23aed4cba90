// Draws all the bodies of one shape in one call of WebGL. Each is a quad, whose pixels measure their distance
// from the shape, so edges are smooth at any zoom. The walls are on a canvas below, which seldom changes.

import type { Camera } from "./camera.js";
import type { Color } from "./colors.js";
import type { Piece } from "./pieces.js";

/** Many bodies of one shape. */
export interface Sprites {
  readonly pieces: readonly Piece[];
  /** x, y, x, y and so on. */
  readonly positions: Float32Array;
  /** With these, a circle gets a mark that shows how it turns. */
  readonly angles?: Float32Array;
  readonly colors: Uint32Array | readonly Color[];
}

const MAX_CORNERS = 8;
/** Phones have three pixels to a CSS pixel, which costs twice as much as two and looks the same. */
const MAX_PIXEL_RATIO = 2;
const WALL_COLOR = "#26304a";

const VERTEX_SHADER = `#version 300 es
layout(location = 0) in vec2 position;
layout(location = 1) in float angle;
layout(location = 2) in vec4 color;
uniform vec4 bounds, camera;
out vec2 local;
flat out vec3 fill;

void main() {
  local = mix(bounds.xy, bounds.zw, vec2(gl_VertexID & 1, gl_VertexID >> 1));
  fill = color.rgb;
  float c = cos(angle), s = sin(angle);
  gl_Position = vec4((position - camera.xy + mat2(c, s, -s, c) * local) * camera.zw, 0, 1);
}`;

const FRAGMENT_SHADER = `#version 300 es
precision highp float;
uniform vec2 corners[${MAX_CORNERS}];
uniform int count;
uniform float radius, pixel, rim, marked;
in vec2 local;
flat in vec3 fill;
out vec4 result;

float distanceToCore() {
  if (count == 1) return length(local - corners[0]);
  float nearest = 1e9, sides = 0.;
  for (int i = 0; i < count; i++) {
    vec2 edge = corners[i + 1 == count ? 0 : i + 1] - corners[i], to = local - corners[i];
    nearest = min(nearest, length(to - edge * clamp(dot(to, edge) / dot(edge, edge), 0., 1.)));
    sides += sign(edge.x * to.y - edge.y * to.x);
  }
  return abs(sides) == float(count) ? -nearest : nearest;
}

void main() {
  float depth = (radius - distanceToCore()) / pixel;
  float mark = marked * clamp((.2 * radius - length(local - vec2(.52 * radius, 0))) / pixel + .5, 0., 1.);
  float shade = max(mark, clamp(rim - depth + .5, 0., 1.) * min(rim, 1.));
  result = vec4(fill * (1. - .42 * shade), 1) * clamp(depth + .5, 0., 1.);
}`;

function link(gl: WebGL2RenderingContext): WebGLProgram {
  const program = gl.createProgram();
  for (const [type, source] of [
    [gl.VERTEX_SHADER, VERTEX_SHADER],
    [gl.FRAGMENT_SHADER, FRAGMENT_SHADER],
  ] as const) {
    const shader = gl.createShader(type) as WebGLShader;
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(`${gl.getProgramInfoLog(program)}`);
  return program;
}

export class Renderer {
  readonly #camera: Camera;
  readonly #gl: WebGL2RenderingContext;
  readonly #backdrop: CanvasRenderingContext2D;
  readonly #uniforms = new Map<string, WebGLUniformLocation | null>();
  #buffers: WebGLBuffer[] = [];
  #ratio = 1;
  #drawnWalls: Path2D | undefined;
  #drawnView = "";

  constructor(walls: HTMLCanvasElement, bodies: HTMLCanvasElement, camera: Camera) {
    const gl = bodies.getContext("webgl2", { antialias: false, depth: false });
    const backdrop = walls.getContext("2d");
    if (!gl || !backdrop) throw new Error("this browser has no WebGL 2");
    this.#camera = camera;
    this.#gl = gl;
    this.#backdrop = backdrop;
    this.#prepare();
    // A phone takes the context away while the page is hidden, and gives it back only if asked to.
    bodies.addEventListener("webglcontextlost", (event) => event.preventDefault());
    bodies.addEventListener("webglcontextrestored", () => this.#prepare());
  }

  draw(walls: Path2D, batches: readonly Sprites[]): void {
    this.#resize();
    this.#drawWalls(walls);
    const gl = this.#gl;
    const { center, scale, width, height } = this.#camera;
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.clear(gl.COLOR_BUFFER_BIT);
    gl.uniform4f(this.#uniform("camera"), center.x, center.y, (2 * scale) / width, (-2 * scale) / height);
    for (const { pieces, positions, angles, colors } of batches) {
      this.#upload(0, positions, 2);
      this.#upload(1, angles, 1);
      this.#upload(2, colors instanceof Uint32Array ? colors : Uint32Array.from(colors), 4);
      for (const piece of pieces) this.#drawPiece(piece, positions.length / 2, angles !== undefined);
    }
  }

  #prepare(): void {
    const gl = this.#gl;
    const program = link(gl);
    gl.useProgram(program);
    for (const name of ["bounds", "camera", "corners", "count", "radius", "pixel", "rim", "marked"]) {
      this.#uniforms.set(name, gl.getUniformLocation(program, name));
    }
    this.#buffers = [gl.createBuffer(), gl.createBuffer(), gl.createBuffer()];
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  }

  #uniform(name: string): WebGLUniformLocation | null {
    return this.#uniforms.get(name) ?? null;
  }

  #resize(): void {
    this.#ratio = Math.min(devicePixelRatio, MAX_PIXEL_RATIO);
    const width = Math.round(this.#camera.width * this.#ratio);
    const height = Math.round(this.#camera.height * this.#ratio);
    for (const canvas of [this.#gl.canvas, this.#backdrop.canvas]) {
      if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    }
  }

  #drawWalls(walls: Path2D): void {
    const context = this.#backdrop;
    const { width, height } = context.canvas;
    const { center } = this.#camera;
    const scale = this.#camera.scale * this.#ratio;
    const view = [width, height, scale, center.x, center.y].join();
    if (walls === this.#drawnWalls && view === this.#drawnView) return;
    this.#drawnWalls = walls;
    this.#drawnView = view;
    context.resetTransform();
    context.clearRect(0, 0, width, height);
    context.setTransform(scale, 0, 0, scale, width / 2 - center.x * scale, height / 2 - center.y * scale);
    context.fillStyle = WALL_COLOR;
    context.fill(walls);
  }

  #upload(attribute: number, values: Float32Array | Uint32Array | undefined, width: number): void {
    const gl = this.#gl;
    if (!values) {
      gl.disableVertexAttribArray(attribute);
      return;
    }
    const isColor = values instanceof Uint32Array;
    gl.bindBuffer(gl.ARRAY_BUFFER, this.#buffers[attribute]);
    gl.bufferData(gl.ARRAY_BUFFER, values, gl.STREAM_DRAW);
    gl.enableVertexAttribArray(attribute);
    gl.vertexAttribPointer(attribute, width, isColor ? gl.UNSIGNED_BYTE : gl.FLOAT, isColor, 0, 0);
    gl.vertexAttribDivisor(attribute, 1);
  }

  #drawPiece({ corners, radius }: Piece, count: number, turns: boolean): void {
    const gl = this.#gl;
    const pixel = 1 / (this.#camera.scale * this.#ratio);
    const isCircle = corners.length === 1;
    // A circle is never drawn so small that it would flicker.
    const drawnRadius = isCircle ? Math.max(radius, 0.9 * pixel) : radius;
    const margin = drawnRadius + pixel / 2;
    const [xs, ys] = [corners.map(({ x }) => x), corners.map(({ y }) => y)];
    const [left, top, right, bottom] = [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
    const pixelsAcross = (Math.min(right - left, bottom - top) + 2 * radius) / pixel;
    gl.uniform4f(this.#uniform("bounds"), left - margin, top - margin, right + margin, bottom + margin);
    gl.uniform2fv(
      this.#uniform("corners"),
      corners.flatMap(({ x, y }) => [x, y]),
    );
    gl.uniform1i(this.#uniform("count"), corners.length);
    gl.uniform1f(this.#uniform("radius"), drawnRadius);
    gl.uniform1f(this.#uniform("pixel"), pixel);
    // The dark rim fades out on small bodies, which it would cover.
    gl.uniform1f(this.#uniform("rim"), Math.min(1.5 * this.#ratio, Math.max(0, (pixelsAcross - 3) / 8)));
    gl.uniform1f(this.#uniform("marked"), Number(isCircle && turns));
    gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, count);
  }
}
