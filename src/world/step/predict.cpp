#include "world/step/kinematics.hpp"
#include "world/step/phases.hpp"

namespace jostle::detail {
namespace {

void lead_followers(WorldState& world) {
  BodyStore& bodies = world.bodies;
  for (const auto& [follower, tie] : world.followers.ties()) {
    if (!bodies.is_moving(follower)) continue;
    const Motion leader = bodies.motion(tie.leader);
    const bool moves = bodies.is_moving(tie.leader);
    bodies.motion(follower) = {
        world.torus.folded(within_limits(leader.position + tie.offset)),
        moves ? mean_velocity(world, bodies.traits(tie.leader), leader.velocity) : Vec2{}};
    bodies.moving.clearances[bodies.slot(follower)] = 0;
  }
}

void predict_chunk(WorldState& world, Chunk& chunk, Buffer<std::uint32_t>& others) {
  DiscList& discs = world.step.discs;
  others.clear();
  chunk.census =
      predict_usual_bodies(columns_of(world), chunk.slots, discs.centers.data(), discs.radii.data(), others);
  for (const std::uint32_t slot : others) {
    const Traits& body = world.bodies.moving.traits[slot];
    if (body.is(flag::kRemoved)) continue;
    const Motion& motion = world.bodies.moving.motions[slot];
    Vec2 ahead = mean_velocity(world, body, motion.velocity) * world.step.dt;
    double distance = length(ahead);
    if (is_fast(body, ahead)) {
      chunk.census.fast_groups |= GroupMask{1} << group_of(body);
      const double covered = std::min(distance, kLookAhead * body.radius);
      ahead *= covered / distance;
      distance = covered;
    }
    discs.centers[slot] = within_limits(motion.position + ahead * 0.5);
    discs.radii[slot] = body.radius * kPushMargin + (distance + coordinate_noise(discs.centers[slot])) * 0.5;
  }
}

}  // namespace

void predict(WorldState& world) {
  StepData& step = world.step;
  lead_followers(world);
  step.discs.centers.trade_memory(step.solver.bodies);
  step.discs.radii.trade_memory(step.solver.free_velocities);
  step.discs.centers.resize(world.bodies.moving.size());
  step.discs.radii.resize(world.bodies.moving.size());
  for_each_chunk(world, [&](Chunk& chunk, Worker& worker) { predict_chunk(world, chunk, worker.slots); });

  step.census = {};
  for (const Chunk& chunk : step.chunks()) {
    step.census.groups |= chunk.census.groups;
    step.census.flags |= chunk.census.flags;
    step.census.bouncing_groups |= chunk.census.bouncing_groups;
    step.census.rubs |= chunk.census.rubs;
    step.census.fast_groups |= chunk.census.fast_groups;
  }
}

}  // namespace jostle::detail
