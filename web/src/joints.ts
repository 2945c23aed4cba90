// The C interface has one struct for all joints. Here each kind has only its own settings, as it has in C++.

import * as c from "./abi.js";
import { checkKeys, checkObject, type Output } from "./codecs.js";
import { putOptions } from "./scratch.js";
import type { JointDef } from "./types.js";

type Field = keyof Output<typeof c.jointDef>;

const COMMON = ["kind", "spring", "strength", "tag"];
const PAIR = [...COMMON, "a", "b", "collide"];
const DRIVEN = [...PAIR, "limits", "motor"];

const SETTINGS: Record<JointDef["kind"], readonly string[]> = {
  revolute: [...DRIVEN, "anchor", "angle"],
  distance: [...DRIVEN, "anchorA", "anchorB", "length"],
  prismatic: [...DRIVEN, "anchor", "axis", "travel"],
  wheel: [...DRIVEN, "anchor", "axis", "travel"],
  weld: [...PAIR, "anchor", "angle"],
  target: [...COMMON, "body", "anchor", "target", "maxForce"],
};

const NAMES_IN_C: Record<string, Field | undefined> = { anchorA: "anchor", body: "b" };

const fieldOf = (setting: string): Field => NAMES_IN_C[setting] ?? (setting as Field);

export function putJoint(def: JointDef): number {
  checkObject(def, "a joint");
  c.jointKind.encode(def.kind, "kind");
  checkKeys(def, SETTINGS[def.kind], `a ${def.kind} joint`);
  const fields = Object.fromEntries(Object.entries(def).map(([setting, value]) => [fieldOf(setting), value]));
  return putOptions(c.jointDef, (address, size) => c.jointDefInit(address, size, def.kind), fields);
}

export function jointFrom(fields: Output<typeof c.jointDef>): JointDef {
  const settings = SETTINGS[fields.kind].map((setting) => [setting, fields[fieldOf(setting)]]);
  return Object.fromEntries(settings);
}
