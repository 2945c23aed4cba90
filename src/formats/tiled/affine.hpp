#pragma once

#include <jostle/core/vec2.hpp>

#include <numbers>

namespace jostle::detail::tiled {

/// Takes the point (a, b) to `x * a + y * b + offset`.
struct Affine {
  Vec2 x{1, 0};
  Vec2 y{0, 1};
  Vec2 offset;

  [[nodiscard]] Vec2 operator()(Vec2 point) const { return x * point.x + y * point.y + offset; }
};

/// `inner`, and then `outer`.
[[nodiscard]] inline Affine operator*(const Affine& outer, const Affine& inner) {
  const Affine linear{outer.x, outer.y};
  return {linear(inner.x), linear(inner.y), outer(inner.offset)};
}

[[nodiscard]] inline Affine translation(Vec2 offset) { return {.offset = offset}; }
[[nodiscard]] inline Affine scaling(Vec2 factors) { return {{factors.x, 0}, {0, factors.y}}; }

[[nodiscard]] inline double to_radians(double degrees) { return degrees / 180 * std::numbers::pi; }

/// Clockwise on the screen. Quarter turns are exact.
[[nodiscard]] inline Affine rotation(double degrees) {
  const Vec2 turn = direction(to_radians(degrees));
  return {turn, perpendicular(turn)};
}

}  // namespace jostle::detail::tiled
