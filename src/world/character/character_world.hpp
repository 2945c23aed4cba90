#pragma once

#include "world/bodies/collision_filter.hpp"
#include "world/character/character.hpp"
#include "world/query/world_view.hpp"

#include <atomic>

namespace jostle::detail {

/// What a character's move reads of a world.
struct CharacterWorld : WorldView {
  CollisionFilter filter;
  const Characters& characters;
  Vec2 up;
  std::atomic<int>& running_filters;  ///< The world refuses writes while this is above 0.
};

}  // namespace jostle::detail
