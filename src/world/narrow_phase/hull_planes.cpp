#include "world/narrow_phase/hull_planes.hpp"

#include "core/prefetch.hpp"
#include "geometry/climb.hpp"
#include "world/narrow_phase/pair_approach.hpp"

namespace jostle::detail {
namespace {

/// Hulls lie all over the heap. Asking for many at once lets their loads overlap.
void prefetch_hulls(const SweptBodies& bodies, std::span<const Pair> pairs,
                    std::span<const std::uint32_t> chosen) {
  for (const std::uint32_t i : chosen) {
    prefetch(&bodies.store().details(bodies[pairs[i].b]));
    prefetch(&bodies.store().details(bodies[pairs[i].a]));
  }
  for (const std::uint32_t i : chosen) {
    for (const std::uint32_t slot : {pairs[i].a, pairs[i].b}) {
      const Hull hull = crowd_hull(bodies, slot);
      prefetch(hull.points.data() + hull.points.size() - 1);  // The first normal follows it.
    }
  }
}

/// Small polygons have a kernel of their own.
bool suits_a_climb(const Hull& a, const Hull& b) {
  return std::max(a.points.size(), b.points.size()) > SmallPolygon::kCorners && can_climb(a, b);
}

std::size_t guess_and_prefetch(const Hull& hull, Vec2 along) {
  const std::size_t corner = guess_leading_corner(hull, along);
  prefetch(&hull.points[corner]);
  prefetch(&hull.points[corner] + hull.normals.size());
  return corner;
}

/// Whether the plane at which two hulls face each other at the start is the one for the whole step. `width`
/// is that of the narrower.
bool holds_through_step(const Facing& facing, Vec2 travel, double width) {
  constexpr double kDeepestShare = 0.1;  // Of the width. Out of a deeper overlap there may be a shorter way.
  const auto [normal, gap] = facing.separation;
  const double closing = dot(normal, travel);
  if (gap < -kDeepestShare * width ||
      length_squared(travel) > kMostTravelShare * kMostTravelShare * width * width)
    return false;
  if (gap > std::max(closing, 0.0)) return true;
  // Near a sharp corner this may be a ghost collision, which the exact test removes.
  const double room = std::min(facing.after_start, facing.before_end);
  if (!facing.is_blunt && room < kCreepShare * width) return false;
  // Those that are yet to meet need the normal of that moment, unless they hardly slide until then.
  return gap <= 0 || std::abs(cross(normal, travel)) * gap <= std::max(room, kCreepShare * width) * closing;
}

/// Writes planes at the places of their pairs.
struct PlaneWriter {
  const SweptBodies& bodies;
  std::span<const Pair> pairs;
  const std::uint32_t* places;
  ManifoldBatch* batches;

  void write(std::uint32_t pair, Vec2 normal, double separation) const {
    write_plane(batches, places[pair], normal, separation);
  }

  /// The solver starts at time 0, so the gap at the start of the last legs is extended back to then.
  void write_exact(std::uint32_t pair) const {
    const PairApproach plane = pair_approach(bodies, pairs[pair].a, pairs[pair].b);
    write(pair, plane.normal,
          kSubsteps * (plane.gap / bodies.dt() + dot(plane.closing, plane.normal) * plane.from_time));
  }
};

}  // namespace

void HullPlaneFinder::collide(const SweptBodies& bodies, std::span<const Pair> pairs,
                              std::span<const std::uint32_t> chosen, const std::uint32_t* places,
                              ManifoldBatch* batches) {
  JOSTLE_ASSERT(chosen.size() <= kPairsInBlock);
  const PlaneWriter out{bodies, pairs, places, batches};
  prefetch_hulls(bodies, pairs, chosen);
  std::uint32_t capsule_count = 0;
  std::uint32_t climb_count = 0;
  for (const std::uint32_t i : chosen) {
    const auto [a, b] = pairs[i];
    const Hull hull_a = crowd_hull(bodies, a);
    const Hull hull_b = crowd_hull(bodies, b);
    const Vec2 offset = bodies.torus().shortest(bodies.start(b).position - bodies.start(a).position);
    const Vec2 travel = (bodies.start(a).velocity - bodies.start(b).velocity) * bodies.dt();
    const bool go_straight = ((bodies[a].flags | bodies[b].flags) & flag::kDeflected) == 0;
    if (go_straight && std::max(hull_a.points.size(), hull_b.points.size()) <= 2) {
      capsules_.set(capsule_count, hull_a, hull_b, offset, travel);
      capsule_pairs_[capsule_count++] = i;
    } else if (go_straight && suits_a_climb(hull_a, hull_b)) {
      climbs_[climb_count++] = {i,
                                {hull_a, hull_b},
                                {guess_and_prefetch(hull_a, offset), guess_and_prefetch(hull_b, -offset)},
                                offset,
                                travel};
    } else {
      out.write_exact(i);
    }
  }

  const double per_substep = kSubsteps / bodies.dt();
  const std::uint64_t sure = collide_capsules(capsules_, capsule_count);
  for (std::uint32_t k = 0; k < capsule_count; ++k) {
    if ((sure >> k & 1U) != 0) {
      out.write(capsule_pairs_[k], capsules_.normals[k], capsules_.gaps[k] * per_substep);
    } else {
      out.write_exact(capsule_pairs_[k]);
    }
  }
  for (const auto& [i, hulls, guesses, offset, travel] : std::span(climbs_).first(climb_count)) {
    const std::optional<Facing> facing = climb_from_guesses(hulls[0], hulls[1], offset, guesses);
    if (facing &&
        holds_through_step(*facing, travel, std::min(bodies.width(pairs[i].a), bodies.width(pairs[i].b)))) {
      out.write(i, facing->separation.normal, facing->separation.gap * per_substep);
    } else {
      out.write_exact(i);
    }
  }
}

}  // namespace jostle::detail
