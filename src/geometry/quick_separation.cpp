#include "geometry/quick_separation.hpp"

#include "core/division.hpp"
#include "geometry/climb.hpp"
#include "geometry/nearest.hpp"

#include <algorithm>
#include <cmath>

namespace jostle::detail {
namespace {

/// Segments that are nearer than this share of their lengths and skins give no accurate normal.
constexpr double kLeastDistanceShare = 1.0 / 64;

/// It starts from where the two lines cross, and then goes to the nearest point of each segment in turn.
std::optional<Separation> of_segments(const Hull& a, const Hull& b, Vec2 offset) {
  const Vec2 along_a = a.points.back() - a.points.front();
  const Vec2 along_b = b.points.back() - b.points.front();
  const Vec2 between = from_corner(a.points.front(), b.points.front(), offset);
  const double both = dot(along_a, along_b);
  const double sine = cross(along_a, along_b);
  const double start = clamped_share(cross(between, along_b) * sine, sine * sine);
  const double share_b = clamped_share(both * start - dot(along_b, between), length_squared(along_b));
  const double share_a = clamped_share(both * share_b + dot(along_a, between), length_squared(along_a));
  const Polar apart = polar(between + along_b * share_b - along_a * share_a);
  const double radii = a.radius + b.radius;
  if (apart.length <=
      kLeastDistanceShare * (radii + std::sqrt(length_squared(along_a) + length_squared(along_b))))
    return std::nullopt;
  return Separation{apart.unit, apart.length - radii};
}

std::optional<Separation> by_climbing(const Hull& a, const Hull& b, Vec2 offset) {
  const std::optional<Facing> facing =
      climb_from_guesses(a, b, offset, {guess_leading_corner(a, offset), guess_leading_corner(b, -offset)});
  if (!facing || facing->separation.gap + a.radius + b.radius <= 0) return std::nullopt;
  return facing->separation;
}

}  // namespace

std::optional<Separation> quick_separation(const Hull& a, const Hull& b, Vec2 offset) {
  if (std::max(a.points.size(), b.points.size()) <= 2) return of_segments(a, b, offset);
  return can_climb(a, b) ? by_climbing(a, b, offset) : std::nullopt;
}

}  // namespace jostle::detail
