#pragma once

#include "world/bodies/swept_bodies.hpp"

#include <algorithm>

// What an impact does. With v the closing velocity, n the normal and e the restitution, the relative velocity
// changes by (1 + e)(v · n) along n. Friction then takes out the sliding velocity, up to μ times that change.
// Each body takes its share by inverse mass, so momentum is kept, and so is energy if e is 1.

namespace jostle::detail {

/// How much faster than its mean velocity a falling body is at this time in the step, on the parabola through
/// its positions. A parabola has its mean velocity halfway, and bouncing by it keeps the height of a bounce.
[[nodiscard]] inline Vec2 speedup_at(const SweptBodies& bodies, const BodyTraits& body, double time) {
  constexpr double kHalfway = 0.5;
  return bodies.gravity_gain(body) * (time - kHalfway);
}

/// The change along the normal. `closing` is from the mean velocities. It is the real velocity,
/// `closing + speedup`, that bounces. Bouncing the mean one would gain energy late in a step and lose it
/// early.
[[nodiscard]] inline double normal_response(Vec2 closing, Vec2 speedup, Vec2 normal, double restitution) {
  const double stop = dot(closing, normal);
  return restitution > 0 ? std::max(stop, (1 + restitution) * (stop + dot(speedup, normal))) : stop;
}

/// The whole change in the second body's velocity relative to the first's.
[[nodiscard]] inline Vec2 impact_response(Vec2 closing, Vec2 speedup, Vec2 normal, double restitution,
                                          double friction) {
  const double normal_impulse = normal_response(closing, speedup, normal, restitution);
  const Vec2 tangent = perpendicular(normal);
  const double tangent_impulse =
      std::clamp(dot(closing, tangent), -friction * normal_impulse, friction * normal_impulse);
  return normal * normal_impulse + tangent * tangent_impulse;
}

}  // namespace jostle::detail
