// Room in the engine's memory for the arguments and results of one call. Everything is copied in and out, so
// no array that the caller holds is a view that growing the memory could detach.

import * as c from "./abi.js";
import { type Codec, id, pointer, refuse, type Struct, uint32 } from "./codecs.js";
import { engine, JostleError, memory } from "./engine.js";
import type { Floats, Ids, Points } from "./types.js";

const ARENA_BYTES = 256 * 1024;
const ALIGNMENT = 8;
const MAX_BYTES = 2 ** 31 - 1;
/** Most lists are shorter than this, and the others are asked for a second time. */
const USUAL_LENGTH = 256;

let arena = 0;
let used = 0;
const cleanups: (() => void)[] = [];

/** Runs `work`, and then frees all that it has allocated. Calls may nest. */
export function scoped<Result>(work: () => Result): Result {
  const usedBefore = used;
  const cleanupsBefore = cleanups.length;
  try {
    return work();
  } finally {
    used = usedBefore;
    while (cleanups.length > cleanupsBefore) cleanups.pop()?.();
  }
}

/** Runs `cleanup` at the end of the innermost `scoped`. */
export function defer(cleanup: () => void): void {
  cleanups.push(cleanup);
}

function malloc(bytes: number): number {
  const address = bytes <= MAX_BYTES ? engine().malloc(bytes) : 0;
  if (address === 0) throw new JostleError(`there is no memory for ${bytes} bytes`, "outOfMemory");
  return address;
}

export function allocate(bytes: number): number {
  if (used + bytes >= ARENA_BYTES) {
    const address = malloc(bytes);
    defer(() => engine().free(address));
    return address;
  }
  arena ||= malloc(ARENA_BYTES);
  const address = arena + used;
  used += Math.ceil(bytes / ALIGNMENT) * ALIGNMENT;
  return address;
}

// Arguments. These return an address, or an address and a count, and must be called inside `scoped`.

export type Span = readonly [address: number, count: number];

export function put<In>(codec: Codec<In, unknown>, value: NoInfer<In>, name: string): number {
  const address = allocate(codec.size);
  codec.write(address, value, name);
  return address;
}

export function putOrNull<In>(codec: Codec<In, unknown>, value: NoInfer<In> | null | undefined, name: string): number {
  return value === null || value === undefined ? 0 : put(codec, value, name);
}

/** Writes `value` over the defaults that `fill` gives. */
export function putOptions<In>(
  codec: Struct<In, unknown>,
  fill: (address: number, size: number) => void,
  value: NoInfer<In>,
): number {
  const address = allocate(codec.size);
  fill(address, codec.size);
  codec.write(address, value, codec.name);
  return address;
}

export function putEach<In>(codec: Codec<In, unknown>, values: readonly NoInfer<In>[], name: string): Span {
  if (!Array.isArray(values)) refuse(name, "an array", values);
  const address = allocate(codec.size * values.length);
  for (let i = 0; i < values.length; i++) codec.write(address + i * codec.size, values[i], name);
  return [address, values.length];
}

export function putIds(ids: Ids): Span {
  if (typeof ids === "bigint") return [put(id, ids, "id"), 1];
  if (Array.isArray(ids)) return putEach(id, ids, "each of the ids");
  if (!(ids instanceof BigUint64Array)) refuse("ids", "a BigUint64Array, an array of ids or one id", ids);
  const address = allocate(ids.byteLength);
  new BigUint64Array(memory.buffer, address, ids.length).set(ids);
  return [address, ids.length];
}

function checkNumbers(values: ArrayLike<unknown>, name: string): void {
  if (Array.isArray(values)) {
    const wrong = values.findIndex((value) => typeof value !== "number");
    if (wrong >= 0) refuse(`${name}[${wrong}]`, "a number", values[wrong]);
  } else if (!ArrayBuffer.isView(values) || !("length" in values) || typeof values[0] === "bigint") {
    refuse(name, "an array of numbers", values);
  }
}

