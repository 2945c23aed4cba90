#pragma once

#include "geometry/hull.hpp"

#include <array>
#include <cstddef>

namespace jostle::detail {

/// A hull of few corners, laid out so that one vector holds all its edges. The first corner fills the rest.
struct alignas(64) SmallPolygon {
  static constexpr std::size_t kCorners = 8;
  using Column = std::array<float, kCorners>;

  /// Floats have seven digits. Over this many widths, their rounding stays far below the tolerance.
  static constexpr double kLongestInWidths = 256;
  /// The squares of smaller lengths would underflow a float.
  static constexpr double kLeastRadius = 1e-12;

  /// Whether floats describe the hull well within the tolerance.
  [[nodiscard]] static bool suits(const Hull& hull, double radius, double width) {
    return hull.radius == 0 && hull.points.size() > 2 && hull.points.size() <= kCorners &&
           radius < kLongestInWidths * width && radius > kLeastRadius;
  }

  [[nodiscard]] static SmallPolygon of(const Hull& hull) {
    SmallPolygon polygon;
    for (std::size_t lane = 0; lane < kCorners; ++lane) {
      const std::size_t corner = lane < hull.points.size() ? lane : 0;
      polygon.x[lane] = static_cast<float>(hull.points[corner].x);
      polygon.y[lane] = static_cast<float>(hull.points[corner].y);
      polygon.normal_x[lane] = static_cast<float>(hull.normals[corner].x);
      polygon.normal_y[lane] = static_cast<float>(hull.normals[corner].y);
    }
    return polygon;
  }

  Column x{};
  Column y{};
  Column normal_x{};
  Column normal_y{};
};

}  // namespace jostle::detail
