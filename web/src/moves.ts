// A character's move, whose filter the engine calls back.

import * as c from "./abi.js";
import { checkObject, refuse } from "./codecs.js";
import { callbacks, engine, JostleError } from "./engine.js";
import { allocate, objectsOf, putOptions, scoped } from "./scratch.js";
import type { BodyId, MoveOptions, MoveResult, Vec2 } from "./types.js";

/** A move cannot be repeated to get the rest of its hits, so there is room for far more than are likely. */
const MAX_HITS = 1024;

/** A filter may preview a move with a filter. If that never ended, the engine's stack would overflow into its data. */
const MAX_NESTED_FILTERS = 16;
/** The engine refuses this answer, and gives up the move before it has changed anything. */
const NO_RESPONSE = -1;

let nestedFilters = 0;

/** Runs `work` with `filter` as the engine's callback. An exception must not unwind through the engine. */
function withFilter(filter: NonNullable<MoveOptions["filter"]>, work: () => void): void {
  if (typeof filter !== "function") refuse("filter", "a function", filter);
  if (nestedFilters === MAX_NESTED_FILTERS) {
    throw new JostleError(`filters may be nested at most ${MAX_NESTED_FILTERS} deep`);
  }
  const outer = callbacks.moveFilter;
  const thrown: unknown[] = [];
  callbacks.moveFilter = (hit) => {
    try {
      return Number(c.moveResponse.encode(filter(c.moveHit.read(hit)), "a filter's result"));
    } catch (error) {
      thrown.push(error);
      return NO_RESPONSE;
    }
  };
  nestedFilters++;
  try {
    work();
  } catch (refusal) {
    throw thrown.length > 0 ? thrown[0] : refusal;
  } finally {
    nestedFilters--;
    callbacks.moveFilter = outer;
  }
}

export function move(
  call: typeof c.bodyMoveAndSlide,
  world: number,
  id: BodyId,
  by: Vec2,
  options: MoveOptions,
): MoveResult {
  checkObject(options, "options");
  return scoped(() => {
    const filter = options.filter ? Number(engine().jostle_web_move_filter()) : 0;
    const settings = putOptions(c.moveOptions, c.moveOptionsInit, { ...options, filter });
    const out = allocate(c.moveResult.size);
    const hits = allocate(MAX_HITS * c.moveHit.size);
    const work = (): void => {
      call(world, id, by?.x, by?.y, settings, out, c.moveResult.size, hits, c.moveHit.size, MAX_HITS);
    };
    if (options.filter) withFilter(options.filter, work);
    else work();
    const { hitCount, ...result } = c.moveResult.read(out);
    return { ...result, hits: objectsOf(c.moveHit)(hits, hitCount) };
  });
}
