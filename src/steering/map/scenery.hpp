#pragma once

#include "steering/map/block.hpp"
#include "world/terrain/terrain.hpp"

namespace jostle::detail {

/// A kinematic body that stands still, and so counts as a wall.
struct Door {
  std::uint32_t handle = 0;
  std::uint32_t layer = 0;
  Aabb box;
  double angle = 0;
  double width = 0;

  friend bool operator==(const Door&, const Door&) = default;
};

/// The cost of the ground on each layer.
using GroundCosts = std::array<float, kLayerCount>;

/// All that maps are made from. It is a view.
struct Scenery {
  const Terrain* terrain = nullptr;
  Torus torus;
  std::span<const Door> doors;
  GroundCosts costs{};
};

/// What tells one map from another.
struct MapKind {
  LayerBits walls = 0;  ///< The layers that are solid to its bodies.
  Vec2 origin;
  double cell = 1;

  [[nodiscard]] Vec2 to_map(Vec2 point) const { return (point - origin) / cell; }
  [[nodiscard]] Aabb to_map(const Aabb& box) const { return {to_map(box.min), to_map(box.max)}; }
  [[nodiscard]] Vec2 to_world(Vec2 point) const { return origin + point * cell; }
  friend bool operator==(const MapKind&, const MapKind&) = default;
};

/// The kind of map for bodies of a radius. Its cells line up with the tiles of `tiles`, which may be null.
[[nodiscard]] MapKind map_kind_for(double radius, LayerBits walls, const TileGrid* tiles);

[[nodiscard]] BlockSurvey survey_block(const Scenery& scenery, const MapKind& kind, BlockPlace place);

}  // namespace jostle::detail
