#pragma once

#include <jostle/core/aabb.hpp>
#include <jostle/core/vec2.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

namespace jostle::workloads {

/// Points in a plain grid of unit cells, so that results are judged by code that is not an engine's. Points
/// outside the area, NaN too, go to its border.
class PointGrid {
 public:
  PointGrid(const Aabb& area, std::span<const Vec2> points)
      : origin_(area.min),
        width_(static_cast<std::size_t>(std::max(area.size().x, area.size().y)) + 1),
        cells_(width_ * width_) {
    for (std::uint32_t i = 0; i < points.size(); ++i)
      cells_[line(points[i].y - origin_.y) * width_ + line(points[i].x - origin_.x)].push_back(i);
  }

  /// Calls `visit` with the number of every point in `box`, and of some others near it.
  template <class Visit>
  void for_each_near(const Aabb& box, const Visit& visit) const {
    const Aabb local = translated(box, -origin_);
    for (std::size_t row = line(local.min.y); row <= line(local.max.y); ++row) {
      for (std::size_t column = line(local.min.x); column <= line(local.max.x); ++column)
        std::ranges::for_each(cells_[row * width_ + column], visit);
    }
  }

 private:
  [[nodiscard]] std::size_t line(double coordinate) const {
    return static_cast<std::size_t>(std::fmin(std::fmax(coordinate, 0), static_cast<double>(width_ - 1)));
  }

  Vec2 origin_;
  std::size_t width_;
  std::vector<std::vector<std::uint32_t>> cells_;
};

}  // namespace jostle::workloads