/** Copies items of `width` numbers each. */
export function putNumbers(values: ArrayLike<number>, width: number, name: string): Span {
  checkNumbers(values, name);
  if (values.length % width !== 0) refuse(`the length of ${name}`, `a multiple of ${width}`, values.length);
  const address = allocate(values.length * Float64Array.BYTES_PER_ELEMENT);
  new Float64Array(memory.buffer, address, values.length).set(values);
  return [address, values.length / width];
}

export function putPoints(points: Points, name: string): Span {
  if (Array.isArray(points) && typeof points[0] === "object") return putEach(c.vec2, points, name);
  return putNumbers(points as ArrayLike<number>, 2, name);
}

/** The address of an array that must have an item for each of `count` others. */
export function matching(count: number, [address, length]: Span, name: string): number {
  if (length !== count) throw new JostleError(`there must be ${count} ${name}, one for each, not ${length}`);
  return address;
}

export function putBytes(bytes: ArrayLike<number> | ArrayBuffer, name: string): Span {
  const source = bytes instanceof ArrayBuffer ? new Uint8Array(bytes) : bytes;
  checkNumbers(source, name);
  const address = allocate(source.length);
  new Uint8Array(memory.buffer, address, source.length).set(source);
  return [address, source.length];
}

/** A map's tile numbers may pass 255, and must not wrap round to 0. */
export function putTiles(tiles: ArrayLike<number>): Span {
  checkNumbers(tiles, "solid");
  return putBytes(tiles instanceof Uint8Array ? tiles : Uint8Array.from(tiles, (tile) => Number(tile !== 0)), "solid");
}

// Results.

/** Reads the one value that `call` writes. */
export function get<Out>(codec: Codec<never, Out>, call: (out: number, size: number) => void): Out {
  return scoped(() => {
    const out = allocate(codec.size);
    call(out, codec.size);
    return codec.read(out);
  });
}

export const getPointer = (call: (out: number) => void): number => get(pointer, call);

/** Reads `count` items from memory. */
export type Reader<Result> = (address: number, count: number) => Result;

export function objectsOf<Out>(codec: Codec<never, Out>): Reader<Out[]> {
  return (address, count) => Array.from({ length: count }, (_, i) => codec.read(address + i * codec.size));
}

export const readIds: Reader<BigUint64Array> = (address, count) =>
  new BigUint64Array(memory.buffer, address, count).slice();

export const readBytes: Reader<Uint8Array<ArrayBuffer>> = (address, count) =>
  new Uint8Array(memory.buffer, address, count).slice();

/** Copies `count` numbers into `out`, or into a new array. */
export function readNumbers<Out extends Floats>(address: number, count: number, out?: Out): Out {
  const numbers = new Float64Array(memory.buffer, address, count);
  if (out === undefined) return numbers.slice() as Out;
  if (!(out instanceof Float64Array || out instanceof Float32Array)) {
    refuse("out", "a Float64Array or a Float32Array", out);
  }
  if (out.length < count) refuse("the length of out", `at least ${count}`, out.length);
  out.set(numbers);
  return out;
}

/** `call` returns false if its list did not fit. */
export function getList<Result>(
  itemSize: number,
  read: Reader<Result>,
  call: (out: number, capacity: number, count: number) => boolean,
  guess = USUAL_LENGTH,
): Result {
  return scoped(() => {
    const count = allocate(uint32.size);
    for (let capacity = guess; ; capacity = uint32.read(count)) {
      const out = allocate(itemSize * capacity);
      if (call(out, capacity, count)) return read(out, uint32.read(count));
    }
  });
}

export const getIds = (call: (out: number, capacity: number, count: number) => boolean): BigUint64Array =>
  getList(id.size, readIds, call);

/** A call that lists structs. It is given their size, their room and the place for their count. */
export type ListCall = (out: number, itemSize: number, capacity: number, count: number) => boolean;

export function getObjects<Out>(codec: Codec<never, Out>, call: ListCall): Out[] {
  return getList(codec.size, objectsOf(codec), (out, capacity, count) => call(out, codec.size, capacity, count));
}
