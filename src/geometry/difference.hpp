#pragma once

#include <jostle/core/limits.hpp>
#include <jostle/core/vec2.hpp>

#include "geometry/hull.hpp"

#include <array>
#include <cstddef>

namespace jostle::detail {

/// The Minkowski difference of two hulls: the offsets at which `b` overlaps `a`. It is a convex core with a
/// rounded skin too, so a test of the pair is a test of one point, the offset, against it.
///
/// Edge k leads from corner k to corner k + 1. Edges may have no length, so their directions always come
/// from the normals.
class Difference {
 public:
  /// At least one of the hulls must have edges. If `b` has none, the corners are numbered like those of `a`.
  Difference(const Hull& a, const Hull& b, Vec2 offset);

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] double radius() const { return radius_; }
  [[nodiscard]] Vec2 offset() const { return offset_; }
  /// From corner k to the offset. Like `normal`, it takes k up to and including `size()`, which is 0 again.
  [[nodiscard]] Vec2 from_corner(std::size_t k) const { return {edges_[k].x, edges_[k].y}; }
  [[nodiscard]] Vec2 normal(std::size_t k) const { return {edges_[k].normal_x, edges_[k].normal_y}; }

  [[nodiscard]] std::size_t next(std::size_t k) const { return k + 1 < size_ ? k + 1 : 0; }
  [[nodiscard]] std::size_t previous(std::size_t k) const { return (k > 0 ? k : size_) - 1; }

 private:
  // Not made of `Vec2`, which would have the whole array cleared for every pair.
  struct Edge {
    double x;
    double y;
    double normal_x;
    double normal_y;
  };

  static Edge make_edge(Vec2 from_corner, Vec2 normal) {
    return {from_corner.x, from_corner.y, normal.x, normal.y};
  }
  void merge_edges(const Hull& a, const Hull& b, Vec2 offset);

  std::array<Edge, 2 * limits::kMaxPolygonPoints + 1> edges_;
  std::size_t size_ = 0;
  double radius_;
  Vec2 offset_;
};

/// Whether both are circles, whose difference is a circle.
[[nodiscard]] inline bool are_circles(const Hull& a, const Hull& b) {
  return a.normals.empty() && b.normals.empty();
}

/// From the corner of the difference that two points make, to the offset. Swapping the pair negates it
/// exactly.
[[nodiscard]] inline Vec2 from_corner(Vec2 point_a, Vec2 point_b, Vec2 offset) {
  return offset - (point_a - point_b);
}

}  // namespace jostle::detail
