// How values are checked, and converted between JavaScript and the engine's memory. abi.ts is built from these.
// WebAssembly would silently turn a wrong argument into 0, so each one is checked here first.

import { JostleError, memory, type Raw } from "./engine.js";
import type { Cell, Columns, Layers, Rule } from "./types.js";

export interface Codec<In, Out = In> {
  readonly size: number;
  read(address: number): Out;
  /** `name` is for the message, if the value is refused. */
  write(address: number, value: In, name: string): void;
  /** Reads one field of `count` structs into an array. */
  column(address: number, stride: number, count: number): unknown;
}

/** A value that can be an argument or a result, too. */
export interface Scalar<In, Out = In> extends Codec<In, Out> {
  encode(value: In, name: string): Raw;
  decode(raw: Raw): Out;
}

export interface Struct<In, Out = In> extends Codec<In, Out> {
  readonly name: string;
  columns(address: number, count: number): Columns<Out>;
}

export type Input<C> = C extends Codec<infer In, unknown> ? In : never;
export type Output<C> = C extends Codec<never, infer Out> ? Out : never;

const LAYER_COUNT = 32;
const MAX_UINT32 = 2 ** 32 - 1;

function describe(value: unknown): string {
  if (typeof value === "string") return `"${value}"`;
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value !== "object" || value === null) return String(value);
  return Array.isArray(value) ? "an array" : `an instance of ${value.constructor?.name ?? "Object"}`;
}

export function refuse(name: string, wanted: string, value: unknown): never {
  throw new JostleError(`${name} must be ${wanted}, not ${describe(value)}`);
}

export function checkObject(value: unknown, name: string): void {
  if (typeof value !== "object" || value === null || Array.isArray(value)) refuse(name, "an object", value);
}

/** A misspelt option would otherwise do nothing. */
export function checkKeys(value: object, known: readonly string[], name: string): void {
  checkObject(value, name);
  for (const key of Object.keys(value)) {
    if (!known.includes(key)) throw new JostleError(`${name} has no "${key}"; it has ${known.join(", ")}`);
  }
}

function checkInteger(value: number, name: string, least: number, most: number): number {
  if (!Number.isInteger(value) || value < least || value > most) {
    refuse(name, `a whole number from ${least} to ${most}`, value);
  }
  return value;
}

function numberColumn(read: (address: number) => number): Codec<unknown>["column"] {
  return (address, stride, count) => {
    const out = new Float64Array(count);
    for (let i = 0; i < count; i++) out[i] = read(address + i * stride);
    return out;
  };
}

/** A scalar that is stored in 32 bits. */
function word<In, Out>(encode: (value: In, name: string) => number, decode: (raw: number) => Out): Scalar<In, Out> {
  const read = (address: number): Out => decode(memory.getInt32(address, true));
  return {
    size: 4,
    encode,
    decode: (raw) => decode(Number(raw)),
    read,
    write: (address, value, name) => memory.setInt32(address, encode(value, name), true),
    column: (address, stride, count) => Array.from({ length: count }, (_, i) => read(address + i * stride)),
  };
}

function integer(least: number, most: number, decode: (raw: number) => number): Scalar<number> {
  const codec = word((value: number, name) => checkInteger(value, name, least, most), decode);
  return { ...codec, column: numberColumn(codec.read) };
}

export const int32 = integer(-(2 ** 31), 2 ** 31 - 1, (raw) => raw);
export const uint32 = integer(0, MAX_UINT32, (raw) => raw >>> 0);
export const pointer = uint32;

export const real: Scalar<number> = {
  size: 8,
  encode: (value, name) => (typeof value === "number" ? value : refuse(name, "a number", value)),
  decode: Number,
  read: (address) => memory.getFloat64(address, true),
  write: (address, value, name) => memory.setFloat64(address, Number(real.encode(value, name)), true),
  column: numberColumn((address) => memory.getFloat64(address, true)),
};

export const bool: Scalar<boolean> = {
  size: 1,
  encode: (value, name) => (typeof value === "boolean" ? Number(value) : refuse(name, "true or false", value)),
  decode: (raw) => raw !== 0,
  read: (address) => memory.getUint8(address) !== 0,
  write: (address, value, name) => memory.setUint8(address, Number(bool.encode(value, name))),
  column: (address, stride, count) => new Uint8Array(count).map((_, i) => memory.getUint8(address + i * stride)),
};

const readUint64 = (address: number): number =>
  memory.getUint32(address, true) + memory.getUint32(address + 4, true) * 2 ** 32;

/** Tags and counts, which are numbers so that they can index arrays. */
export const uint64: Scalar<number> = {
  size: 8,
  encode: (value, name) => BigInt(checkInteger(value, name, 0, Number.MAX_SAFE_INTEGER)),
  decode: (raw) => Number(BigInt.asUintN(64, BigInt(raw))),
  read: readUint64,
  write: (address, value, name) => memory.setBigUint64(address, BigInt(uint64.encode(value, name)), true),
  column: numberColumn(readUint64),
};

/** Ids and hashes, which need all of their 64 bits. */
export const id: Scalar<bigint> = {
  size: 8,
  encode: (value, name) =>
    typeof value === "bigint" && BigInt.asUintN(64, value) === value
      ? value
      : refuse(name, "an id, which is a bigint", value),
  decode: (raw) => BigInt.asUintN(64, BigInt(raw)),
  read: (address) => memory.getBigUint64(address, true),
  write: (address, value, name) => memory.setBigUint64(address, BigInt(id.encode(value, name)), true),
  column: (address, stride, count) => {
    const out = new BigUint64Array(count);
    for (let i = 0; i < count; i++) out[i] = memory.getBigUint64(address + i * stride, true);
    return out;
  },
};

