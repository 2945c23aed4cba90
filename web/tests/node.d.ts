// The parts of Node that the tests and the benchmark use. Node's own types come only from the npm registry,
// which the project does not otherwise need.

declare module "node:test" {
  export function test(name: string, body: () => void | Promise<void>): void;
}

declare module "node:assert/strict" {
  type Expected = RegExp | object;
  export function ok(value: unknown, message?: string): asserts value;
  export function equal<Value>(actual: Value, expected: NoInfer<Value>, message?: string): void;
  export function notEqual<Value>(actual: Value, expected: NoInfer<Value>): void;
  export function deepEqual(actual: unknown, expected: unknown, message?: string): void;
  export function throws(body: () => unknown, expected: Expected): void;
  export function rejects(promise: Promise<unknown>, expected: Expected): Promise<void>;
}

declare module "node:fs" {
  export function readFileSync(path: string | URL): Uint8Array<ArrayBuffer>;
  export function mkdtempSync(prefix: string): string;
  export function rmSync(path: string, options: { recursive: boolean }): void;
}

declare module "node:os" {
  export function tmpdir(): string;
}

declare module "node:child_process" {
  export function execFileSync(program: string, args: string[], options: { encoding: "utf8" }): string;
}

declare module "node:process" {
  export const argv: string[];
}
