#pragma once

#include <jostle/core/vec2.hpp>

#include "geometry/difference.hpp"
#include "geometry/directions.hpp"
#include "geometry/hull_pair.hpp"

#include <cstddef>

namespace jostle::detail {

/// The part of a difference that is nearest to a point.
struct Nearest {
  Separation separation;
  std::size_t index = 0;  ///< Of the edge or corner.
  bool on_edge = false;
};

/// What is nearest to the offset once `a` has moved by `displacement`.
[[nodiscard]] Nearest nearest(const Difference& difference, Vec2 displacement = {});

[[nodiscard]] inline Separation circle_separation(Vec2 from_center, double radius) {
  const Polar away = polar(from_center);
  return {away.unit, away.length - radius};
}

/// Settles a tie between two normals. It favours the y axis, and makes the mirrored choice for the swapped
/// pair unless the offset gives nothing to go by.
[[nodiscard]] bool is_preferred(Vec2 normal, Vec2 other, Vec2 offset);

}  // namespace jostle::detail
