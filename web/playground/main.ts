// The page: its controls, and the loop that steps and draws the chosen scene.

import { init } from "jostle";
import { Camera } from "./camera.js";
import { Gestures } from "./gestures.js";
import { Renderer } from "./renderer.js";
import { formatCount, type Scene, type SceneEntry } from "./scene.js";
import { SCENES } from "./scenes/index.js";

const STEP_MS = 1000 / 60;
/** A step may come this early, so that a 60 Hz screen gets one in every frame in spite of jitter. */
const STEP_SLACK_MS = 3;
const REPORT_MS = 400;
const SLIDER_RANGE = 100;
/** A screen narrower than this is taken for a phone's, and starts with fewer bodies. */
const PHONE_PIXELS = 640;
const PHONE_SHARE = 0.4;
const FOLLOW_SHARE = 0.08;

const element = <Kind extends HTMLElement>(id: string): Kind => document.getElementById(id) as Kind;
const slider = element<HTMLInputElement>("slider");
const stage = element("stage");
const camera = new Camera();

let entry: SceneEntry = SCENES[0];
let scene: Scene | undefined;
let isPaused = false;
let nextStepAt = 0;
let totals = { since: 0, frames: 0, steps: 0, stepMs: 0, steerMs: 0 };

const resetTotals = (): void => {
  totals = { since: performance.now(), frames: 0, steps: 0, stepMs: 0, steerMs: 0 };
};

function showError(error: unknown): void {
  console.error(error);
  element("message").textContent = `The playground has stopped: ${error instanceof Error ? error.message : error}`;
  scene?.dispose();
  scene = undefined;
}

/** The slider is logarithmic, and its counts have two significant digits. */
function chosenCount(): number {
  if (!entry.counts) return 0;
  const [least, , most] = entry.counts;
  return Number((least * (most / least) ** (slider.valueAsNumber / SLIDER_RANGE)).toPrecision(2));
}

function setPaused(paused: boolean): void {
  isPaused = paused;
  element("pause").textContent = paused ? "Run" : "Pause";
}

function restart(): void {
  scene?.dispose();
  scene = undefined;
  element("message").textContent = "";
  scene = entry.create(chosenCount(), camera.width / camera.height);
  camera.show(scene.view);
  element("count").textContent = formatCount(chosenCount() || scene.world.size());
  element("status").textContent = scene.status();
  setPaused(false);
  resetTotals();
}

const linkOf = ({ name }: SceneEntry): string => `#${name.toLowerCase()}`;

function openLinkedScene(): void {
  entry = SCENES.find((candidate) => linkOf(candidate) === location.hash) ?? SCENES[0];
  for (const link of element("scenes").querySelectorAll("a")) {
    link.ariaCurrent = link.hash === linkOf(entry) ? "page" : null;
    if (link.ariaCurrent) link.scrollIntoView({ inline: "center", block: "nearest" });
  }
  element("hint").textContent = entry.hint;
  element("hint").classList.remove("is-read");
  slider.disabled = !entry.counts;
  if (entry.counts) {
    const [least, usual, most] = entry.counts;
    const count = Math.min(screen.width, screen.height) < PHONE_PIXELS ? usual * PHONE_SHARE : usual;
    slider.valueAsNumber = (SLIDER_RANGE * Math.log(count / least)) / Math.log(most / least);
  }
  restart();
}

function step(running: Scene): void {
  const start = performance.now();
  running.steer();
  const steered = performance.now();
  running.world.step(running.dt);
  totals.steerMs += steered - start;
  totals.stepMs += performance.now() - steered;
  totals.steps++;
  const focus = running.focus?.();
  if (focus) {
    const { x, y } = camera.center;
    camera.center = { x: x + (focus.x - x) * FOLLOW_SHARE, y: y + (focus.y - y) * FOLLOW_SHARE };
  }
}

function report(running: Scene): void {
  const elapsed = performance.now() - totals.since;
  if (elapsed < REPORT_MS) return;
  if (totals.steps > 0) {
    element("step-time").textContent = `${(totals.stepMs / totals.steps).toFixed(2)} ms`;
    element("steer-time").textContent = `${(totals.steerMs / totals.steps).toFixed(2)} ms`;
  }
  element("frame-rate").textContent = `${Math.round((1000 * totals.frames) / elapsed)} / s`;
  element("status").textContent = running.status();
  resetTotals();
}

/** A frame takes at most one step. So a slow machine shows slow motion, and still answers the pointer. */
function frame(renderer: Renderer, now: number): void {
  requestAnimationFrame((next) => frame(renderer, next));
  if (!scene) return;
  if (!isPaused && now >= nextStepAt - STEP_SLACK_MS) {
    nextStepAt = Math.max(nextStepAt + STEP_MS, now);
    step(scene);
  }
  renderer.draw(scene.walls, scene.sprites());
  totals.frames++;
  report(scene);
}

function measureStage(): void {
  camera.width = Math.max(1, stage.clientWidth);
  camera.height = Math.max(1, stage.clientHeight);
}

function connectControls(): void {
  for (const each of SCENES) {
    element("scenes").append(Object.assign(document.createElement("a"), { href: linkOf(each), text: each.name }));
  }
  addEventListener("hashchange", openLinkedScene);
  slider.addEventListener("input", () => {
    element("count").textContent = formatCount(chosenCount());
  });
  slider.addEventListener("change", restart);
  element("restart").addEventListener("click", restart);
  element("pause").addEventListener("click", () => setPaused(!isPaused));
  stage.addEventListener("pointerdown", () => element("hint").classList.add("is-read"));
  new Gestures(stage, camera, () => scene);
  new ResizeObserver(measureStage).observe(stage);
}

addEventListener("error", (event) => showError(event.error ?? event.message));
try {
  const renderer = new Renderer(element("walls"), element("bodies"), camera);
  await init();
  connectControls();
  measureStage();
  openLinkedScene();
  frame(renderer, performance.now());
} catch (error) {
  showError(error);
}
