import { equal, ok, rejects, throws } from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { init, version, type WasmSource, World } from "jostle";

const wasm = new URL(import.meta.resolve("jostle/jostle.wasm"));
const readText = (path: string): string => new TextDecoder().decode(readFileSync(new URL(path, wasm)));

test("a load that fails says why, and can be tried again", async () => {
  throws(() => new World(), /await init\(\) first/);
  await rejects(init("absent.wasm"), /could not be loaded.*absent.wasm/);
  await rejects(init(new Uint8Array(9)), /could not be loaded/);
  await rejects(init(new Response("", { status: 404 })), /status 404/);
  await rejects(init(Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0)), /another module/);
  await init();
  const world = new World();
  world.add();
  await init();
  equal(world.size(), 1);
});

test("each kind of source loads", async () => {
  const bytes = readFileSync(wasm);
  const sources: (WasmSource | Promise<Response>)[] = [
    wasm,
    wasm.href,
    bytes,
    new WebAssembly.Module(bytes),
    Promise.resolve(new Response(bytes)),
  ];
  for (const [i, source] of sources.entries()) {
    // The query makes Node load the loader afresh.
    const loader = await import(new URL(`engine.js?${i}`, wasm).href);
    await loader.init(source);
    ok(loader.engine().jostle_version() > 0);
  }
});

test("the package has the engine's version, its README and its licences", async () => {
  await init();
  equal(JSON.parse(readText("../package.json")).version, version());
  ok(readText("../README.md").includes("await init()"));
  for (const name of ["LICENSE", "licenses/highway/LICENSE", "licenses/musl.txt", "licenses/libcxx.txt"]) {
    ok(/licen[sc]e/i.test(readText(`../${name}`)), name);
  }
});
