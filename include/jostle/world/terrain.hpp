#pragma once

#include <jostle/core/aabb.hpp>
#include <jostle/core/vec2.hpp>
#include <jostle/world/body.hpp>
#include <jostle/world/layers.hpp>

#include <cstddef>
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

/// A grid of solid and empty tiles, for `World::add_tiles`. Everything outside the grid is empty.
struct TileGridDef {
  int columns = 0;
  int rows = 0;
  /// One byte for each tile, row after row, which is nonzero if the tile is solid. If the list is empty, no
  /// tile is solid.
  std::vector<std::uint8_t> solid{};
  Vec2 cell_size{1, 1};
  Vec2 origin{};  ///< Cell (0, 0) spans from here to `origin + cell_size`.
  Material material{};
  int layer = kTerrainLayer;
  std::uint64_t tag = 0;
  std::optional<Side> one_way{};  ///< Makes each tile solid only to what approaches this side.
  /// Materials for some of the tiles, up to `limits::kMaxTileMaterials`.
  std::vector<Material> tile_materials{};
  /// Each tile's material, row after row. 0 stands for the grid's `material`, and n for `tile_materials[n -
  /// 1]`. Leave the list empty if all are 0.
  std::vector<std::uint8_t> material_numbers{};

  // The functions below never throw. They assume that the grid has cells, and that their size is positive.

  /// The area that the grid covers.
  [[nodiscard]] Aabb bounds() const { return {origin, cell_box({columns, rows}).min}; }
  /// The area of a cell, which may lie outside the grid.
  [[nodiscard]] Aabb cell_box(Cell cell) const {
    return {origin + Vec2{cell.column * cell_size.x, cell.row * cell_size.y},
            origin + Vec2{(cell.column + 1.0) * cell_size.x, (cell.row + 1.0) * cell_size.y}};
  }
  /// The cell that holds `point`, or nothing if that is outside the grid. A point on the border between two
  /// cells belongs to the higher column or row.
  [[nodiscard]] std::optional<Cell> cell_at(Vec2 point) const {
    const double column = (point.x - origin.x) / cell_size.x;
    const double row = (point.y - origin.y) / cell_size.y;
    if (!(column >= 0 && column < columns && row >= 0 && row < rows)) return std::nullopt;
    return Cell{static_cast<int>(column), static_cast<int>(row)};
  }
  /// The cell that holds `point` or, if that is outside the grid, the nearest cell.
  [[nodiscard]] Cell nearest_cell(Vec2 point) const {
    const auto among = [](int count, double at) {
      return at >= count ? count - 1 : static_cast<int>(at > 0 ? at : 0);
    };
    return {among(columns, (point.x - origin.x) / cell_size.x),
            among(rows, (point.y - origin.y) / cell_size.y)};
  }
  /// Whether a tile is solid. Cells outside the grid are not.
  [[nodiscard]] bool tile(Cell cell) const {
    if (cell.column < 0 || cell.column >= columns || cell.row < 0 || cell.row >= rows) return false;
    const std::size_t at = static_cast<std::size_t>(cell.row) * static_cast<std::size_t>(columns) +
                           static_cast<std::size_t>(cell.column);
    return at < solid.size() && solid[at] != 0;
  }
};

/// Terrain drawn as a line through points. It may be concave.
struct OutlineDef {
  std::vector<Vec2> points{};
  /// A closed outline is solid inside, and may wind either way. An open one is a chain: a wall of no
  /// thickness that blocks from both sides. To fence in a room, use a chain that ends at its first point.
  bool closed = true;
  Material material{};
  int layer = kTerrainLayer;
  std::uint64_t tag = 0;
  /// Makes a chain solid only to what approaches this side. A closed outline cannot be one-way.
  std::optional<Side> one_way{};
};

}  // namespace jostle
