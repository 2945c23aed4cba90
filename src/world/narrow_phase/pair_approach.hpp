#pragma once

#include "geometry/parts.hpp"
#include "world/bodies/swept_bodies.hpp"

#include <algorithm>

// How two moving bodies meet. Neither shape is taken to turn, so this is a ray against their rounded
// Minkowski difference. That is exact, and needs no iteration. The SIMD kernels and the impacts of two
// circles have quicker forms of it, and every other pair comes here.

namespace jostle::detail {

/// The motion of one body relative to another, from the time when both are on their last legs.
struct RelativeLeg {
  double time = 0;
  Vec2 offset;   ///< From the first body to the second, at that time.
  Vec2 closing;  ///< The first body's velocity relative to the second's.
  Vec2 displacement;
};

[[nodiscard]] inline RelativeLeg relative_leg(const SweptBodies& bodies, std::uint32_t a, std::uint32_t b) {
  const Leg leg_a = bodies.last_leg(a);
  const Leg leg_b = bodies.last_leg(b);
  const double dt = bodies.dt();
  const double time = std::max(leg_a.time, leg_b.time);
  const Vec2 closing = leg_a.velocity - leg_b.velocity;
  return {time,
          (leg_b.start - leg_a.start) +
              (leg_b.velocity * (time - leg_b.time) - leg_a.velocity * (time - leg_a.time)) * dt,
          closing, closing * ((1 - time) * dt)};
}

/// How two bodies approach on their `relative_leg`.
struct PairApproach : Approach {
  double from_time = 0;
  Vec2 closing;

  /// `t` as a fraction of the whole step.
  [[nodiscard]] double time() const { return from_time + t * (1 - from_time); }
};

[[nodiscard]] PairApproach pair_approach(const SweptBodies& bodies, std::uint32_t a, std::uint32_t b);

/// In a wrapping world: the offset of the image of `b` that `a` meets first or, failing that, of the nearest.
[[nodiscard]] Vec2 image_met(const Torus& torus, const Parts& a, const Parts& b, Vec2 offset,
                             Vec2 displacement);

/// Whether one of two moving bodies is one-way, and does not hold the other in this step.
[[nodiscard]] bool passes_one_way(const SweptBodies& bodies, std::uint32_t a, std::uint32_t b);

/// The rule between two moving bodies in this step.
[[nodiscard]] inline Rule rule_in_step(const SweptBodies& bodies, std::uint32_t a, std::uint32_t b) {
  const Rule rule = bodies.filter().between(bodies[a], bodies[b]);
  const bool selective = bodies[a].is(flag::kSelective) || bodies[b].is(flag::kSelective);
  return selective && rule.solid && passes_one_way(bodies, a, b) ? kNoContact : rule;
}

/// Whether a contact between two moving bodies would push either.
[[nodiscard]] inline bool push_each_other(const SweptBodies& bodies, std::uint32_t a, std::uint32_t b) {
  if (((bodies[a].flags | bodies[b].flags) & flag::kFollower) != 0) return false;
  return !(bodies[a].is(flag::kUnpushed) && bodies[b].is(flag::kUnpushed)) &&
         rule_in_step(bodies, a, b).solid;
}

}  // namespace jostle::detail
