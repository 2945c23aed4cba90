#pragma once

#include <jostle/core/vec2.hpp>

#include "core/check.hpp"

#include <array>
#include <span>
#include <vector>

namespace jostle::detail {

/// A place as a point in space, in metres from the Earth's centre. It has no seam and no special poles.
using SpherePoint = std::array<double, 3>;

/// Throws `Error` for a place that is out of range.
[[nodiscard]] SpherePoint sphere_point(Name name, Vec2 place);
[[nodiscard]] std::vector<SpherePoint> sphere_points(const char* name, std::span<const Vec2> places);

/// The square of the straight distance, through the Earth.
[[nodiscard]] inline double squared_chord(const SpherePoint& a, const SpherePoint& b) {
  const double x = a[0] - b[0];
  const double y = a[1] - b[1];
  const double z = a[2] - b[2];
  return x * x + y * y + z * z;
}

/// The same for two points that are `arc` metres apart on the surface; infinity if no two are so far apart.
[[nodiscard]] double squared_chord_of_arc(double arc);

/// The distance on the surface.
[[nodiscard]] double arc_between(const SpherePoint& a, const SpherePoint& b);

}  // namespace jostle::detail
