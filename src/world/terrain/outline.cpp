#include "world/terrain/outline.hpp"

#include "core/check.hpp"
#include "world/terrain/crossing.hpp"

#include <algorithm>

namespace jostle::detail {

Outline::Outline(const OutlineDef& def) : points_(def.points), closed_(def.closed) {
  if (closed_ && def.one_way) reject("closed", "true", "be false for a one-way outline");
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
  build_tree();
}

Aabb Outline::segment_bounds(std::uint32_t segment) const {
  return merged({points_[segment], points_[segment]}, {points_[segment + 1], points_[segment + 1]});
}

/// A finely drawn curve has many segments near each body, and one entry for several spares the index most of
/// its work. A run stays nearly straight, so that its box holds little else.
std::uint32_t Outline::run_from(std::uint32_t first) const {
  constexpr std::uint32_t kLeastSegmentsOfCurve = 256;
  constexpr std::uint32_t kLongestRun = 16;
  constexpr double kLeastChordShare = 0.9;  // Of the run's length.
  if (segment_count() < kLeastSegmentsOfCurve) return 1;
  double way = 0;
  std::uint32_t end = first;
  for (; end < std::min(segment_count(), first + kLongestRun); ++end) {
    way += length(points_[end + 1] - points_[end]);
    if (length(points_[end + 1] - points_[first]) < kLeastChordShare * way) break;
  }
  return std::max(end - first, 1U);
}

void Outline::build_tree() {
  tree_.resize(2 * std::size_t{segment_count()});
  for (std::uint32_t i = 0; i < segment_count(); ++i) tree_[segment_count() + i] = segment_bounds(i);
  for (std::size_t node = segment_count() - 1; node > 0; --node)
    tree_[node] = merged(tree_[2 * node], tree_[2 * node + 1]);
}

template <class Wanted, class Rank, class Visit>
void Outline::search(std::size_t node, const Wanted& wanted, const Rank& rank, const Visit& visit) const {
  if (!wanted(tree_[node])) return;
  if (node >= segment_count())
    return visit(points_[node - segment_count()], points_[node - segment_count() + 1]);
  const std::size_t first = 2 * node + (rank(tree_[2 * node + 1]) < rank(tree_[2 * node]) ? 1 : 0);
  search(first, wanted, rank, visit);
  search(first ^ 1U, wanted, rank, visit);
}

bool Outline::encloses(Vec2 point) const {
  bool inside = false;
  const auto on_ray = [&](const Aabb& box) {
    return closed_ && box.min.y <= point.y && point.y <= box.max.y && point.x <= box.max.x;
  };
  const auto count_crossing = [&](Vec2 a, Vec2 b) {
    if ((a.y > point.y) != (b.y > point.y) && (cross(a - point, b - point) > 0) == (b.y > point.y))
      inside = !inside;
  };
  search(
      1, on_ray, [](const Aabb&) { return 0; }, count_crossing);
  return inside;
}

Vec2 Outline::way_to_border(Vec2 point) const {
  Vec2 shortest = points_[0] - point;
  const auto squared_distance = [&](const Aabb& box) {
    return length_squared(
        Vec2{std::clamp(point.x, box.min.x, box.max.x), std::clamp(point.y, box.min.y, box.max.y)} - point);
  };
  const auto keep_shortest = [&](Vec2 a, Vec2 b) {
    const Vec2 way =
        (a - point) + (b - a) * std::clamp(dot(point - a, b - a) / length_squared(b - a), 0.0, 1.0);
    if (length_squared(way) < length_squared(shortest)) shortest = way;
  };
  search(
      1, [&](const Aabb& box) { return squared_distance(box) < length_squared(shortest); }, squared_distance,
      keep_shortest);
  return shortest;
}

void Outline::check_simple() const {
  if (const auto sides = find_crossing(points_)) {
    throw Error("the outline crosses itself: its side from " + to_text(points_[sides->first]) +
                " crosses the one from " + to_text(points_[sides->second]));
  }
}

}  // namespace jostle::detail
