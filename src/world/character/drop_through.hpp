#pragma once

#include "world/character/surroundings.hpp"

// A one-way platform is gone for a body that is partway through it. But one that sinks, or slopes away, would
// come out from under a character that has only begun to fall. So it is passed until the character is well
// in.

namespace jostle::detail {

/// The one-way things that the character's last move passed, and that it is still on top of, with their
/// neighbours.
[[nodiscard]] std::vector<BodyId> platforms_being_left(Surroundings& around, Vec2 position);

}  // namespace jostle::detail
