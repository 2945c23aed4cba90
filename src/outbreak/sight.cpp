#include "outbreak/sight.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace jostle::outbreak {
namespace {

// A walk along one axis, through the cells that a line passes.
struct Crossing {
  Crossing(double from, double to, int cells, std::ptrdiff_t cell_stride) {
    const auto cell_of = [&](double at) { return static_cast<int>(std::clamp(at, 0.0, cells - 1.0)); };
    const int first = cell_of(from);
    start = first * cell_stride;
    left = std::abs(cell_of(to) - first);
    if (left == 0) return;
    stride = to > from ? cell_stride : -cell_stride;
    interval = 1 / std::abs(to - from);
    next = (to > from ? first + 1 - from : from - first) * interval;
  }

  // Crosses into the next cell, and returns the change of its index.
  std::ptrdiff_t cross() {
    next = --left == 0 ? kNever : next + interval;
    return stride;
  }

  static constexpr double kNever = std::numeric_limits<double>::infinity();
  std::ptrdiff_t start = 0;
  std::ptrdiff_t stride = 0;
  int left = 0;
  double next = kNever;  // Where the line meets the next border, as a fraction of its length.
  double interval = 0;
};

}  // namespace

bool is_in_sight(const TileGridDef& city, Vec2 from, Vec2 to) {
  if (city.solid.empty()) return true;
  from -= city.origin;
  to -= city.origin;
  Crossing across(from.x / city.cell_size.x, to.x / city.cell_size.x, city.columns, 1);
  Crossing down(from.y / city.cell_size.y, to.y / city.cell_size.y, city.rows, city.columns);
  auto cell = city.solid.begin() + across.start + down.start;
  while (*cell == 0 && across.left + down.left > 0) {
    cell += down.left == 0 || across.next < down.next ? across.cross() : down.cross();
  }
  return *cell == 0;
}

}  // namespace jostle::outbreak
