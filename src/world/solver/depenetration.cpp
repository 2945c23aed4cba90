#include "world/solver/depenetration.hpp"

#include "world/terrain/way_out.hpp"

#include <algorithm>

namespace jostle::detail {
namespace {

bool is_near_a_change(const Terrain& terrain, Vec2 position, double clear_radius) {
  const Aabb known_clear = expanded({position, position}, clear_radius + coordinate_noise(position));
  return std::ranges::any_of(terrain.changes(),
                             [&](const Aabb& change) { return touches(change, known_clear); });
}

void report_lift(const ContactDescriber& describer, const Mover& mover, const Motion& freed, Vec2 lift,
                 WallSet& walls, TouchingPairs& touching) {
  const BodyTraits& body = *mover.traits;
  const Vec2 velocity = describer.context.mean_velocity(describer.filter.bodies, body, freed.velocity);
  for (const Wall& wall : walls.gather(mover, freed.position, {}, tolerance(mover.width, freed.position))) {
    const double depth = -dot(lift, wall.normal) - wall.gap;
    if (depth <= 0 || !describer.reports(body, wall)) continue;
    touching.push_back(describer.of_wall(body, wall, freed.position, {},
                                         {.depth = depth, .approach_speed = dot(velocity, wall.normal)}));
  }
}

void lift_chunk(const ContactDescriber& describer, Range slots, BodyStore& bodies, WallSet& walls,
                TouchingPairs& touching) {
  for (std::uint32_t slot = slots.begin; slot < slots.end; ++slot) {
    const BodyTraits& body = bodies.moving.traits[slot];
    Motion& motion = bodies.moving.motions[slot];
    float& clearance = bodies.moving.clearances[slot];
    // A body that has only been turned keeps its clearance.
    if ((!body.is(flag::kPlaced) || clearance > 0) &&
        !is_near_a_change(walls.terrain(), motion.position, body.radius + std::max(0.0F, clearance)))
      continue;
    clearance = 0;
    if (body.is(flag::kUnpushed | flag::kRemoved)) continue;
    const Mover mover = solid_mover(bodies, describer.filter.layers, body);
    const Vec2 lift = way_out(walls, mover, motion.position) - motion.position;
    if (lift == Vec2{}) continue;
    motion.position = describer.context.torus.folded(within_limits(motion.position + lift));
    report_lift(describer, mover, motion, lift, walls, touching);
  }
}

}  // namespace

const TouchingPairs& Depenetration::lift_out(const CollisionFilter& filter, const StepContext& context,
                                             BodyStore& bodies, Terrain& terrain) {
  touching_.clear();
  if (!bodies.has_placed_bodies && terrain.changes().empty()) return touching_;
  touching_by_chunk_.resize(chunk_count(bodies.moving.size()));
  walls_.resize(context.worker_count);
  for_each_chunk(context, bodies.moving.size(), [&](const Chunk& chunk) {
    touching_by_chunk_[chunk.index].clear();
    lift_chunk({filter, context}, chunk.slots, bodies, walls_[chunk.worker].bind(terrain),
               touching_by_chunk_[chunk.index]);
  });
  for (const TouchingPairs& part : touching_by_chunk_) touching_.append(part);
  terrain.forget_changes();
  bodies.has_placed_bodies = false;
  return touching_;
}

}  // namespace jostle::detail
