#pragma once

#include <jostle/core/aabb.hpp>
#include <jostle/world/layers.hpp>

#include "spatial/torus.hpp"
#include "world/bodies/layer_bits.hpp"
#include "world/bodies/tolerance.hpp"

#include <algorithm>
#include <cmath>

namespace jostle::detail {

/// How many times a search follows a motion round a wrapping world.
inline constexpr double kMostTurns = 16;

/// A long motion is searched in parts that are about this many typical things long, and in no more than
/// `kMostParts`. Shorter parts would cost more searches than they save tests.
inline constexpr double kPartLengthInSizes = 8;
inline constexpr double kMostParts = 256;

/// Where to look: the ground that a box covers as it moves.
struct Region {
  Vec2 origin;
  Aabb box;  ///< From `origin`.
  Vec2 displacement;
  LayerBits layers = kEveryLayer;

  /// The box around the whole region, in the world, and a little more for rounding.
  [[nodiscard]] Aabb bounds() const {
    const Aabb swept = translated(merged(box, translated(box, displacement)), origin);
    return expanded(swept, coordinate_noise(swept.min) + coordinate_noise(swept.max));
  }

  /// The same, from `origin`.
  [[nodiscard]] Aabb local_bounds() const { return translated(bounds(), -origin); }

  /// The same origin, with the motion cut down to its `part`-th of `parts`.
  [[nodiscard]] Region part(int part, int parts) const {
    const Vec2 stride = displacement / parts;
    return {origin, translated(box, stride * part), stride, layers};
  }

  /// Into how many parts to cut a long motion, so that the boxes around them hold few things of this size.
  [[nodiscard]] int part_count(double typical_size) const {
    const double part_length = std::max(kPartLengthInSizes * typical_size, magnitude(box.size()));
    const double distance = magnitude(displacement);
    return distance <= part_length ? 1 : static_cast<int>(std::min(distance / part_length + 1, kMostParts));
  }
};

[[nodiscard]] inline Region region_around(Vec2 origin, double radius, Vec2 displacement, LayerBits layers) {
  return {origin, {{-radius, -radius}, {radius, radius}}, displacement, layers};
}

/// Whether a slanting motion stays far from the domain of a world that wraps both ways. The box around a long
/// one covers many images that the motion does not.
[[nodiscard]] inline bool passes_wide_of(const Torus& torus, const Region& region) {
  const Vec2 period = torus.period();
  if (period.x == 0 || period.y == 0) return false;
  const Vec2 way = region.displacement;
  // Bodies lie within one period of the domain's centre. The rest allows for rounding.
  constexpr double kReachInPeriods = 1.01;
  const Vec2 reach = period * kReachInPeriods + region.box.size() * 0.5;
  const Vec2 offset = region.origin - torus.domain().center() + region.box.center();
  return std::abs(cross(offset, way)) > reach.x * std::abs(way.y) + reach.y * std::abs(way.x);
}

/// Calls `visit` with the region moved to each place where it may meet something in a wrapping world, or just
/// once with the region itself. Its origin must lie in or near the domain. `spare_turns` adds so many
/// more places on each side.
template <class Visit>
void for_each_image(const Torus& torus, const Region& region, const Visit& visit, int spare_turns = 0) {
  if (!torus.wraps()) return visit(region);
  const Aabb bounds = region.bounds();
  // Bodies reach up to half a period out of the domain.
  const auto turns = [spare_turns](double distance, double period) {
    if (period == 0) return 0;
    return spare_turns + static_cast<int>(std::clamp(std::floor(distance / period + 1.5), 0.0, kMostTurns));
  };
  const Vec2 period = torus.period();
  const Vec2 before = torus.domain().min - bounds.min;
  const Vec2 past = bounds.max - torus.domain().max;
  for (int y = -turns(past.y, period.y); y <= turns(before.y, period.y); ++y) {
    for (int x = -turns(past.x, period.x); x <= turns(before.x, period.x); ++x) {
      const Region image{region.origin + Vec2{x * period.x, y * period.y}, region.box, region.displacement,
                         region.layers};
      if (!passes_wide_of(torus, image)) visit(image);
    }
  }
}

}  // namespace jostle::detail
