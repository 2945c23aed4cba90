#pragma once

#include <jostle/core/aabb.hpp>
#include <jostle/core/function_ref.hpp>
#include <jostle/world/terrain.hpp>

#include "world/bodies/region.hpp"
#include "world/terrain/tile_materials.hpp"

#include <cstdint>
#include <span>
#include <vector>

namespace jostle::detail {

/// Solid tiles side by side in one row.
struct TileRun {
  int row = 0;
  int first_column = 0;
  int last_column = 0;
};

class TileGrid {
 public:
  /// Throws `Error` for a bad size.
  explicit TileGrid(const TileGridDef& def);

  TileMaterials materials;

  [[nodiscard]] bool holds(Cell cell) const {
    return cell.column >= 0 && cell.column < columns_ && cell.row >= 0 && cell.row < rows_;
  }
  [[nodiscard]] bool solid(Cell cell) const { return holds(cell) && tiles_[offset(cell)] != 0; }
  void set(Cell cell, bool solid) { tiles_[offset(cell)] = solid ? 1 : 0; }
  /// Null if the tile has the grid's material.
  [[nodiscard]] const Material* own_material(Cell cell) const { return materials.of(offset(cell)); }
  void set_material(Cell cell, const std::optional<Material>& material) {
    materials.set(offset(cell), tiles_.size(), material);
  }

  [[nodiscard]] Cell size() const { return {columns_, rows_}; }
  [[nodiscard]] Vec2 cell_size() const { return cell_size_; }
  [[nodiscard]] std::span<const std::uint8_t> tiles() const { return tiles_; }
  /// Each must stay 0 or 1.
  [[nodiscard]] std::span<std::uint8_t> writable_tiles() { return tiles_; }
  [[nodiscard]] Aabb bounds() const { return {corner(0, 0), corner(columns_, rows_)}; }
  [[nodiscard]] Aabb box(TileRun run) const {
    return {corner(run.first_column, run.row), corner(run.last_column + 1, run.row + 1)};
  }
  /// The cell that holds `point`, or the first one past that side of the grid.
  [[nodiscard]] Cell cell_at(Vec2 point) const;

  /// Visits the solid tiles that the region touches, a run at a time. A run is cut off a tile or so outside
  /// the region, where the cut cannot be taken for a face.
  void for_each_run(const Region& region, FunctionRef<void(TileRun)> visit) const;

 private:
  [[nodiscard]] std::size_t offset(Cell cell) const {
    return static_cast<std::size_t>(cell.row) * static_cast<std::size_t>(columns_) +
           static_cast<std::size_t>(cell.column);
  }
  /// Tiles that adjoin get the very same border from this.
  [[nodiscard]] Vec2 corner(int column, int row) const {
    return origin_ + Vec2{column * cell_size_.x, row * cell_size_.y};
  }
  void for_each_run_in(TileRun span, FunctionRef<void(TileRun)> visit) const;

  int columns_;
  int rows_;
  Vec2 origin_;
  Vec2 cell_size_;
  std::vector<std::uint8_t> tiles_;
};

}  // namespace jostle::detail
