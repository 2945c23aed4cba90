import type { SceneEntry } from "../scene.js";
import { horde } from "./horde.js";
import { invasion } from "./invasion.js";
import { bridge, car, cart, net, ragdolls } from "./joints.js";
import { compounds, gravel, pyramid, rubble, smash, tower, tumbler } from "./piles.js";

export const SCENES: readonly SceneEntry[] = [
  invasion,
  horde,
  pyramid,
  tumbler,
  ragdolls,
  smash,
  rubble,
  gravel,
  compounds,
  net,
  tower,
  bridge,
  car,
  cart,
];
