#pragma once

#include <jostle/core/aabb.hpp>
#include <jostle/world/terrain.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace jostle::detail {

/// A line of segments. To a moving body each is a wall from both sides; the inside of a closed one matters
/// only to what is put there.
class Outline {
 public:
  /// Drops repeated points. Throws `Error` if too few are left, or if a closed outline crosses itself.
  explicit Outline(const OutlineDef& def);

  [[nodiscard]] bool closed() const { return closed_; }
  /// A closed outline ends on its first point.
  [[nodiscard]] std::span<const Vec2> points() const { return points_; }
  [[nodiscard]] std::uint32_t segment_count() const { return static_cast<std::uint32_t>(points_.size() - 1); }
  [[nodiscard]] Aabb segment_bounds(std::uint32_t segment) const;
  /// How many segments from this one on are indexed together.
  [[nodiscard]] std::uint32_t run_from(std::uint32_t first) const;
  [[nodiscard]] Aabb bounds() const { return tree_[1]; }

  /// Whether `point` is inside a closed outline.
  [[nodiscard]] bool encloses(Vec2 point) const;
  /// From `point` to the nearest point of the line.
  [[nodiscard]] Vec2 way_to_border(Vec2 point) const;

 private:
  void check_simple() const;
  void build_tree();
  /// Visits the segments under `node` whose boxes pass `wanted`, those with the least `rank` of box first.
  template <class Wanted, class Rank, class Visit>
  void search(std::size_t node, const Wanted& wanted, const Rank& rank, const Visit& visit) const;

  std::vector<Vec2> points_;
  bool closed_;
  /// A binary tree of boxes around runs of segments. Node 1 is the root, and the second half are the
  /// segments.
  std::vector<Aabb> tree_;
};

}  // namespace jostle::detail
