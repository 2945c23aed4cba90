#pragma once

#include <jostle/core/vec2.hpp>

namespace jostle::detail {

/// Where, when and how hard two things met in a step, as the first of them sees it.
struct ContactPoint {
  Vec2 normal;
  Vec2 point;
  double depth = 0;
  double time = 0;            ///< As a fraction of the step.
  double approach_speed = 0;  ///< From the mean velocities over the step.
  double impulse = 0;
  int part = 0;  ///< Of the first thing, if it is a compound.
  int other_part = 0;
};

/// The depth of a contact whose gap was measured at `time`. Only an overlap that the step began with counts,
/// as a later one is the solver's own doing.
[[nodiscard]] inline double reported_depth(double time, double gap) {
  return time == 0 && gap < 0 ? -gap : 0;
}

}  // namespace jostle::detail
