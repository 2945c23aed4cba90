// The WebAssembly module: its loading, its memory and its errors.

import type { JOSTLE_BAD_INPUT, JOSTLE_OK, JOSTLE_OUT_OF_MEMORY, JOSTLE_TOO_SMALL } from "./abi.js";

/**
 * Why a call failed. `"badInput"` means a stale id, or a value that has the wrong type, is not finite or is past a
 * limit.
 */
export type ErrorCode = "badInput" | "outOfMemory" | "failed";

/** What Jostle throws. The message is the engine's, and the call has changed nothing. */
export class JostleError extends Error {
  override readonly name = "JostleError";
  readonly code: ErrorCode;

  constructor(message: string, code: ErrorCode = "badInput") {
    super(message);
    this.code = code;
  }
}

/** Where `init` finds jostle.wasm: a URL or a path, its bytes, a response from `fetch`, or the compiled module. */
export type WasmSource = string | URL | ArrayBuffer | ArrayBufferView | Response | WebAssembly.Module;

/** @internal */
export type Raw = number | bigint;

interface Exports {
  readonly memory: WebAssembly.Memory;
  _initialize(): void;
  malloc(bytes: number): number;
  free(address: number): void;
  readonly [name: `jostle_${string}`]: (...values: Raw[]) => Raw;
}

let instance: Exports | undefined;
let loading: Promise<void> | undefined;

/** @internal It is replaced whenever the memory grows, so never keep it across a call of the engine. */
export let memory: DataView = new DataView(new ArrayBuffer(0));

/** @internal What the engine calls for each hit of a move that has a filter. */
export const callbacks = { moveFilter: (_hit: number): number => 0 };

/** @internal */
export function engine(): Exports {
  if (!instance) throw new JostleError("Jostle is not loaded yet: await init() first", "failed");
  return instance;
}

/** @internal */
export function readText(address: Raw): string {
  const bytes = new Uint8Array(memory.buffer, Number(address));
  return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
}

// abi.ts imports this file, so only the types of its constants can be used here. They still must agree.
const OK: typeof JOSTLE_OK = 0;
const BAD_INPUT: typeof JOSTLE_BAD_INPUT = 1;
const TOO_SMALL: typeof JOSTLE_TOO_SMALL = 2;
const OUT_OF_MEMORY: typeof JOSTLE_OUT_OF_MEMORY = 3;

/** @internal Throws if a call has failed. Returns false if it only lacked room for its list. */
export function check(status: Raw): boolean {
  if (status === OK || status === TOO_SMALL) return status === OK;
  const message = readText(engine().jostle_last_error());
  if (status === BAD_INPUT) throw new JostleError(message);
  throw new JostleError(message, status === OUT_OF_MEMORY ? "outOfMemory" : "failed");
}

function viewMemory(): void {
  memory = new DataView(engine().memory.buffer);
}

/** The engine uses no files, clock or environment, but the C library names some system calls all the same. */
function importsOf(module: WebAssembly.Module): WebAssembly.Imports {
  const imports: WebAssembly.Imports = {
    env: { emscripten_notify_memory_growth: viewMemory },
    jostle: { move_filter: (hit: number) => callbacks.moveFilter(hit) },
    wasi_snapshot_preview1: {
      environ_sizes_get: (count: number, size: number) => {
        memory.setUint32(count, 0, true);
        memory.setUint32(size, 0, true);
        return 0;
      },
      environ_get: () => 0,
    },
  };
  for (const { module: group, name } of WebAssembly.Module.imports(module)) {
    imports[group] ??= {};
    imports[group][name] ??= () => {
      throw new JostleError(`the engine has stopped, with a call of ${name}`, "failed");
    };
  }
  return imports;
}

async function download(address: string | URL): Promise<Response | ArrayBufferView> {
  const hasAddressBar = typeof location !== "undefined";
  const isFile = String(address).startsWith("file:") || !String(address).includes("://");
  if (hasAddressBar || !isFile) return fetch(address);
  // Node cannot fetch a file. The name is in a variable so that bundlers leave it alone.
  const name = "node:fs/promises";
  const files: { readFile(path: string | URL): Promise<Uint8Array> } = await import(
    /* webpackIgnore: true */ /* @vite-ignore */ name
  );
  return files.readFile(String(address).startsWith("file:") ? new URL(address) : address);
}

async function compile(source: WasmSource): Promise<WebAssembly.Module> {
  if (typeof source === "string" || source instanceof URL) return compile(await download(source));
  if (source instanceof ArrayBuffer || ArrayBuffer.isView(source)) {
    return WebAssembly.compile(source as BufferSource);
  }
  if (!(source instanceof Response)) return source;
  if (!source.ok) throw new Error(`${source.url} gave the status ${source.status}`);
  return WebAssembly.compile(await source.arrayBuffer());
}

async function load(source: WasmSource | PromiseLike<WasmSource>): Promise<void> {
  const module = await compile(await source);
  const { exports } = await WebAssembly.instantiate(module, importsOf(module));
  if (!("jostle_version" in exports)) throw new Error("it is another module");
  instance = exports as unknown as Exports;
  viewMemory();
  instance._initialize();
}

/**
 * Loads the engine. Await it once, before anything else; later calls do nothing.
 * By default it takes the jostle.wasm that lies beside this file.
 */
export function init(source?: WasmSource | PromiseLike<WasmSource>): Promise<void> {
  loading ??= load(source ?? new URL("jostle.wasm", import.meta.url)).catch((cause: unknown) => {
    loading = undefined;
    const reason = cause instanceof Error ? cause.message : String(cause);
    throw Object.assign(new JostleError(`jostle.wasm could not be loaded: ${reason}`, "failed"), { cause });
  });
  return loading;
}
