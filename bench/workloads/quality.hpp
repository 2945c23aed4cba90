#pragma once

#include <jostle/core/vec2.hpp>

#include "workloads/crowd.hpp"

#include <cstddef>

namespace jostle::workloads {

/// How well an engine has kept a crowd, judged without any of its code.
struct Quality {
  /// Over the overlapping pairs, as a share of the mean diameter of the two figures' circles.
  double overlap_p99 = 0;
  double overlap_max = 0;
  std::size_t outside = 0;  ///< Bodies whose centre is past a wall, or is NaN.
  double rms_speed = 0;
};

[[nodiscard]] Quality measure_quality(const Crowd& crowd, const Motion& motion);

[[nodiscard]] std::size_t count_outside(const Crowd& crowd, const Motion& motion);

/// How deeply `a` at the origin and `b` at `offset` overlap; 0 or less if they do not.
[[nodiscard]] double overlap_depth(const Figure& a, const Figure& b, Vec2 offset);

}  // namespace jostle::workloads
