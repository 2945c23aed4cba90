#include "world/terrain/outline.hpp"

#include <jostle/spatial/find_pairs.hpp>

#include "core/check.hpp"

#include <algorithm>

namespace jostle::detail {
namespace {

bool straddles(Vec2 from, Vec2 to, Vec2 a, Vec2 b) {
  const double side_a = cross(to - from, a - from);
  const double side_b = cross(to - from, b - from);
  return (side_a < 0 && side_b > 0) || (side_a > 0 && side_b < 0);
}

}  // namespace

Outline::Outline(const OutlineDef& def) : points_(def.points), closed_(def.closed) {
  check_count("the number of points", points_.size(), limits::kMaxItems);
  for (std::size_t i = 0; i < points_.size(); ++i) check_vector({"points", i}, points_[i]);
  if (closed_ && !points_.empty()) points_.push_back(def.points.front());
  points_.erase(
      std::unique(points_.begin(), points_.end(), [](Vec2 a, Vec2 b) { return length_squared(a - b) == 0; }),
      points_.end());
  if (points_.size() < (closed_ ? 4U : 2U)) {
    const std::size_t distinct = closed_ && points_.size() > 1 ? points_.size() - 1 : points_.size();
    reject("the number of distinct points", std::to_string(distinct),
           closed_ ? "be at least 3 for a closed outline" : "be at least 2 for a chain");
  }
  if (closed_) check_simple();
}

Aabb Outline::segment_bounds(std::uint32_t segment) const {
  return merged({points_[segment], points_[segment]}, {points_[segment + 1], points_[segment + 1]});
}

Aabb Outline::bounds() const {
  Aabb all{points_[0], points_[0]};
  for (const Vec2 point : points_) all = merged(all, {point, point});
  return all;
}

bool Outline::encloses(Vec2 point) const {
  bool inside = false;
  for (std::uint32_t i = 0; closed_ && i < segment_count(); ++i) {
    const Vec2 a = points_[i] - point;
    const Vec2 b = points_[i + 1] - point;
    if ((a.y > 0) != (b.y > 0) && (cross(a, b) > 0) == (b.y > 0)) inside = !inside;
  }
  return inside;
}

Vec2 Outline::way_to_border(Vec2 point) const {
  Vec2 shortest = points_[0] - point;
  for (std::uint32_t i = 0; i < segment_count(); ++i) {
    const Vec2 start = points_[i] - point;
    const Vec2 along = points_[i + 1] - points_[i];
    const Vec2 way = start + along * std::clamp(-dot(start, along) / length_squared(along), 0.0, 1.0);
    if (length_squared(way) < length_squared(shortest)) shortest = way;
  }
  return shortest;
}

void Outline::check_simple() const {
  std::vector<Aabb> boxes(segment_count());
  for (std::uint32_t i = 0; i < segment_count(); ++i) boxes[i] = segment_bounds(i);
  const auto check_batch = [&](std::span<const Pair> batch) {
    for (const auto [i, j] : batch) {
      if (straddles(points_[i], points_[i + 1], points_[j], points_[j + 1]) &&
          straddles(points_[j], points_[j + 1], points_[i], points_[i + 1])) {
        throw Error("the outline crosses itself: its side from " + to_text(points_[i]) +
                    " crosses the one from " + to_text(points_[j]));
      }
    }
  };
  for_each_pair(boxes, check_batch, {.within = 0, .threads = 1});
}

}  // namespace jostle::detail
