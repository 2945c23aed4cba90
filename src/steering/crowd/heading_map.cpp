#include "steering/crowd/heading_map.hpp"

#include <bit>

namespace jostle::detail {

void HeadingMap::start(double typical_radius, const Aabb& bounds, std::size_t count) {
  constexpr double kCellInRadii = 10;
  constexpr double kLeastSide = 16;
  constexpr double kMostCellsPerAgent = 4;
  per_cell_ = 1 / (kCellInRadii * typical_radius);
  const double most = kMostCellsPerAgent * static_cast<double>(count) + kLeastSide * kLeastSide;
  const auto side_for = [&](double length) {
    return std::bit_ceil(static_cast<std::uint32_t>(std::clamp(length * per_cell_ + 1, kLeastSide, most)));
  };
  columns_ = side_for(bounds.size().x);
  rows_ = side_for(bounds.size().y);
  while (static_cast<double>(columns_) * rows_ > most) (columns_ > rows_ ? columns_ : rows_) /= 2;
  cells_.assign(std::size_t{columns_} * rows_, 0);
}

HeadingMap::Marks HeadingMap::within(const Aabb& box) const {
  constexpr double kMostCellsAcross = 8;
  if (magnitude(box.size()) * per_cell_ > kMostCellsAcross) return kAnyHeading | kStreamNews;
  const std::uint32_t first_column = cell_along(box.min.x);
  const std::uint32_t end_column = cell_along(box.max.x) + 1;
  Marks marks = 0;
  for (std::uint32_t row = cell_along(box.min.y), end = cell_along(box.max.y) + 1; row != end; ++row) {
    for (std::uint32_t column = first_column; column != end_column; ++column)
      marks |= cells_[key_of(column, row)];
  }
  return marks;
}

HeadingMap::Marks HeadingMap::opposed_to(Vec2 heading) {
  // The middle of an octant is 22.5° off its axis. One that is over 82.5° off the heading may hold such an
  // agent.
  constexpr Vec2 kMiddle{0.924, 0.383};
  constexpr double kMostCosine = 0.131;
  unsigned marks = 0;
  for (unsigned octant = 0; octant < 8; ++octant) {
    const Vec2 way{(octant & 1U) != 0 ? -heading.x : heading.x, (octant & 2U) != 0 ? -heading.y : heading.y};
    const double cosine = dot(way, (octant & 4U) != 0 ? Vec2{kMiddle.y, kMiddle.x} : kMiddle);
    marks |= (cosine < kMostCosine ? 1U : 0U) << octant;
  }
  return static_cast<Marks>(marks);
}

}  // namespace jostle::detail
