#include "world/terrain/tile_grid.hpp"

#include "core/check.hpp"

#include <algorithm>

namespace jostle::detail {

TileGrid::TileGrid(const TileGridDef& def)
    : columns_(def.columns), rows_(def.rows), origin_(def.origin), cell_size_(def.cell_size) {
  check_range("columns", columns_, 1, limits::kMaxTiles);
  check_range("rows", rows_, 1, limits::kMaxTiles);
  check_count("columns * rows", static_cast<std::uint64_t>(columns_) * static_cast<std::uint64_t>(rows_),
              limits::kMaxTiles);
  const std::size_t count = offset({0, rows_});
  if (!def.solid.empty()) check_same_length("solid", def.solid.size(), "the grid", count);
  check_vector("origin", origin_);
  check_vector("cell_size", cell_size_);
  if (cell_size_.x <= 0 || cell_size_.y <= 0) reject("cell_size", to_text(cell_size_), "be positive");
  check_vector("the far corner of the grid", bounds().max);
  materials = TileMaterials(def, count);
  tiles_.resize(count);
  std::transform(def.solid.begin(), def.solid.end(), tiles_.begin(),
                 [](std::uint8_t tile) { return tile != 0; });
}

Cell TileGrid::cell_at(Vec2 point) const {
  const auto along = [](double distance, double size, int count) {
    return static_cast<int>(floor_to_integer(std::clamp(distance / size, -1.0, static_cast<double>(count))));
  };
  return {along(point.x - origin_.x, cell_size_.x, columns_),
          along(point.y - origin_.y, cell_size_.y, rows_)};
}

void TileGrid::for_each_run(const Region& region, FunctionRef<void(TileRun)> visit) const {
  const Aabb area = expanded(region.bounds(), coordinate_noise(origin_));
  const Cell first = cell_at(area.min);
  const Cell last = cell_at(area.max);
  // For a motion across fewer columns than this, the box around it is as cheap to search as its own band.
  constexpr double kLeastSlantInColumns = 4;
  const bool slants =
      std::abs(region.displacement.x) > kLeastSlantInColumns * cell_size_.x && region.displacement.y != 0;
  for (int row = std::max(first.row, 0); row <= std::min(last.row, rows_ - 1); ++row) {
    int left = first.column;
    int right = last.column;
    if (slants) {  // Only the part of the motion during which the box is in this row counts.
      const Aabb start = expanded(
          translated(region.box, region.origin),
          2 * coordinate_noise(area.min) + 2 * coordinate_noise(area.max) + coordinate_noise(origin_));
      const auto shift_at = [&](double dy) {
        return std::clamp(dy / region.displacement.y, 0.0, 1.0) * region.displacement.x;
      };
      const double enters = shift_at(corner(0, row).y - start.max.y);
      const double leaves = shift_at(corner(0, row + 1).y - start.min.y);
      left = cell_at({start.min.x + std::min(enters, leaves), 0}).column;
      right = cell_at({start.max.x + std::max(enters, leaves), 0}).column;
    }
    for_each_run_in({row, std::max(left, 0), std::min(right, columns_ - 1)}, visit);
  }
}

void TileGrid::for_each_run_in(TileRun span, FunctionRef<void(TileRun)> visit) const {
  const std::uint8_t* row = &tiles_[offset({0, span.row})];
  for (int column = span.first_column; column <= span.last_column; ++column) {
    if (row[column] == 0) continue;
    const int first = column > 0 && row[column - 1] != 0 ? column - 1 : column;
    while (column <= span.last_column && column + 1 < columns_ && row[column + 1] != 0) ++column;
    visit({span.row, first, column});
  }
}

}  // namespace jostle::detail
