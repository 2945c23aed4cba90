#include "outbreak/streets.hpp"

#include <jostle/outbreak/city.hpp>

#include <cmath>
#include <utility>
#include <vector>

namespace jostle::outbreak {
namespace {

std::size_t index_of(const TileGridDef& grid, int column, int row) {
  return static_cast<std::size_t>(row) * static_cast<std::size_t>(grid.columns) +
         static_cast<std::size_t>(column);
}

// How many cells must be joined to span `width`; more than there are, if they cannot.
int cells_to_span(double width, double cell_size, int cells) {
  return static_cast<int>(std::min(std::ceil(width / cell_size), cells + 1.0));
}

TileGridDef widened(const TileGridDef& city, double width) {
  const int across = cells_to_span(width, city.cell_size.x, city.columns);
  const int down = cells_to_span(width, city.cell_size.y, city.rows);
  if (across > city.columns || down > city.rows) {
    return {.columns = 1, .rows = 1, .solid = {1}, .cell_size = city.bounds().size(), .origin = city.origin};
  }
  TileGridDef wide{.columns = city.columns / across,
                   .rows = city.rows / down,
                   .cell_size = {city.cell_size.x * across, city.cell_size.y * down},
                   .origin = city.origin};
  wide.solid.resize(index_of(wide, 0, wide.rows));
  if (city.solid.empty()) return wide;
  for (int row = 0; row < wide.rows * down; ++row) {
    for (int column = 0; column < wide.columns * across; ++column) {
      if (city.solid[index_of(city, column, row)] != 0)
        wide.solid[index_of(wide, column / across, row / down)] = 1;
    }
  }
  return wide;
}

// Collects the cells that can be reached from `start`, and fills them so that none is collected twice.
std::vector<std::uint32_t> flood(TileGridDef& grid, std::uint32_t start) {
  const auto columns = static_cast<std::uint32_t>(grid.columns);
  std::vector<std::uint32_t> area;
  const auto visit = [&](std::uint32_t cell) {
    if (std::exchange(grid.solid[cell], 1) == 0) area.push_back(cell);
  };
  visit(start);
  for (std::size_t visited = 0; visited < area.size();) {
    const std::uint32_t cell = area[visited++];
    if (cell % columns > 0) visit(cell - 1);
    if (cell % columns + 1 < columns) visit(cell + 1);
    if (cell >= columns) visit(cell - columns);
    if (cell + columns < grid.solid.size()) visit(cell + columns);
  }
  return area;
}

}  // namespace

bool Streets::holds(Vec2 point) const {
  if (!grid.solid.empty()) return !is_blocked(grid, point);
  const std::optional<Cell> cell = grid.cell_at(point);
  if (!cell) return false;
  const auto run = std::ranges::upper_bound(runs, std::pair(cell->row, cell->column), {},
                                            [](const CellRun& one) { return std::pair(one.row, one.end); });
  return run != runs.end() && run->row == cell->row && run->first <= cell->column;
}

Streets connected_streets(const TileGridDef& city, const Scenario& scenario) {
  TileGridDef streets = widened(city, 2 * clearance(scenario));
  std::vector<std::uint32_t> largest;
  for (std::uint32_t cell = 0; cell < streets.solid.size(); ++cell) {
    if (streets.solid[cell] != 0) continue;
    std::vector<std::uint32_t> area = flood(streets, cell);
    if (area.size() > largest.size()) largest = std::move(area);
  }
  for (const std::uint32_t cell : largest) streets.solid[cell] = 0;
  return {std::move(streets)};
}

}  // namespace jostle::outbreak
