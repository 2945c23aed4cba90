#pragma once

#include <jostle/core/vec2.hpp>

namespace jostle::detail {

/// `v` rotated by the angle whose `direction` is `turn`.
[[nodiscard]] constexpr Vec2 turned(Vec2 v, Vec2 turn) {
  return {v.x * turn.x - v.y * turn.y, v.x * turn.y + v.y * turn.x};
}

}  // namespace jostle::detail
