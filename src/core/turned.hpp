#pragma once

#include <jostle/core/vec2.hpp>

#include <span>

namespace jostle::detail {

/// `v` rotated by the angle whose `direction` is `turn`.
[[nodiscard]] constexpr Vec2 turned(Vec2 v, Vec2 turn) {
  return {v.x * turn.x - v.y * turn.y, v.x * turn.y + v.y * turn.x};
}

/// The `direction` of each angle, with the same bits, in a fraction of the time.
void directions_of(std::span<const double> angles, std::span<Vec2> results);

}  // namespace jostle::detail
