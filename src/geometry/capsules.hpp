#pragma once

#include "geometry/hull_pair.hpp"

#include <algorithm>

namespace jostle::detail {

/// The `separation` of two capsules or circles, in closed form. It is that of the nearest points of their
/// cores, and so is unknown if those cross, or nearly do.
[[nodiscard]] inline std::optional<Separation> separation_of_capsules(const Hull& a, const Hull& b,
                                                                      Vec2 offset) {
  constexpr double kTiny = 1e-300;
  constexpr double kLeastCoreGapShare = 0.25;
  const Vec2 along_a = a.points.back() - a.points.front();
  const Vec2 along_b = b.points.back() - b.points.front();
  const Vec2 between = offset + b.points.front() - a.points.front();
  const double square_a = length_squared(along_a) + kTiny;
  const double square_b = length_squared(along_b) + kTiny;
  const double both = dot(along_a, along_b);
  const double on_a = dot(along_a, between);
  const double on_b = dot(along_b, between);
  // It starts from where the two lines cross, and then goes to the nearest point of each core in turn.
  const double sine = cross(along_a, along_b);
  const double start = std::clamp(cross(between, along_b) * sine / (sine * sine + kTiny), 0.0, 1.0);
  const double share_b = std::clamp((both * start - on_b) / square_b, 0.0, 1.0);
  const double share_a = std::clamp((both * share_b + on_a) / square_a, 0.0, 1.0);
  const Vec2 apart = between + along_b * share_b - along_a * share_a;
  const double distance = length(apart);
  if (distance <= kLeastCoreGapShare * (a.radius + b.radius)) return std::nullopt;
  return Separation{apart / distance, distance - a.radius - b.radius};
}

}  // namespace jostle::detail
