#pragma once

#include "world/character/surroundings.hpp"

#include <vector>

namespace jostle::detail {

/// How a character gives way to kinematic bodies.
struct Yielding {
  Vec2 displacement;
  /// The pushers' planes, relative to the character's start, with gaps measured after the pushers have moved.
  std::vector<Wall> pushers;
};

/// The displacement nearest to `wanted` that keeps a character out of terrain and, as far as that allows, out
/// of kinematic bodies. `travel_of` says how far one of those has just come.
[[nodiscard]] Yielding make_way(Surroundings& around, Vec2 from, Vec2 wanted,
                                FunctionRef<Vec2(const BodyTraits&)> travel_of);

/// The planes, like a pusher's, of the dynamic bodies and characters that a motion goes further into.
[[nodiscard]] std::vector<Wall> bodies_run_into(Surroundings& around, Vec2 from, Vec2 moved,
                                                FunctionRef<Vec2(const BodyTraits&)> travel_of);

/// The tiny displacement that undoes the overlaps that rounding has left, so that they do not add up over
/// many moves and a query does not find them.
[[nodiscard]] Vec2 way_off_surfaces(Surroundings& around, Vec2 position);

/// The nearest place at which a character is in no terrain and, if it can be, in no kinematic body.
[[nodiscard]] Vec2 free_position(Surroundings& around, Vec2 position);

}  // namespace jostle::detail
