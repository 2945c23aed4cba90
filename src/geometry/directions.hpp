#pragma once

#include <jostle/core/vec2.hpp>

#include <cmath>

// Measuring and comparing directions without trigonometry.

namespace jostle::detail {

struct Polar {
  Vec2 unit;
  double length = 0;
};

/// The direction and length of `v`, however short it is. The zero vector points along +y.
[[nodiscard]] inline Polar polar(Vec2 v) {
  const double square = length_squared(v);
  if (square > 0x1p-900) [[likely]] {
    const double size = std::sqrt(square);
    return {v / size, size};
  }
  if (v == Vec2{}) return {{0, 1}, 0};
  const Vec2 magnified = v * 0x1p600;  // The square had underflowed.
  const double size = length(magnified);
  return {magnified / size, size * 0x1p-600};
}

/// Whether `v` is in the half turn that starts at +x and stops just short of -x. Of `v` and `-v`, one is.
[[nodiscard]] constexpr bool in_first_half_turn(Vec2 v) { return v.y > 0 || (v.y == 0 && v.x > 0); }

/// `dot(normal, v) - level`, or 0 if rounding could account for it. A slanted normal is never exact, and
/// would otherwise turn touching into overlap and sliding into a hit. A normal along an axis loses nothing.
[[nodiscard]] inline double height_above(Vec2 normal, Vec2 v, double level = 0) {
  const double height = dot(normal, v) - level;
  const double rounding = (std::abs(normal.x * v.x) + std::abs(normal.y * v.y)) * 0x1p-51;
  return std::abs(height) <= rounding && normal.x != 0 && normal.y != 0 ? 0 : height;
}

}  // namespace jostle::detail
