#pragma once

#include <jostle/core/vec2.hpp>
#include <jostle/world/body.hpp>
#include <jostle/world/layers.hpp>

#include <cstdint>
#include <optional>
#include <vector>

namespace jostle {

/// A place in a tile grid.
struct Cell {
  int column = 0;
  int row = 0;

  friend bool operator==(const Cell&, const Cell&) = default;
};

/// A grid of solid and empty tiles. All that lies outside it is empty.
struct TileGridDef {
  int columns = 0;
  int rows = 0;
  std::vector<std::uint8_t> solid;  ///< Row after row, nonzero for solid. Leave it empty for no solid tiles.
  Vec2 cell_size{1, 1};
  Vec2 origin;  ///< Cell (0, 0) spans from here to `origin + cell_size`.
  Material material;
  int layer = kTerrainLayer;
  std::uint64_t tag = 0;
  std::optional<Side> one_way;  ///< Makes each tile solid only to what comes at this side.
};

/// Terrain drawn as a line through points. It may be concave.
struct OutlineDef {
  std::vector<Vec2> points;
  /// A closed outline, in either winding, is solid inside. An open one is a chain: a wall of no thickness
  /// that blocks from both sides. To fence a room, end a chain at its first point.
  bool closed = true;
  Material material;
  int layer = kTerrainLayer;
  std::uint64_t tag = 0;
  std::optional<Side>
      one_way;  ///< Makes a chain solid only to what comes at this side. Not for a closed outline.
};

}  // namespace jostle
