#pragma once

#include "world/character/character_world.hpp"

#include <optional>

namespace jostle::detail {

/// Where a body would be with another hull and its `anchor` side in place, if it has room there. Anchored at
/// the bottom, it stays on its floor, sloping or not.
[[nodiscard]] std::optional<Vec2> place_for(const CharacterWorld& world, std::uint32_t handle,
                                            const Parts& hull, Side anchor);

}  // namespace jostle::detail
