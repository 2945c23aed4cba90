#pragma once

#include "world/character/surroundings.hpp"

namespace jostle::detail {

/// The fraction of a stride for which a walking character has ground under it without a break.
///
/// Looking down at the end of each stride would miss a pit that is crossed within one, and could not tell a
/// cliff from a slope, so the result would depend on the speed. Instead the character's shape is lowered a
/// little and swept along the stride. It overlaps each convex obstacle over one interval, and the ground ends
/// where those intervals first leave a gap.
[[nodiscard]] double supported_share(Surroundings& around, Vec2 from, Vec2 stride, Vec2 up);

}  // namespace jostle::detail
