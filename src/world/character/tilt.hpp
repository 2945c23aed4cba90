#pragma once

#include "world/character/surroundings.hpp"

#include <vector>

namespace jostle::detail {

/// Where the riders of a platform go when it takes the hull `turned`, which is `turn` radians from its
/// present one. Each keeps its place along the ground, and rises or sinks with the surface as far as walls
/// allow.
///
/// Characters are riders. So are dynamic bodies on a one-way platform, which would otherwise let them
/// through.
[[nodiscard]] std::vector<Placing> riders_after_turn(const CharacterWorld& world, std::uint32_t platform,
                                                     const Parts& turned, double turn);

/// Whether a character is near enough to a body that it might ride on it.
[[nodiscard]] bool has_character_near(const CharacterWorld& world, std::uint32_t platform);

/// A body is no rider until its first move makes it a character, so a one-way platform may have tilted a
/// little way into it by then. This is the displacement that puts it back on top.
[[nodiscard]] Vec2 lift_on_first_move(Surroundings& around, Vec2 position);

}  // namespace jostle::detail
