#pragma once

#include <jostle/core/limits.hpp>

#include "geometry/hull_pair.hpp"
#include "world/tolerance.hpp"
#include "world/world_state.hpp"

#include <algorithm>

// Small facts about moving bodies that several phases must agree on.

namespace jostle::detail {

/// A body that is no bullet looks this many of its radii ahead for other moving bodies.
inline constexpr double kLookAhead = 4;

[[nodiscard]] inline Vec2 within_limits(Vec2 v) {
  if (magnitude(v) <= limits::kMaxCoordinate) return v;
  return {std::clamp(v.x, -limits::kMaxCoordinate, limits::kMaxCoordinate),
          std::clamp(v.y, -limits::kMaxCoordinate, limits::kMaxCoordinate)};
}

/// The velocity that gravity gives a body in this step.
[[nodiscard]] inline Vec2 gravity_gain(const WorldState& world, const Traits& body) {
  if (body.is(flag::kUnpushed | flag::kFixed)) return {};
  const Vec2 gain = world.config.gravity * world.step.dt;
  return body.is(flag::kOwnForces) ? within_limits(gain * world.bodies.details(body).gravity_scale) : gain;
}

/// A body's mean velocity over this step, if nothing pushes it.
[[nodiscard]] inline Vec2 mean_velocity(const WorldState& world, const Traits& body, Vec2 velocity) {
  if (body.is(flag::kOwnForces) && !body.is(flag::kUnpushed)) {
    velocity = velocity / (1 + world.bodies.details(body).damping * world.step.dt);
  }
  return velocity + gravity_gain(world, body) * kGravityInMean;
}

[[nodiscard]] inline BodyColumns columns_of(WorldState& world) {
  BodyArray& moving = world.bodies.moving;
  StepData& step = world.step;
  return {moving.traits.data(),
          moving.clearances.data(),
          moving.motions.data(),
          step.starts.data(),
          step.solver.bodies.data(),
          step.solver.free_velocities.data(),
          step.dt,
          world.config.gravity * step.dt};
}

/// Calls `visit(columns, run)` on runs of `slots` whose bodies all get the columns' `gravity_gain`.
template <class Visit>
void for_each_run_of_like_gravity(WorldState& world, Range slots, const Visit& visit) {
  BodyColumns bodies = columns_of(world);
  if (bodies.gravity_gain == Vec2{} || (world.step.census.flags & kOwnGravity) == 0)
    return visit(bodies, slots);
  for (Range run{slots.begin, slots.begin}; run.end < slots.end; run.begin = run.end) {
    bodies.gravity_gain = gravity_gain(world, bodies.traits[run.begin]);
    while (run.end < slots.end && gravity_gain(world, bodies.traits[run.end]) == bodies.gravity_gain)
      ++run.end;
    visit(bodies, run);
  }
}

/// Whether a body goes further than its radius, so that one plane for each wall no longer describes its step.
[[nodiscard]] inline bool is_fast(const Traits& body, Vec2 displacement) {
  return length_squared(displacement) > body.radius * body.radius;
}

/// The leg that a body is on, before the solver has pushed it.
[[nodiscard]] inline Leg last_leg(const WorldState& world, std::uint32_t slot) {
  if (world.bodies.moving.traits[slot].is(flag::kDeflected)) return world.step.paths.last(slot);
  return {0, world.step.starts[slot].position, world.step.starts[slot].velocity};
}

[[nodiscard]] inline Leg first_leg(const WorldState& world, std::uint32_t slot) {
  if (world.bodies.moving.traits[slot].is(flag::kDeflected)) return world.step.paths.first(slot);
  return last_leg(world, slot);
}

/// How much of a push between two bodies the first takes. At least one of them must be dynamic.
[[nodiscard]] inline double share_of(const Traits& a, const Traits& b) {
  if (a.rank != b.rank) return a.rank < b.rank ? 1 : 0;
  return a.inverse_mass / (double{a.inverse_mass} + b.inverse_mass);
}

/// The mass that turns a change of relative velocity into an impulse.
[[nodiscard]] inline double pair_mass(const Traits& a, const Traits& b) {
  return 1 /
         ((a.rank <= b.rank ? double{a.inverse_mass} : 0) + (b.rank <= a.rank ? double{b.inverse_mass} : 0));
}

/// Whether one of two moving bodies is one-way, and the other does not come at its open side in this step.
[[nodiscard]] bool passes_one_way(const WorldState& world, const Traits& a, const Traits& b);

/// The rule between two moving bodies in this step. Both must be in their slots.
[[nodiscard]] inline Rule rule_in_step(const WorldState& world, const Traits& a, const Traits& b) {
  const Rule rule = world.rule_between(a, b);
  const bool selective = a.is(flag::kSelective) || b.is(flag::kSelective);
  return selective && rule.solid && passes_one_way(world, a, b) ? Rule{false, false, false} : rule;
}

[[nodiscard]] inline bool push_each_other(const WorldState& world, const Traits& a, const Traits& b) {
  return !(a.is(flag::kUnpushed) && b.is(flag::kUnpushed)) && rule_in_step(world, a, b).solid;
}

/// A dynamic body, against the terrain that is solid to it.
[[nodiscard]] inline Mover solid_mover(const WorldState& world, const Traits& body) {
  return {&body, world.bodies.hull(body), world.bodies.width(body), world.rules.solid(body.layer)};
}

/// In a wrapping world: the offset of the image of `b` that `a` meets first or, failing that, of the nearest.
[[nodiscard]] Vec2 image_met(const Torus& torus, const Hull& a, const Hull& b, Vec2 offset,
                             Vec2 displacement);

/// The motion of one body relative to another, from the time when both are on their last legs.
struct RelativeLeg {
  double time = 0;
  Vec2 offset;
  Vec2 closing;
  Vec2 displacement;
};

[[nodiscard]] inline RelativeLeg relative_leg(const WorldState& world, std::uint32_t a, std::uint32_t b) {
  const Leg leg_a = last_leg(world, a);
  const Leg leg_b = last_leg(world, b);
  const double dt = world.step.dt;
  const double time = std::max(leg_a.time, leg_b.time);
  const Vec2 closing = leg_a.velocity - leg_b.velocity;
  return {time,
          (leg_b.start - leg_a.start) +
              (leg_b.velocity * (time - leg_b.time) - leg_a.velocity * (time - leg_a.time)) * dt,
          closing, closing * ((1 - time) * dt)};
}

/// How two bodies approach on their `relative_leg`.
struct Course : Approach {
  double from_time = 0;
  Vec2 closing;  ///< The first body's velocity relative to the second's.

  /// `t` as a fraction of the whole step.
  [[nodiscard]] double time() const { return from_time + t * (1 - from_time); }
};

[[nodiscard]] Course course_of(const WorldState& world, std::uint32_t a, std::uint32_t b);

}  // namespace jostle::detail
