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
  [[nodiscard]] Aabb bounds() const;

  /// Whether `point` is inside a closed outline.
  [[nodiscard]] bool encloses(Vec2 point) const;
  /// From `point` to the nearest point of the line.
  [[nodiscard]] Vec2 way_to_border(Vec2 point) const;

 private:
  void check_simple() const;

  std::vector<Vec2> points_;
  bool closed_;
};

}  // namespace jostle::detail
