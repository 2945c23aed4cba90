#pragma once

#include <jostle/core/vec2.hpp>

#include "geometry/difference.hpp"
#include "geometry/directions.hpp"
#include "geometry/nearest.hpp"

#include <cstddef>
#include <optional>

namespace jostle::detail {

/// The displacement of `a`, which is not zero. It takes the offset the opposite way.
struct Path {
  explicit Path(Vec2 by) : displacement(by), heading(polar(by)) {}

  /// How far the line of the path passes beside a point, times the path's length. The displacement is used
  /// as given, so that a path aimed exactly at a corner yields exactly 0.
  [[nodiscard]] double beside(Vec2 from_point) const { return cross(displacement, from_point); }
  /// The fraction of the path at which it draws level with a point.
  [[nodiscard]] double level_with(Vec2 from_point) const {
    return dot(heading.unit, from_point) / heading.length;
  }

  Vec2 displacement;
  Polar heading;
};

/// Where the line of a path enters a difference.
struct Entry {
  Vec2 normal;
  double gap = 0;         ///< Along `normal`, at the start.
  double t = 0;           ///< May be more than 1.
  std::size_t index = 0;  ///< Of the edge or corner.
  bool on_edge = false;
};

// Both count grazing as entering. The path must start outside or touching, and head nearer.

[[nodiscard]] std::optional<Entry> enter_circle(Vec2 from_center, double radius, const Path& path);
[[nodiscard]] std::optional<Entry> enter(const Difference& difference, const Nearest& start,
                                         const Path& path);

}  // namespace jostle::detail
