#include <jostle/outbreak/city.hpp>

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

Aabb bounds_of(const TileGridDef& city) {
  return {city.origin, city.origin + Vec2{city.columns * city.cell_size.x, city.rows * city.cell_size.y}};
}

bool is_blocked(const TileGridDef& city, Vec2 point) {
  const double column = (point.x - city.origin.x) / city.cell_size.x;
  const double row = (point.y - city.origin.y) / city.cell_size.y;
  if (!(column >= 0 && column < city.columns && row >= 0 && row < city.rows)) return true;
  const std::size_t cell = static_cast<std::size_t>(row) * static_cast<std::size_t>(city.columns) +
                           static_cast<std::size_t>(column);
  return cell < city.solid.size() && city.solid[cell] != 0;
}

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
