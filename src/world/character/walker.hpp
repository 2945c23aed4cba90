#pragma once

#include "world/character/senses.hpp"

#include <vector>

namespace jostle::detail {

/// A move that has been worked out, and not yet made.
struct MovePlan {
  MoveResult result;
  std::vector<Encounter> encounters;  ///< Beside the result's hits.
  std::vector<BodyId> passed;
  std::vector<Placing> shoved;
};

/// The input must have been checked.
[[nodiscard]] MovePlan plan_move(const CharacterWorld& world, std::uint32_t handle, Vec2 displacement,
                                 const MoveOptions& options);

}  // namespace jostle::detail
