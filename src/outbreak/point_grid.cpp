#include "outbreak/point_grid.hpp"

#include <cmath>
#include <numeric>

namespace jostle::outbreak {

void PointGrid::assign(std::span<const Vec2> points) {
  points_.resize(points.size());
  if (points.empty()) return;
  Aabb bounds{points.front(), points.front()};
  for (const Vec2 point : points) bounds = merged(bounds, {point, point});
  bounds_ = bounds;

  const Vec2 size = bounds.size();
  const double cells = static_cast<double>(points.size()) / 2;
  // The second term is for points in a line, and the third for points in one place.
  cell_size_ =
      std::max({std::sqrt(size.x * size.y / cells), (size.x + size.y) / cells, size == Vec2{} ? 1.0 : 1e-30});
  cells_per_unit_ = 1 / cell_size_;
  columns_ = static_cast<std::uint32_t>(size.x * cells_per_unit_) + 1;
  rows_ = static_cast<std::uint32_t>(size.y * cells_per_unit_) + 1;

  cells_.resize(points.size());
  std::transform(points.begin(), points.end(), cells_.begin(),
                 [&](Vec2 point) { return row_at(point.y) * columns_ + column_at(point.x); });
  starts_.assign(std::size_t{columns_} * rows_ + 1, 0);
  for (const std::uint32_t cell : cells_) ++starts_[cell];
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  for (std::size_t i = 0; i < points.size(); ++i) points_[--starts_[cells_[i]]] = points[i];
}

}  // namespace jostle::outbreak
