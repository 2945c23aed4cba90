#include "world/step/kinematics.hpp"
#include "world/step/notes.hpp"
#include "world/step/phases.hpp"
#include "world/terrain/way_out.hpp"

#include <algorithm>

namespace jostle::detail {
namespace {

bool near_a_change(const Terrain& terrain, Vec2 position, double clear_radius) {
  const Aabb known_clear = expanded({position, position}, clear_radius + coordinate_noise(position));
  return std::any_of(terrain.changes().begin(), terrain.changes().end(),
                     [&](const Aabb& change) { return touches(change, known_clear); });
}

/// The events give the overlap that was there before the body was lifted out.
void note_lift(const WorldState& world, const Mover& mover, const Motion& freed, Vec2 lift, WallSet& walls,
               Buffer<Note>& notes) {
  for (const Wall& wall : walls.gather(mover, freed.position, {}, tolerance(mover.width, freed.position))) {
    const double depth = -dot(lift, wall.normal) - wall.gap;
    if (depth <= 0 || !reports(world, *mover.traits, wall)) continue;
    notes.push_back(
        wall_note(world, *mover.traits, wall, freed.position, {},
                  {.depth = depth,
                   .approach_speed = dot(mean_velocity(world, *mover.traits, freed.velocity), wall.normal)}));
  }
}

void unbury_chunk(WorldState& world, Chunk& chunk, WallSet& walls) {
  chunk.notes.clear();
  for (std::uint32_t slot = chunk.slots.begin; slot < chunk.slots.end; ++slot) {
    const Traits& body = world.bodies.moving.traits[slot];
    Motion& motion = world.bodies.moving.motions[slot];
    float& clearance = world.bodies.moving.clearances[slot];
    if (!body.is(flag::kPlaced) &&
        !near_a_change(world.terrain, motion.position, body.radius + std::max(0.0F, clearance)))
      continue;
    clearance = 0;
    if (body.is(flag::kUnpushed | flag::kRemoved)) continue;
    const Mover mover = solid_mover(world, body);
    const Vec2 lift = way_out(world.terrain, world.bodies, walls, mover, motion.position) - motion.position;
    if (lift == Vec2{}) continue;
    motion.position = world.torus.folded(within_limits(motion.position + lift));
    note_lift(world, mover, motion, lift, walls, chunk.notes);
  }
}

}  // namespace

void unbury(WorldState& world) {
  cut_chunks(world, world.bodies.moving.size());
  world.step.notes.clear();
  if (!world.has_placed_bodies && world.terrain.changes().empty()) return;
  for_each_chunk(world, [&](Chunk& chunk, Worker& worker) { unbury_chunk(world, chunk, worker.walls); });
  for (const Chunk& chunk : world.step.chunks()) world.step.notes.append(chunk.notes);
  world.terrain.forget_changes();
  world.has_placed_bodies = false;
}

}  // namespace jostle::detail
