// Times the benchmark's `horde` in the installed package, in turns with horde.cpp. Both go on from one
// snapshot, and must end with one hash. Usage: node horde.js NATIVE_PROGRAM [BODIES]

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { argv } from "node:process";
import { init, World } from "jostle";

const ROUNDS = 3;
/** These let the JavaScript engine optimise the module, and the restored world fill its caches. */
const UNTIMED_STEPS = 30;
const TIMED_STEPS = 60;
const DT = 1 / 60;

interface Run {
  milliseconds: number;
  hash: bigint;
}

/** The arithmetic of `workloads::steer`, operation for operation. */
function steer(world: World, ids: BigUint64Array, goals: Float64Array): void {
  const positions = world.positions(ids);
  const velocities = world.velocities(ids);
  for (let i = 0; i < goals.length; i += 2) {
    const [x, y] = [goals[i] - positions[i], goals[i + 1] - positions[i + 1]];
    const distance = Math.sqrt(x * x + y * y) || 1;
    const [changeX, changeY] = [(x / distance) * 3 - velocities[i], (y / distance) * 3 - velocities[i + 1]];
    const share = Math.min(1, (10 * DT) / Math.sqrt(changeX * changeX + changeY * changeY));
    velocities[i] += changeX * share;
    velocities[i + 1] += changeY * share;
  }
  world.setVelocities(ids, velocities);
}

function runNative(program: string, bodies: string, folder: string): Run {
  const output = execFileSync(program, [bodies, `${UNTIMED_STEPS}`, `${TIMED_STEPS}`, folder], { encoding: "utf8" });
  const [milliseconds, hash] = output.split(" ");
  return { milliseconds: Number(milliseconds), hash: BigInt(hash) };
}

function runHere(folder: string): Run {
  const world = new World();
  world.restore(readFileSync(`${folder}/world`));
  const goals = new Float64Array(new Uint8Array(readFileSync(`${folder}/goals`)).buffer);
  const ids = world.bodies();
  let total = 0;
  for (let step = -UNTIMED_STEPS; step < TIMED_STEPS; step++) {
    steer(world, ids, goals);
    const start = performance.now();
    world.step(DT);
    if (step >= 0) total += performance.now() - start;
  }
  const hash = world.hash();
  world.dispose();
  return { milliseconds: total / TIMED_STEPS, hash };
}

const [program, bodies = "100000"] = argv.slice(2);
const folder = mkdtempSync(`${tmpdir()}/jostle-`);
await init();
try {
  console.log(`horde, ${bodies} bodies, one thread. The mean of ${TIMED_STEPS} steps:`);
  for (let round = 0; round < ROUNDS; round++) {
    const native = runNative(program, bodies, folder);
    const here = runHere(folder);
    if (here.hash !== native.hash) throw new Error(`the hashes differ: ${native.hash} and ${here.hash}`);
    const figures = [native.milliseconds, here.milliseconds, here.milliseconds / native.milliseconds];
    const [nativeTime, time, ratio] = figures.map((figure) => figure.toFixed(2));
    console.log(`native ${nativeTime} ms, WebAssembly ${time} ms: ${ratio} times as long, with the same hash`);
  }
} finally {
  rmSync(folder, { recursive: true });
}
