#include "geometry/rounding.hpp"

#include "geometry/corner.hpp"
#include "geometry/directions.hpp"

namespace jostle::detail {
namespace {

/// A body comes to rest by a motion that may be many times its size, and keeps that motion's rounding. So a
/// size counts for this many times as much as a coordinate.
constexpr double kSizeWeight = 16;

double size_of(const Hull& hull) {
  double span = 0;
  for (const Vec2 point : hull.points.subspan(1)) {
    const Vec2 across = point - hull.points[0];
    span = std::max({span, std::abs(across.x), std::abs(across.y)});
  }
  return span + 2 * hull.radius;
}

}  // namespace

double surface_noise(const Hull& a, const Hull& b, Vec2 offset, double place_noise) {
  const double size_a = size_of(a);
  const double size_b = size_of(b);
  const double size = size_a + size_b;
  const double smaller = std::min(size_a, size_b) > 0 ? std::min(size_a, size_b) : size;
  const double of_places =
      place_noise + coordinate_noise(offset) + coordinate_noise(a.points[0]) + coordinate_noise(b.points[0]);
  return std::min(of_places + kSizeWeight * kNoiseShare * size, kMostNoiseShare * smaller);
}

std::optional<Approach> real_approach(const Hull& a, const Hull& b, Vec2 offset, Vec2 displacement,
                                      double noise) {
  const Approach found = approach(a, b, offset, displacement);
  if (!found.hit) return std::nullopt;
  if (found.gap < -noise) return found;
  if (displacement == Vec2{} || plane_past_corner(a, b, offset, polar(displacement).unit, noise))
    return std::nullopt;
  if (found.gap > noise || separation(a, b, offset).gap > noise) return found;
  if (!leads_into(-found.normal, displacement, noise)) return std::nullopt;
  return Approach{found.normal, 0, 0, true};
}

std::optional<Vec2> grazed_side(Vec2 from, Vec2 displacement, const Hull& target, double noise) {
  const std::optional<Separation> past =
      plane_past_corner(target, circle_hull(0), from, polar(displacement).unit, noise);
  return past ? std::optional(past->normal) : std::nullopt;
}

}  // namespace jostle::detail
