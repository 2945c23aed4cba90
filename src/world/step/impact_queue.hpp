#pragma once

#include "world/world_state.hpp"

namespace jostle::detail {

/// Plays the impacts that the chunks have found, and those that follow from them, in time order. Each is a
/// collision of two bodies alone, so an elastic one keeps energy and momentum exactly.
void play_impacts(WorldState& world);

/// Whether any bullet is solid to any moving body.
[[nodiscard]] bool has_solid_bullets(const WorldState& world);

}  // namespace jostle::detail