export const layers = word<Layers, Layers>(
  (value, name) => {
    if (value === "all") return MAX_UINT32;
    if (!Array.isArray(value)) refuse(name, 'an array of layers or "all"', value);
    return value.reduce((bits, layer) => bits | (1 << checkInteger(layer, "a layer", 0, LAYER_COUNT - 1)), 0);
  },
  (bits) => Array.from({ length: LAYER_COUNT }, (_, layer) => layer).filter((layer) => (bits >>> layer) & 1),
);

const RULE_BITS: {
  solid: typeof import("./abi.js").JOSTLE_SOLID;
  report: typeof import("./abi.js").JOSTLE_REPORT;
  stay: typeof import("./abi.js").JOSTLE_REPORT_STAY;
} = { solid: 1, report: 2, stay: 4 };
const RULE_PARTS = ["solid", "report", "stay"] as const;

export const rule = word<Partial<Rule>, Rule>(
  (value, name) => {
    checkKeys(value, RULE_PARTS, name);
    const isOn = (part: keyof Rule): Raw => bool.encode(value[part] ?? true, `${name}.${part}`);
    return RULE_PARTS.reduce((bits, part) => (isOn(part) ? bits | RULE_BITS[part] : bits), 0);
  },
  (bits) => ({
    solid: (bits & RULE_BITS.solid) !== 0,
    report: (bits & RULE_BITS.report) !== 0,
    stay: (bits & RULE_BITS.stay) !== 0,
  }),
);

export function enumeration<const Word extends string | null>(pairs: readonly [Word, number][]): Scalar<Word> {
  const numbers = new Map(pairs);
  const words = new Map(pairs.map(([text, number]) => [number, text]));
  const wanted = `one of ${pairs.map(([text]) => describe(text)).join(", ")}`;
  return word<Word, Word>(
    (value, name) => numbers.get(value) ?? refuse(name, wanted, value),
    (raw) => words.get(raw) as Word,
  );
}

/** A field that is null unless its `has_` flag is set, which lies `distance` bytes after it. */
export function flagged<In, Out>(codec: Codec<In, Out>, distance: number): Codec<In | null, Out | null> {
  return {
    ...codec,
    read: (address) => (bool.read(address + distance) ? codec.read(address) : null),
    write: (address, value, name) => {
      bool.write(address + distance, value !== null, name);
      if (value !== null) codec.write(address, value, name);
    },
  };
}

export function cellOrNull(cell: Codec<Cell>): Codec<Cell, Cell | null> {
  return { ...cell, read: (address) => (int32.read(address) < 0 ? null : cell.read(address)) };
}

type Fields = Record<string, readonly [offset: number, codec: Codec<never, unknown>]>;
type Inputs<F extends Fields> = { [Key in keyof F]?: Input<F[Key][1]> | undefined };
type Outputs<F extends Fields> = { [Key in keyof F]: Output<F[Key][1]> };

/** The structs that may be given in part, with the defaults that they have in C++. */
const DEFAULTS: Record<string, Record<string, unknown> | undefined> = {
  pose: { position: { x: 0, y: 0 }, angle: 0 },
  material: { restitution: 0, friction: 0, rollingResistance: 0, surfaceSpeed: 0 },
  spring: { frequency: 1, dampingRatio: 0, rest: 0 },
  strength: { force: Infinity, torque: Infinity },
};

/** A struct whose fields are all written. Other properties are allowed if all are required, as in a vector. */
export function struct<F extends Fields>(name: string, size: number, fields: F): Struct<Inputs<F>, Outputs<F>> {
  const keys = Object.keys(fields);
  const list = Object.entries(fields).map(([key, [offset, codec]]) => ({ key, offset, codec }));
  const defaults = DEFAULTS[name];
  return {
    name,
    size,
    read(address) {
      const value: Record<string, unknown> = {};
      for (const { key, offset, codec } of list) value[key] = codec.read(address + offset);
      return value as Outputs<F>;
    },
    write(address, value, title) {
      if (defaults) checkKeys(value, keys, title);
      else checkObject(value, title);
      for (const { key, offset, codec } of list) {
        codec.write(address + offset, (value[key] ?? defaults?.[key]) as never, `${title}.${key}`);
      }
    },
    // A struct inside another is a pair of numbers, and its column has them in turns.
    column(address, stride, count) {
      const out = new Float64Array(count * list.length);
      list.forEach(({ offset, codec }, place) => {
        const values = codec.column(address + offset, stride, count) as Float64Array;
        for (let i = 0; i < count; i++) out[i * list.length + place] = values[i];
      });
      return out;
    },
    columns(address, count) {
      const columns = list.map(({ key, offset, codec }) => [key, codec.column(address + offset, size, count)]);
      return Object.fromEntries(columns);
    },
  };
}

/** A struct that the engine has filled with its defaults. Only the fields that are given are written. */
export function options<F extends Fields>(name: string, size: number, fields: F): Struct<Inputs<F>, Outputs<F>> {
  const keys = Object.keys(fields);
  return {
    ...struct(name, size, fields),
    write(address, value, title) {
      checkKeys(value, keys, title);
      for (const [key, given] of Object.entries(value)) {
        const [offset, codec] = fields[key];
        if (given !== undefined) codec.write(address + offset, given as never, key);
      }
    },
  };
}
