#pragma once

#include <jostle/core/vec2.hpp>
#include <jostle/world/terrain.hpp>
#include <jostle/world/world.hpp>

namespace jostle::outbreak {

/// What people can tell of the walls around them, whether those are tiles or a town's outlines.
class Walls {
 public:
  /// Tiles are quicker to look up than to cast rays at.
  explicit Walls(const TileGridDef& city) : city_(&city) {}
  explicit Walls(const World& town) : town_(&town) {}

  /// Whether no wall lies between two people.
  [[nodiscard]] bool is_in_sight(Vec2 from, Vec2 to) const;
  /// Whether a short walk would run into a wall or off the map.
  [[nodiscard]] bool is_in_the_way(Vec2 from, Vec2 to) const;

 private:
  const TileGridDef* city_ = nullptr;
  const World* town_ = nullptr;
};

}  // namespace jostle::outbreak
