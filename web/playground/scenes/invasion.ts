// The zombie invasion, on the package's public interface alone. It follows the model in docs/invasion.md, in
// metres and seconds. Each agent's tag is its place in the arrays here.

import { type Aabb, circle, Navigator, TERRAIN_LAYER, type Vec2, World } from "jostle";
import { AMBER, color } from "../colors.js";
import { piecesOf } from "../pieces.js";
import type { Sprites } from "../renderer.js";
import { area, between, formatCount, pick, type Scene, type SceneEntry } from "../scene.js";
import { City } from "./city.js";

// These are the states of an agent, and its layer too.
const HUMAN = 0;
const ZOMBIE = 1;
const BITTEN = 2;
const DESTROYED = 3;
const COLORS = [color(0xaab8dd), color(0x4dff88), AMBER, color(0xb03a50)];

const BODY = circle(0.35);
const PIECES = piecesOf(BODY);
const HUMANS = { walk: 0.8, run: 2.2, sight: 5 };
const ZOMBIES = { walk: 2, run: 3, sight: 12 };
const BITE_RATE = 3;
const KILL_RATE = 0.3;
const MAX_ACCELERATION = 8;
const TILES_PER_AGENT = 7;
const OUTBREAK_SIZE = 12;

// These times are in steps.
const REACTION_TIME = 10;
const ROUTE_INTERVAL = 40;
const INCUBATION = 20;
/** Zombies with nobody in sight are led to the nearest of this many of the living. */
const SCENTS = 400;
const NOBODY = -1;

class Invasion implements Scene {
  readonly world: World;
  readonly view: Aabb;
  readonly walls: Path2D;
  readonly dt = 0.05;
  readonly #navigator: Navigator;
  readonly #ids: BigUint64Array;
  readonly #states: Uint8Array;
  /** Whom each agent runs from or at. */
  readonly #seen: Int32Array;
  readonly #isLed: Uint8Array;
  readonly #headings: Float64Array;
  readonly #colors: Uint32Array;
  readonly #positions: Float64Array;
  readonly #incubating: { agent: number; turnsAt: number }[] = [];
  #scents: Vec2[] = [];
  #steps = 0;

