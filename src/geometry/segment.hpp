#pragma once

#include <jostle/core/vec2.hpp>

#include "core/division.hpp"

namespace jostle::detail {

/// Whether a straight path from the origin to `travel` comes within `reach` of a point.
[[nodiscard]] inline bool passes_within(Vec2 travel, Vec2 point, double reach) {
  const Vec2 nearest = travel * clamped_share(dot(point, travel), length_squared(travel));
  return length_squared(point - nearest) <= reach * reach;
}

}  // namespace jostle::detail
