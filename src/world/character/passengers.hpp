#pragma once

#include "world/character/character_world.hpp"
#include "world/narrow_phase/rigid_bodies.hpp"

namespace jostle::detail {

/// Lists a character as the passenger of its floor, which is rigid and dynamic, and of the bodies underfoot
/// that are joined to that. Returns what it has added to `passengers`.
///
/// On a bridge, the floor changes from plank to plank as each sinks. So the weight goes on whichever is under
/// the character's middle, and none of them collides with the character. Otherwise the bridge would shake.
std::span<const Passenger> add_passenger(const CharacterWorld& world, Passenger passenger,
                                         Buffer<Passenger>& passengers);

}  // namespace jostle::detail
