#include "world/terrain/wall_set.hpp"

#include <algorithm>
#include <cmath>

// Clipping a move to its walls projects it on to an intersection of half-planes. This is the incremental
// method for linear programs in two dimensions: it adds one plane at a time, and needs no iteration.

namespace jostle::detail {
namespace {

/// The point nearest to `wanted` with `dot(normal, point) <= limit(wall)` for every wall. Whenever the best
/// point so far breaks the next plane, the new best lies on that plane, within the stretch that the earlier
/// ones leave.
template <class Limit>
std::optional<Vec2> nearest_allowed(Vec2 wanted, std::span<const Wall> walls, const Limit& limit) {
  constexpr double kParallel = 1e-12;  // The sine between planes that differ only by rounding.
  // The planes of two corners that a round body only just fits between close in on it as it nears them, so it
  // would never get through. Planes that face each other within this sine therefore count as parallel.
  constexpr double kFacing = 1e-5;
  Vec2 best = wanted;
  for (std::size_t i = 0; i < walls.size(); ++i) {
    if (dot(walls[i].normal, best) <= limit(walls[i])) continue;
    const Vec2 base = walls[i].normal * limit(walls[i]);
    const Vec2 along = perpendicular(walls[i].normal);
    const double noise = kParallel * (magnitude(wanted) + magnitude(base));
    double low = -HUGE_VAL;
    double high = HUGE_VAL;
    for (const Wall& earlier : walls.first(i)) {
      const double slope = dot(earlier.normal, along);
      const double spare = limit(earlier) - dot(earlier.normal, base);
      if (std::abs(slope) < kFacing && dot(earlier.normal, walls[i].normal) < 0 && spare >= -noise) continue;
      if (slope > kParallel) {
        high = std::min(high, spare / slope);
      } else if (slope < -kParallel) {
        low = std::max(low, spare / slope);
      } else if (spare < -noise) {
        return std::nullopt;
      }
    }
    if (low > high + noise) return std::nullopt;
    best = base + along * std::min(std::max(dot(wanted, along), low), high);
  }
  return best;
}

}  // namespace

std::optional<Vec2> lift_from_walls(Vec2 wanted, std::span<const Wall> walls) {
  return nearest_allowed(wanted, walls, [](const Wall& wall) { return wall.gap; });
}

Vec2 clip_to_walls(Vec2 wanted, std::span<const Wall> walls, double most_lift) {
  const Vec2 no_deeper = nearest_allowed(wanted, walls, [](const Wall& wall) {
                           return std::max(wall.gap, 0.0);
                         }).value_or(Vec2{});
  const std::optional<Vec2> lifted = lift_from_walls(no_deeper, walls);
  return lifted && length_squared(*lifted - no_deeper) <= most_lift * most_lift ? *lifted : no_deeper;
}

}  // namespace jostle::detail
