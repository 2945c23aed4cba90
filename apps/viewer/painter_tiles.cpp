#include "viewer/painter.hpp"

#include <cmath>
#include <utility>

// The work follows the pixels, so a huge grid costs no more than a small one.

namespace jostle::cli {
namespace {

Vec2 corner_of(const TileGridDef& grid, int column, int row) { return grid.cell_box({column, row}).min; }

bool is_shown(const TileGridDef& grid, const Aabb& view) {
  return !grid.solid.empty() && touches(grid.bounds(), view);
}

// The places in `columns` at which a row turns solid, and empty again, by turns.
void find_edges(const TileGridDef& grid, int row, std::span<const int> columns, std::vector<int>& edges) {
  const std::uint8_t* tiles =
      &grid.solid[static_cast<std::size_t>(row) * static_cast<std::size_t>(grid.columns)];
  edges.clear();
  const auto is_filled = [tiles](int column) { return tiles[column] != 0; };
  for (auto at = columns.begin(); (at = std::find_if(at, columns.end(), is_filled)) != columns.end();) {
    edges.push_back(static_cast<int>(at - columns.begin()));
    at = std::find_if_not(at, columns.end(), is_filled);
    edges.push_back(static_cast<int>(at - columns.begin()));
  }
}

}  // namespace

void Painter::fill(const TileGridDef& grid, Color color) {
  if (!is_shown(grid, view_)) return;
  const Aabb pixels{camera_.to_screen(grid.origin),
                    camera_.to_screen(corner_of(grid, grid.columns, grid.rows))};
  const auto cell_under = [&](int x, int y) {
    return grid.nearest_cell(camera_.to_world({x + 0.5, y + 0.5}));
  };
  const int left = frame_->column_from(pixels.min.x);
  std::vector<int> columns;
  for (int x = left; x < frame_->column_from(pixels.max.x); ++x) columns.push_back(cell_under(x, 0).column);

  std::vector<int> edges;
  int last_row = -1;
  for (int y = frame_->row_from(pixels.min.y); y < frame_->row_from(pixels.max.y); ++y) {
    const int row = cell_under(0, y).row;
    if (std::exchange(last_row, row) != row) find_edges(grid, row, columns, edges);
    for (std::size_t i = 1; i < edges.size(); i += 2)
      frame_->fill_span(y, left + edges[i - 1], left + edges[i], color);
  }
}

void Painter::trace(const TileGridDef& grid, Color color) {
  constexpr double kLeastPixels = 3;
  if (!is_shown(grid, view_)) return;
  if (std::min(grid.cell_size.x, grid.cell_size.y) * camera_.scale() < kLeastPixels) return;
  const Cell first = grid.nearest_cell(view_.min);
  const Cell last = grid.nearest_cell(view_.max);
  for (int row = first.row; row <= last.row + 1; ++row) {
    for (int column = first.column; column <= last.column + 1; ++column) {
      const bool solid = grid.tile({column, row});
      const Vec2 corner = corner_of(grid, column, row);
      if (solid != grid.tile({column - 1, row})) line(corner, corner_of(grid, column, row + 1), color);
      if (solid != grid.tile({column, row - 1})) line(corner, corner_of(grid, column + 1, row), color);
    }
  }
}

}  // namespace jostle::cli
