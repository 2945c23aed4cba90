#pragma once

#include <jostle/core/aabb.hpp>
#include <jostle/core/vec2.hpp>

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

namespace jostle::outbreak {

/// Points sorted into cells of about two each. The world's own index has cells the size of a body, of which a
/// line of sight spans hundreds.
class PointGrid {
 public:
  void assign(std::span<const Vec2> points);

  [[nodiscard]] double cell_size() const { return cell_size_; }

  /// Calls `visit(point, squared distance)` for each point within `reach` of `center`.
  template <class Visit>
  void for_each_within(Vec2 center, double reach, const Visit& visit) const {
    const Aabb box = expanded({center, center}, reach);
    if (points_.empty() || !touches(box, bounds_)) return;
    const std::uint32_t left = column_at(box.min.x);
    const std::uint32_t right = column_at(box.max.x) + 1;
    const std::uint32_t bottom = row_at(box.max.y);
    for (std::uint32_t row = row_at(box.min.y); row <= bottom; ++row) {
      const std::uint32_t end = starts_[row * columns_ + right];
      for (std::uint32_t i = starts_[row * columns_ + left]; i < end; ++i) {
        const double squared = length_squared(points_[i] - center);
        if (squared <= reach * reach) visit(points_[i], squared);
      }
    }
  }

 private:
  [[nodiscard]] std::uint32_t cell_along(double offset, std::uint32_t cells) const {
    return static_cast<std::uint32_t>(std::clamp(offset * cells_per_unit_, 0.0, cells - 1.0));
  }
  [[nodiscard]] std::uint32_t column_at(double x) const { return cell_along(x - bounds_.min.x, columns_); }
  [[nodiscard]] std::uint32_t row_at(double y) const { return cell_along(y - bounds_.min.y, rows_); }

  Aabb bounds_;
  double cell_size_ = 1;
  double cells_per_unit_ = 1;
  std::uint32_t columns_ = 0;
  std::uint32_t rows_ = 0;
  std::vector<std::uint32_t> cells_;   // Of the points as they were given.
  std::vector<std::uint32_t> starts_;  // Where each cell's points begin.
  std::vector<Vec2> points_;
};

}  // namespace jostle::outbreak
