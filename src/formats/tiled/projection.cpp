#include "formats/tiled/projection.hpp"

#include "formats/tiled/figure.hpp"

#include <algorithm>
#include <cmath>

namespace jostle::detail::tiled {

Affine isometric_objects(Vec2 cell_size, int rows) {
  // Along both axes, a cell is as long as its picture is high.
  const double across = cell_size.x / cell_size.y / 2;
  return {{across, 0.5}, {-across, 0.5}, {std::floor(rows * cell_size.x / 2), 0}};
}

Projection::Projection(const Node& map, Vec2 cell_size, int rows)
    : orientation_(static_cast<Orientation>(
          map.choice("orientation", {"orthogonal", "isometric", "staggered", "hexagonal", "oblique"}))) {
  if (orientation_ == Orientation::kIsometric) {
    set_isometric(cell_size, rows);
  } else if (orientation_ == Orientation::kStaggered || orientation_ == Orientation::kHexagonal) {
    set_staggered(map, cell_size);
  } else {
    set_oblique(cell_size, orientation_ == Orientation::kOblique ? map.vector("skewx", "skewy") : Vec2{});
  }
}

void Projection::set_oblique(Vec2 cell_size, Vec2 skew) {
  const Vec2 right{cell_size.x, skew.y};
  const Vec2 down{skew.x, cell_size.y};
  objects_ = {right / cell_size.x, down / cell_size.y};
  anchors_ = {right, down, down};
  footprint_ = {{}, -down, right - down, right};
}

void Projection::set_isometric(Vec2 cell_size, int rows) {
  const Vec2 half = cell_size / 2;
  objects_ = isometric_objects(cell_size, rows);
  anchors_ = {half, {-half.x, half.y}, objects_.offset + Vec2{-half.x, cell_size.y}};
  footprint_ = {{0, -half.y}, {half.x, -cell_size.y}, {cell_size.x, -half.y}, {half.x, 0}};
}

/// A staggered map's diamond is a hexagon whose straight sides have no length.
void Projection::set_staggered(const Node& map, Vec2 cell_size) {
  const bool along_x = map.choice("staggeraxis", {"y", "x"}) == 1;
  staggers_even_ = map.choice("staggerindex", {"odd", "even"}) == 1;
  constexpr int kLongest =
      limits::kMaxTiledSide;  // The editor lets a side be longer than its tile, or negative.
  const auto length = static_cast<double>(
      orientation_ == Orientation::kHexagonal ? map.whole("hexsidelength", -kLongest, kLongest, 0) : 0);
  const Vec2 side = along_x ? Vec2{length, 0} : Vec2{0, length};
  // The editor works in whole pixels, so an odd size loses one.
  const Vec2 tip{std::floor((cell_size.x - side.x) / 2), std::floor((cell_size.y - side.y) / 2)};
  const Vec2 step = tip + side;
  const Vec2 size = step + tip;
  anchors_ = scaling(along_x ? Vec2{step.x, size.y} : Vec2{size.x, step.y});
  anchors_.offset = {0, size.y};
  stagger_ = along_x ? Vec2{0, step.y} : Vec2{step.x, 0};
  footprint_ = {{0, step.y},     {0, tip.y},       {tip.x, 0},       {step.x, 0},
                {size.x, tip.y}, {size.x, step.y}, {step.x, size.y}, {tip.x, size.y}};
  for (Vec2& corner : footprint_) corner.y -= size.y;
}

Vec2 Projection::anchor(Cell cell) const {
  const bool is_even = (stagger_.x != 0 ? cell.row : cell.column) % 2 == 0;
  const Vec2 regular = anchors_({static_cast<double>(cell.column), static_cast<double>(cell.row)});
  return is_even == staggers_even_ ? regular + stagger_ : regular;
}

Aabb Projection::bounds(const Block& block) const {
  // With a stagger, the outermost cell can be the one next to a corner.
  const auto ends = [](int first, int count) {
    const int last = first + count - 1;
    return std::vector{first, std::min(first + 1, last), last};
  };
  std::vector<Vec2> anchors;
  for (const int row : ends(block.first.row, block.rows)) {
    for (const int column : ends(block.first.column, block.columns)) anchors.push_back(anchor({column, row}));
  }
  const Aabb cell = bounds_of(footprint_);
  const Aabb spread = bounds_of(anchors);
  return {spread.min + cell.min, spread.max + cell.max};
}

}  // namespace jostle::detail::tiled
