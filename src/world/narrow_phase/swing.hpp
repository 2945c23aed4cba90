#pragma once

#include "core/turned.hpp"
#include "geometry/hull.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace jostle::detail {

/// The `direction` of a turn within one step. That is nearly always small, and a short Taylor series without
/// divisions then reaches double precision in a fraction of the time.
[[nodiscard]] inline Vec2 direction_of_turn(double turn) {
  constexpr double kSmallTurn = 1.0 / 32;
  if (std::abs(turn) > kSmallTurn) return direction(turn);
  const double square = turn * turn;
  return {1 - square * (1.0 / 2 - square * (1.0 / 24 - square * (1.0 / 720))),
          turn * (1 - square * (1.0 / 6 - square * (1.0 / 120 - square * (1.0 / 5040))))};
}

/// A body's motion through a step: its centre of mass goes straight, and it turns evenly about that.
struct Swing {
  Vec2 center;  ///< From the body's origin.
  Vec2 travel;
  double turn = 0;

  /// How far the origin has moved at `time`, which is a fraction of the step.
  [[nodiscard]] Vec2 shift_at(double time) const {
    if (turn == 0 || center == Vec2{}) return travel * time;
    return travel * time + (center - turned(center, direction_of_turn(turn * time)));
  }
  /// The most that turning moves the origin.
  [[nodiscard]] double sway() const { return length(center) * std::min(std::abs(turn), 2.0); }
  /// The most that turning moves the surface of a hull. A skin turns within itself, so only the core counts.
  [[nodiscard]] double arc_of(const Hull& hull) const {
    if (turn == 0) return 0;
    double furthest = 0;
    for (const Vec2 point : hull.points) furthest = std::max(furthest, length_squared(point - center));
    return std::abs(turn) * std::sqrt(furthest);
  }
};

/// Owns one hull that has been turned about its origin. Each call of `turn` replaces the last.
class HullTurner {
 public:
  [[nodiscard]] Hull turn(const Hull& hull, double angle) {
    if (angle == 0) return hull;
    const Vec2 by = direction_of_turn(angle);
    std::ranges::transform(hull.points, points_.begin(), [&](Vec2 v) { return turned(v, by); });
    std::ranges::transform(hull.normals, normals_.begin(), [&](Vec2 v) { return turned(v, by); });
    return {{points_.data(), hull.points.size()}, {normals_.data(), hull.normals.size()}, hull.radius};
  }

 private:
  std::array<Vec2, limits::kMaxPolygonPoints> points_;
  std::array<Vec2, limits::kMaxPolygonPoints> normals_;
};

}  // namespace jostle::detail
