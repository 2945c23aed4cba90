#pragma once

#include "world/bodies/swept_bodies.hpp"
#include "world/narrow_phase/manifolds.hpp"
#include "world/narrow_phase/touching_pair.hpp"

// This is why walls win. The solver's floats and few iterations do not promise to keep a body out of a wall.
// But the planes of a body's walls enclose a convex room that holds the body and no obstacle. So the body's
// move is clipped to that room, in doubles, whatever the solver made of it.

namespace jostle::detail {

/// A body's move along its last leg.
struct Move {
  Vec2 displacement;    ///< From the start of the leg.
  Vec2 velocity;        ///< At the end of the step.
  bool pinned = false;  ///< Whether a wall pressed on it.
};

/// The walls that the narrow phase found for one body, as planes and as manifolds.
struct BodyWalls {
  std::span<const Wall> planes;
  std::span<const WallManifold> manifolds;
};

/// Returns as much of a dynamic body's move as the walls allow, and appends its contacts with them to
/// `touching`. If the body has been pushed too far for `walls` to hold, `search` finds its walls again.
[[nodiscard]] Move clip_move(const SweptBodies& bodies, std::uint32_t slot, Move move, BodyWalls walls,
                             WallSet& search, TouchingPairs& touching);

}  // namespace jostle::detail
