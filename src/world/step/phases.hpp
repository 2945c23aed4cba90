#pragma once

#include "world/world_state.hpp"

// The phases of a step, in order. Each lives in the file of its name.

namespace jostle::detail {

/// Lifts out the bodies that writes have buried in walls.
void unbury(WorldState& world);
/// Draws a disc around the path that each body would take alone.
void predict(WorldState& world);
/// Indexes the discs, and orders the bodies by cell. The new order is not yet the store's.
void sort_bodies(WorldState& world);
/// Lists the pairs whose discs meet, then makes the new order the store's. Throws if they are too many.
void find_neighbors(WorldState& world);
/// Plays out, in time order, the impacts that bounce or are too fast for the solver.
void bounce(WorldState& world);
/// Turns the pairs and the walls near each body into the solver's contacts.
void prepare_contacts(WorldState& world);
/// Finds velocities that keep the bodies apart.
void solve(WorldState& world);
/// Moves the bodies as far as the walls allow.
void move(WorldState& world);
/// Finds what each bullet has passed through.
void sweep_bullets(WorldState& world);
/// Writes the events.
void report(WorldState& world);
/// Brings the bodies that left a wrapping world back in at the other side.
void wrap_around(WorldState& world);

/// Calls `task(chunk, worker)` for every chunk, in parallel.
template <class Task>
void for_each_chunk(WorldState& world, const Task& task) {
  parallel_for_workers(*world.executor, world.step.chunk_count, [&](std::size_t chunk, std::size_t worker) {
    task(world.step.all_chunks[chunk], world.step.workers[worker]);
  });
}

/// The second half of `sort_bodies`, for when the step can no longer fail.
void adopt_sorted_order(WorldState& world);

/// Cuts `slot_count` slots into chunks.
void cut_chunks(WorldState& world, std::size_t slot_count);

}  // namespace jostle::detail
