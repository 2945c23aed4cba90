#include "world/step/kinematics.hpp"
#include "world/step/phases.hpp"

namespace jostle::detail {
namespace {

/// Discs are this much wider than their bodies, to take in the neighbours that a push may bring into contact.
constexpr double kPushMargin = 1.03;

void lead_followers(WorldState& world) {
  BodyStore& bodies = world.bodies;
  for (const auto& [follower, tie] : world.followers.ties()) {
    if (!bodies.is_moving(follower)) continue;
    const Motion leader = bodies.motion(tie.leader);
    const bool moves = bodies.is_moving(tie.leader);
    bodies.motion(follower) = {
        world.torus.folded(within_limits(leader.position + tie.offset)),
        moves ? mean_velocity(world, bodies.traits(tie.leader), leader.velocity) : Vec2{}};
    bodies.traits(follower).clearance = 0;
  }
}

void predict_chunk(WorldState& world, Chunk& chunk) {
  const Traits* traits = world.bodies.moving.traits.data();
  const Motion* motions = world.bodies.moving.motions.data();
  Vec2* centers = world.step.discs.centers.data();
  double* radii = world.step.discs.radii.data();
  const double dt = world.step.dt;
  const bool falls = world.config.gravity != Vec2{};
  Census census;
  for (std::size_t slot = chunk.slots.begin, end = chunk.slots.end; slot < end; ++slot) {
    const Traits& body = traits[slot];
    census.flags |= body.flags;
    if (body.is(flag::kRemoved)) continue;
    census.groups |= GroupMask{1} << group_of(body);
    census.bounces |= body.restitution > 0;
    census.rubs |= body.friction_root > 0;
    const Vec2 velocity = motions[slot].velocity;
    Vec2 ahead = (falls || body.is(flag::kOwnForces) ? mean_velocity(world, body, velocity) : velocity) * dt;
    double distance = length(ahead);
    if (distance > body.radius) {
      census.fast = true;
      const double covered = std::min(distance, kLookAhead * body.radius);
      ahead *= covered / distance;
      distance = covered;
    }
    const Vec2 center = within_limits(motions[slot].position + ahead * 0.5);
    centers[slot] = center;
    radii[slot] = body.radius * kPushMargin + (distance + coordinate_noise(center)) * 0.5;
  }
  chunk.census = census;
}

}  // namespace

void predict(WorldState& world) {
  StepData& step = world.step;
  lead_followers(world);
  step.discs.centers.resize(world.bodies.moving.size());
  step.discs.radii.resize(world.bodies.moving.size());
  for_each_chunk(world, [&](Chunk& chunk, Worker&) { predict_chunk(world, chunk); });

  step.census = {};
  for (const Chunk& chunk : step.chunks()) {
    step.census.groups |= chunk.census.groups;
    step.census.flags |= chunk.census.flags;
    step.census.bounces |= chunk.census.bounces;
    step.census.rubs |= chunk.census.rubs;
    step.census.fast |= chunk.census.fast;
  }
}

}  // namespace jostle::detail
