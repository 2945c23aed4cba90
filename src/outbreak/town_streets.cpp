#include "outbreak/town_streets.hpp"

#include <cmath>
#include <cstdint>
#include <numeric>
#include <span>
#include <utility>

// The rows of cells are visited from north to south, with the sides of the outlines that reach into each.
// Only the runs of free cells are kept, and a run ends at a wall, so their number follows the walls' length.

namespace jostle::outbreak {
namespace {

struct WallSide {
  Vec2 top;
  Vec2 bottom;
  std::uint32_t outline = 0;
  bool encloses = false;

  [[nodiscard]] double x_at(double y) const {
    if (y <= top.y) return top.x;
    return y >= bottom.y ? bottom.x : top.x + (bottom.x - top.x) * ((y - top.y) / (bottom.y - top.y));
  }
};

// They are measured from the town's corner, and sorted by their tops.
std::vector<WallSide> sides_of(const formats::Town& town) {
  std::vector<WallSide> sides;
  for (std::uint32_t number = 0; number < town.outlines.size(); ++number) {
    const OutlineDef& outline = town.outlines[number];
    const std::vector<Vec2>& points = outline.points;
    for (std::size_t i = outline.closed ? 0 : 1; i < points.size(); ++i) {
      const Vec2 a = points[i] - town.bounds.min;
      const Vec2 b = points[(i == 0 ? points.size() : i) - 1] - town.bounds.min;
      sides.push_back({a.y < b.y ? a : b, a.y < b.y ? b : a, number, outline.closed});
    }
  }
  std::ranges::sort(sides, {}, [](const WallSide& side) { return side.top.y; });
  return sides;
}

// Cells are as wide as a person, unless the town is so vast that they would take long to visit.
double cell_width(std::span<const WallSide> sides, Vec2 size, double person) {
  constexpr double kMostRows = 0x1p19;
  constexpr double kMostSidesInRows = 0x1p25;
  double heights = 0;
  for (const WallSide& side : sides) heights += side.bottom.y - side.top.y;
  return std::max({person, std::max(size.x, size.y) / kMostRows, heights / kMostSidesInRows});
}

class RowScanner {
 public:
  RowScanner(std::span<const WallSide> sides, const TileGridDef& grid)
      : ahead_(sides), width_(grid.cell_size.x), columns_(grid.columns) {}

  // The rows must be asked for in order.
  void add_free_runs(int row, std::vector<CellRun>& runs) {
    const double top = row * width_;
    const double bottom = (row + 1) * width_;
    for (; !ahead_.empty() && ahead_.front().top.y < bottom; ahead_ = ahead_.subspan(1))
      active_.push_back(ahead_.front());
    std::erase_if(active_, [&](const WallSide& side) { return side.bottom.y < top; });
    find_blocked(top, bottom);
    int free_from = 0;
    for (const auto& [first, end] : blocked_) {
      if (first > free_from) runs.push_back({row, free_from, first});
      free_from = std::max(free_from, end);
    }
    if (free_from < columns_) runs.push_back({row, free_from, columns_});
  }

 private:
  // A cell that no side reaches is wholly inside an outline or wholly outside, so its middle tells which.
  void find_blocked(double top, double bottom) {
    const double middle = (top + bottom) / 2;
    blocked_.clear();
    passes_.clear();
    for (const WallSide& side : active_) {
      block(side.x_at(top), side.bottom.y <= bottom ? side.bottom.x : side.x_at(bottom));
      if (side.encloses && side.top.y <= middle && middle < side.bottom.y)
        passes_.emplace_back(side.outline, side.x_at(middle));
    }
    std::ranges::sort(passes_);
    for (std::size_t i = 1; i < passes_.size(); i += 2) block(passes_[i - 1].second, passes_[i].second);
    std::ranges::sort(blocked_);
  }

  void block(double from, double to) {
    const auto column = [&](double cells) {
      return static_cast<int>(std::clamp<double>(cells, 0, columns_));
    };
    blocked_.emplace_back(column(std::min(from, to) / width_), column(std::max(from, to) / width_ + 1));
  }

  std::span<const WallSide> ahead_;
  double width_;
  int columns_;
  std::vector<WallSide> active_;
  std::vector<std::pair<int, int>> blocked_;              // Each is a first column and an end.
  std::vector<std::pair<std::uint32_t, double>> passes_;  // An outline, and where it meets the row's middle.
};

// Gives each run the number of the first run of its connected area.
std::vector<std::uint32_t> areas_of(std::span<const CellRun> runs) {
  std::vector<std::uint32_t> parents(runs.size());
  std::iota(parents.begin(), parents.end(), 0U);
  const auto root = [&](std::uint32_t run) {
    while (parents[run] != run) run = parents[run] = parents[parents[run]];
    return run;
  };
  std::uint32_t above = 0;
  for (std::uint32_t run = 0; run < runs.size(); ++run) {
    const auto [row, first, end] = runs[run];
    while (std::pair(runs[above].row, runs[above].end) <= std::pair(row - 1, first)) ++above;
    for (std::uint32_t other = above; runs[other].row < row && runs[other].first < end; ++other) {
      const std::uint32_t a = root(other);
      const std::uint32_t b = root(run);
      parents[std::max(a, b)] = std::min(a, b);
    }
  }
  for (std::uint32_t run = 0; run < runs.size(); ++run) parents[run] = root(run);
  return parents;
}

void keep_largest_area(std::vector<CellRun>& runs) {
  const std::vector<std::uint32_t> areas = areas_of(runs);
  std::vector<std::int64_t> cells(runs.size());
  for (std::size_t i = 0; i < runs.size(); ++i) cells[areas[i]] += runs[i].end - runs[i].first;
  const auto largest = static_cast<std::uint32_t>(std::ranges::max_element(cells) - cells.begin());
  std::size_t kept = 0;
  for (std::size_t i = 0; i < runs.size(); ++i) {
    if (areas[i] == largest) runs[kept++] = runs[i];
  }
  runs.resize(kept);
  runs.shrink_to_fit();
}

}  // namespace

Streets connected_streets(const formats::Town& town, const Scenario& scenario) {
  const std::vector<WallSide> sides = sides_of(town);
  const Vec2 size = town.bounds.size();
  const double width = cell_width(sides, size, 2 * clearance(scenario));
  Streets streets{{.columns = static_cast<int>(size.x / width),
                   .rows = static_cast<int>(size.y / width),
                   .cell_size = {width, width},
                   .origin = town.bounds.min}};
  RowScanner scanner(sides, streets.grid);
  for (int row = 0; row < streets.grid.rows; ++row) scanner.add_free_runs(row, streets.runs);
  keep_largest_area(streets.runs);
  return streets;
}

}  // namespace jostle::outbreak
