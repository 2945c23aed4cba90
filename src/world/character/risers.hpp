#pragma once

#include "world/character/surroundings.hpp"

namespace jostle::detail {

/// Measures the steep thing that a character has met, to tell a step from a wall.
///
/// It probes the ground itself, from the foot of the riser to its top. So the answer is the same for any
/// character, at any speed, wherever on the riser it touches, and whether that is upright, leaning or round.
class RiserProbe {
 public:
  /// The character touches the riser at `point`, where `normal` leads into it.
  RiserProbe(const Surroundings& around, const Stance& stance, Vec2 point, Vec2 normal);

  /// Whether `point` is the edge of something that can be stood on.
  [[nodiscard]] bool is_edge_of_a_floor();
  /// The foot of the riser, if its top is no more than the step height above that.
  [[nodiscard]] std::optional<Vec2> foot_of_step();

 private:
  /// Where a probe stopped. It is a circle far smaller than the tolerance, so it slips through no seam.
  struct Stop {
    Vec2 position;
    Vec2 outward;
    bool started_inside = false;
  };

  std::optional<Stop> probe(Vec2 from, Vec2 displacement);
  [[nodiscard]] bool is_floor(const std::optional<Stop>& stop) const;
  std::optional<Vec2> find_foot();
  bool has_tread(Vec2 above, Vec2 across);

  Surroundings around_;
  Stance stance_;
  Vec2 point_;
  Vec2 up_;
  Vec2 ahead_;  // Level, into the riser.
  double touching_;
};

}  // namespace jostle::detail
