#pragma once

#include "world/step/kinematics.hpp"
#include "world/world_state.hpp"

#include <optional>

// Which impacts the bounce phase takes on, and what one does. The solver would get them wrong: it stops
// bodies without a bounce, and knows one plane for each pair.

namespace jostle::detail {

/// A bounce slower than twice what gravity adds in a step would only keep a pile from resting.
[[nodiscard]] inline double least_bounce(const WorldState& world) {
  return 2 * length(world.config.gravity) * world.step.dt;
}

/// The restitution that acts at this approach speed. The `load` that the contact carried in the last step
/// counts like gravity.
[[nodiscard]] inline double restitution_at(const WorldState& world, const Traits& a, const Traits& b,
                                           double speed, double load) {
  return speed >= std::max(least_bounce(world), 2 * load) ? std::max(a.restitution, b.restitution) : 0;
}

/// How much faster than its mean velocity a falling body really is at this time in the step.
[[nodiscard]] inline Vec2 speedup_at(const WorldState& world, const Traits& body, double time) {
  return gravity_gain(world, body) * (time - 0.5);
}

/// The change of the second body's velocity relative to the first's. It is the real velocity, `closing +
/// speedup`, that bounces: bouncing the mean one would gain energy late in a step and lose it early.
[[nodiscard]] inline Vec2 impact_change(Vec2 closing, Vec2 speedup, Vec2 normal, double restitution,
                                        double friction) {
  const double stop = dot(closing, normal);
  const double push =
      restitution > 0 ? std::max(stop, (1 + restitution) * (stop + dot(speedup, normal))) : stop;
  const Vec2 tangent = perpendicular(normal);
  return normal * push + tangent * std::clamp(dot(closing, tangent), -friction * push, friction * push);
}

struct PairImpact {
  Course course;
  double restitution = 0;
};

[[nodiscard]] std::optional<PairImpact> next_pair_impact(const WorldState& world, const Link& link);

struct WallImpact {
  Wall wall;
  Vec2 from;  ///< With `displacement`, the part of the leg that `wall` was found for.
  Vec2 displacement;
  double time = 0;
  double restitution = 0;
};

[[nodiscard]] std::optional<WallImpact> next_wall_impact(WorldState& world, std::uint32_t slot,
                                                         WallSet& walls);

[[nodiscard]] inline std::uint32_t version_of(const WorldState& world, std::uint32_t slot) {
  return world.bodies.moving.traits[slot].is(flag::kDeflected) ? world.step.paths.version(slot) : kNothing;
}

/// Visits the bodies that are solid to this one, and that it will meet on its last leg, if either is a
/// bullet.
void for_each_bullet_partner(const WorldState& world, std::uint32_t slot, PathSearch& search,
                             FunctionRef<void(std::uint32_t)> visit);

}  // namespace jostle::detail
