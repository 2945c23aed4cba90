#include "world/character/support.hpp"

#include <algorithm>
#include <vector>

namespace jostle::detail {
namespace {

// These three are in tolerances.

/// How far the shape is lowered. A character that stands may be up to one tolerance above its floor.
constexpr double kLowering = 2;
/// A shorter break in the ground is no break, so a character walks across a shaft that it only just fits.
constexpr double kBridged = 0.25;
/// A stride goes this far past the end of the ground, so that it is clear of the edge.
constexpr double kPastTheEdge = kBridged / 2;

/// A part of a stride, as fractions of it.
struct Interval {
  double begin = 0;
  double end = 0;
};

/// Where a hull that makes the motion overlaps an obstacle, if it does.
std::optional<Interval> overlap_of(const Hull& hull, const Obstacle& obstacle, Vec2 motion) {
  return obstacle.with_hull([&](const Hull& other, Vec2 offset) -> std::optional<Interval> {
    const Approach forwards = approach(hull, other, offset, motion);
    if (!forwards.hit) return std::nullopt;
    const Approach backwards = approach(hull, other, offset - motion, -motion);
    return Interval{forwards.t, backwards.hit ? 1 - backwards.t : forwards.t};
  });
}

}  // namespace

double supported_share(Surroundings& around, Vec2 from, Vec2 stride, Vec2 up) {
  const double touching = around.tolerance_at(from);
  const Vec2 lowering = up * (-kLowering * touching);
  std::vector<Interval> borne;
  around.mover().one_ways = OneWays::kAlways;  // The lowered shape is partway through its own floor.
  for (const Wall& wall : around.all_walls(from + lowering, stride)) {
    const Hull hull = around.mover().parts[wall.mover_part];
    const std::optional<Interval> over = overlap_of(hull, wall.obstacle, stride);
    if (!over) continue;
    const Vec2 midway = stride * ((over->begin + over->end) / 2) - lowering;
    const bool is_entered = around.world().bodies.one_way(*wall.obstacle.owner) &&
                            wall.obstacle.separation_from(hull, midway).gap < -touching;
    if (!is_entered) borne.push_back(*over);
  }
  around.mover().one_ways = OneWays::kFromOpenSide;

  std::ranges::sort(borne, {}, &Interval::begin);
  const double share_of_tolerance = touching / length(stride);
  double reached = 0;
  for (const Interval& interval : borne) {
    if (interval.begin > reached + kBridged * share_of_tolerance) break;
    reached = std::max(reached, interval.end);
  }
  return std::min(1.0, reached + kPastTheEdge * share_of_tolerance);
}

}  // namespace jostle::detail