  constructor(count: number, aspect: number) {
    const columns = Math.round(Math.sqrt(count * TILES_PER_AGENT * aspect));
    const rows = Math.round(columns / aspect);
    const city = new City(columns, rows);
    this.view = area(0, 0, columns, rows);
    this.walls = city.buildings;
    this.world = new World({ bounds: this.view });
    for (const layer of [HUMAN, ZOMBIE, BITTEN]) this.world.setRules(layer, "all", { report: false });
    this.world.setRule(HUMAN, ZOMBIE, { report: true });
    this.world.addTiles({ columns, rows, solid: city.solid });
    this.#positions = city.places(count);
    this.#ids = this.world.addMany(this.#positions, { shape: BODY, layer: HUMAN });
    for (const [agent, id] of this.#ids.entries()) this.world.setTag(id, agent);
    this.#navigator = new Navigator(this.world, { maxAcceleration: MAX_ACCELERATION });
    const size = this.#ids.length;
    this.#states = new Uint8Array(size);
    this.#seen = new Int32Array(size).fill(NOBODY);
    this.#isLed = new Uint8Array(size);
    this.#headings = Float64Array.from({ length: size }, () => between(0, 2 * Math.PI));
    this.#colors = new Uint32Array(size).fill(COLORS[HUMAN]);
    this.tap({ x: columns / 2, y: rows / 2 });
  }

  steer(): void {
    this.#fight();
    this.world.positions(this.#ids, this.#positions);
    if (this.#steps % ROUTE_INTERVAL === 0) this.#renewScents();
    this.#lookForZombies();
    this.#lookForHumans();
    this.#navigator.steer(this.dt);
    this.#run();
    this.#steps++;
  }

  tap(point: Vec2): void {
    for (const { tag } of this.world.nearest(point, { layers: [HUMAN], count: OUTBREAK_SIZE })) {
      this.#become(tag, ZOMBIE);
    }
  }

  sprites(): Sprites[] {
    const positions = this.world.positions(this.#ids, new Float32Array(this.#positions.length));
    return [{ pieces: PIECES, positions, colors: this.#colors }];
  }

  status(): string {
    const counts = [0, 0, 0, 0];
    for (const state of this.#states) counts[state]++;
    const [humans, zombies, destroyed] = [counts[HUMAN] + counts[BITTEN], counts[ZOMBIE], counts[DESTROYED]].map(
      formatCount,
    );
    return `${humans} humans · ${zombies} zombies · ${destroyed} destroyed`;
  }

  dispose(): void {
    this.#navigator.dispose();
    this.world.dispose();
  }

  #become(agent: number, state: number): void {
    const id = this.#ids[agent];
    this.#states[agent] = state;
    this.#colors[agent] = COLORS[state];
    this.#seen[agent] = NOBODY;
    this.world.setLayer(id, state);
    if (state === BITTEN) this.#incubating.push({ agent, turnsAt: this.#steps + INCUBATION });
    if (state === DESTROYED) {
      this.#release([agent]);
      this.world.setType(id, "none");
    }
  }

  #fight(): void {
    const { srcTag, dstTag, phase } = this.world.eventColumns([HUMAN, ZOMBIE]);
    for (let i = 0; i < phase.length; i++) {
      const [human, zombie] = [srcTag[i], dstTag[i]];
      if (phase[i] === "end" || this.#states[human] !== HUMAN || this.#states[zombie] !== ZOMBIE) continue;
      const chance = Math.random() / this.dt;
      if (chance < BITE_RATE) this.#become(human, BITTEN);
      else if (chance < BITE_RATE + KILL_RATE) this.#become(zombie, DESTROYED);
    }
    while (this.#incubating[0]?.turnsAt <= this.#steps) {
      this.#become(this.#incubating[0].agent, ZOMBIE);
      this.#incubating.shift();
    }
  }

  /** The agents from `first` on, at every `stride`, whom `accepts`. */
  #agents(accepts: (agent: number) => boolean, first = 0, stride = 1): number[] {
    const agents: number[] = [];
    for (let agent = first; agent < this.#ids.length; agent += stride) if (accepts(agent)) agents.push(agent);
    return agents;
  }

  #idsOf(agents: readonly number[]): BigUint64Array {
    const ids = new BigUint64Array(agents.length);
    for (let i = 0; i < agents.length; i++) ids[i] = this.#ids[agents[i]];
    return ids;
  }

  #release(zombies: readonly number[]): void {
    for (const zombie of zombies) this.#isLed[zombie] = 0;
    this.#navigator.release(this.#idsOf(zombies));
  }

  #lead(zombies: readonly number[]): void {
    if (this.#scents.length === 0) {
      this.#release(zombies);
    } else if (zombies.length > 0) {
      for (const zombie of zombies) this.#isLed[zombie] = 1;
      this.#navigator.send(this.#idsOf(zombies), { points: this.#scents }, ZOMBIES.walk);
    }
  }

  #renewScents(): void {
    const humans = this.#agents((agent) => this.#states[agent] === HUMAN);
    const chosen = humans.length > SCENTS ? Array.from({ length: SCENTS }, () => pick(humans)) : humans;
    this.#scents = chosen.map((agent) => ({ x: this.#positions[2 * agent], y: this.#positions[2 * agent + 1] }));
    this.#lead(this.#agents((agent) => this.#states[agent] === ZOMBIE && this.#seen[agent] === NOBODY));
  }

  /** Agents take turns to look. Returns those who did. */
  #look(states: readonly number[], layer: number, sight: number): number[] {
    const isOnSide = (agent: number): boolean => states.includes(this.#states[agent]);
    const agents = this.#agents(isOnSide, this.#steps % REACTION_TIME, REACTION_TIME);
    const ids = this.#idsOf(agents);
    const [eyes, velocities] = [this.world.positions(ids), this.world.velocities(ids)];
    const found = this.world.nearestBatch(eyes, { layers: [layer], maxDistance: sight, blockers: [TERRAIN_LAYER] });
    agents.forEach((agent, i) => {
      this.#seen[agent] = found.body[i] ? found.tag[i] : NOBODY;
      // One who has been slowed, as by a wall, turns sharply.
      const isBlocked = Math.hypot(velocities[2 * i], velocities[2 * i + 1]) < 0.95 * HUMANS.walk;
      this.#headings[agent] += isBlocked ? between(2, 4.3) : between(-0.4, 0.4);
    });
    return agents;
  }

  #lookForZombies(): void {
    this.#look([HUMAN, BITTEN], ZOMBIE, HUMANS.sight);
  }

  #lookForHumans(): void {
    const zombies = this.#look([ZOMBIE], HUMAN, ZOMBIES.sight);
    this.#release(zombies.filter((agent) => this.#seen[agent] !== NOBODY && this.#isLed[agent]));
    this.#lead(zombies.filter((agent) => this.#seen[agent] === NOBODY && !this.#isLed[agent]));
  }

  /** Steers all whom the navigator does not lead: at or away from whom they see, or else along their heading. */
  #run(): void {
    const [states, seen, positions] = [this.#states, this.#seen, this.#positions];
    const agents = this.#agents((agent) => states[agent] !== DESTROYED && !this.#isLed[agent]);
    const desired = new Float64Array(2 * agents.length);
    for (let i = 0; i < agents.length; i++) {
      const agent = agents[i];
      const other = seen[agent];
      let speed = HUMANS.walk;
      if (other !== NOBODY) {
        const isZombie = states[agent] === ZOMBIE;
        const towards = Math.atan2(
          positions[2 * other + 1] - positions[2 * agent + 1],
          positions[2 * other] - positions[2 * agent],
        );
        this.#headings[agent] = isZombie ? towards : towards + Math.PI;
        speed = isZombie ? ZOMBIES.run : HUMANS.run;
      }
      desired[2 * i] = speed * Math.cos(this.#headings[agent]);
      desired[2 * i + 1] = speed * Math.sin(this.#headings[agent]);
    }
    this.world.steer(this.#idsOf(agents), desired, MAX_ACCELERATION, this.dt);
  }
}

export const invasion: SceneEntry = {
  name: "Invasion",
  hint: "Tap to start another outbreak. Pinch or scroll to zoom.",
  counts: [500, 8000, 50_000],
  create: (count, aspect) => new Invasion(count, aspect),
};
