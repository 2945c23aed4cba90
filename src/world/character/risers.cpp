#include "world/character/risers.hpp"

#include <algorithm>
#include <cmath>

namespace jostle::detail {
namespace {

/// The probe's radius, in tolerances.
constexpr double kProbeRadius = 0.25;
/// The probe for the top of an edge starts this many tolerances above it, and ends as far below.
constexpr double kEdgeProbe = 8;
/// The way down a riser follows at most this many of its faces.
constexpr int kMostFaces = 4;
/// The top of a step is looked for no further than this many step heights past its foot. A riser that is any
/// longer is a slope.
constexpr double kLongestRiser = 4;
/// Between two risers, a tread is looked for at this many places.
constexpr int kTreadSamples = 8;

}  // namespace

RiserProbe::RiserProbe(const Surroundings& around, const Stance& stance, Vec2 point, Vec2 normal)
    : around_(around.for_probe(kProbeRadius * around.tolerance_at(point))),
      stance_(stance),
      point_(point),
      up_(normalized(around.world().up)),
      ahead_(perpendicular(up_) * (dot(normal, perpendicular(up_)) < 0 ? -1 : 1)),
      touching_(around.tolerance_at(point)) {}

std::optional<RiserProbe::Stop> RiserProbe::probe(Vec2 from, Vec2 displacement) {
  for (const Wall& wall : around_.walls(from, displacement)) {
    if (wall.hit) return Stop{from + displacement * wall.t, -wall.normal, wall.gap < 0};
  }
  return std::nullopt;
}

bool RiserProbe::is_floor(const std::optional<Stop>& stop) const {
  return stop && !stop->started_inside && dot(stop->outward, up_) >= stance_.least_floor_rise;
}

bool RiserProbe::is_edge_of_a_floor() {
  return is_floor(
      probe(point_ + (ahead_ + up_ * kEdgeProbe) * touching_, up_ * (-2 * kEdgeProbe * touching_)));
}

/// Goes straight down from just outside the riser, and then down along each face that is in the way.
std::optional<Vec2> RiserProbe::find_foot() {
  Vec2 from = point_ + (up_ - ahead_) * touching_;
  Vec2 way = -up_;
  for (int face = 0; face < kMostFaces; ++face) {
    const double drop_left = stance_.step_height + 2 * touching_ + dot(from - point_, up_);
    const std::optional<Stop> stop = probe(from, way * (std::max(drop_left, 0.0) / -dot(way, up_)));
    if (!stop || stop->started_inside) return std::nullopt;
    // A face that looks towards the riser is the other side of a notch.
    if (is_floor(stop) || dot(stop->outward, ahead_) >= 0) return stop->position;
    from = stop->position + stop->outward * (kProbeRadius * touching_);
    way = perpendicular(stop->outward);
    if (dot(way, up_) > 0) way = -way;
  }
  return std::nullopt;
}

/// Whether there is a floor no lower than the point, under the line from `above` by `across`.
bool RiserProbe::has_tread(Vec2 above, Vec2 across) {
  const Vec2 down = up_ * -(dot(above - point_, up_) + touching_);
  for (int i = 1; i <= kTreadSamples; ++i) {
    if (is_floor(probe(above + across * (i / (kTreadSamples + 0.5)), down))) return true;
  }
  return false;
}

std::optional<Vec2> RiserProbe::foot_of_step() {
  const std::optional<Vec2> foot = find_foot();
  if (!foot) return std::nullopt;
  // A riser is steeper than any floor, so it has reached the step height within this run.
  const double cosine = stance_.least_floor_rise;
  const double run = std::clamp(cosine / std::sqrt(1 - cosine * cosine), 1.0, kLongestRiser) *
                     (stance_.step_height + 4 * touching_);
  const double headroom = stance_.step_height + touching_ + dot(*foot - point_, up_);
  if (headroom < 0) return std::nullopt;
  const Vec2 above = point_ + up_ * headroom - ahead_ * touching_;
  const Vec2 across = ahead_ * (run + touching_);
  const std::optional<Stop> stop = probe(above, across);
  if (stop && stop->started_inside) return std::nullopt;
  const bool is_low =
      !stop || is_floor(stop) || is_edge_of_a_floor() || has_tread(above, stop->position - above);
  return is_low ? foot : std::nullopt;
}

}  // namespace jostle::detail
