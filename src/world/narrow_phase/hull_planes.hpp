#pragma once

#include "world/bodies/swept_bodies.hpp"
#include "world/narrow_phase/capsule_kernels.hpp"
#include "world/narrow_phase/manifolds.hpp"

namespace jostle::detail {

/// The hull of a body of the crowd, which is never a compound.
[[nodiscard]] inline Hull crowd_hull(const SweptBodies& bodies, std::uint32_t slot) {
  const BodyTraits& body = bodies[slot];
  JOSTLE_ASSERT(!body.is(flag::kCompound));
  return body.is(flag::kShaped) ? bodies.store().details(body).geometry.parts.only().view()
                                : circle_hull(body.radius);
}

/// Finds the planes of the pairs that the kernels for circles and small polygons have left. Slow capsules
/// take a closed form, polygons of many corners a climb, and the rest the exact test. One finder serves one
/// thread.
class HullPlaneFinder {
 public:
  /// Writes the planes of the `chosen` pairs, of which there are at most `kPairsInBlock`.
  void collide(const SweptBodies& bodies, std::span<const Pair> pairs, std::span<const std::uint32_t> chosen,
               const std::uint32_t* places, ManifoldBatch* batches);

 private:
  /// A pair that goes straight, with the corners from which to climb.
  struct Climb {
    std::uint32_t number = 0;
    std::array<Hull, 2> hulls;
    std::array<std::size_t, 2> guesses{};
    Vec2 offset;
    Vec2 travel;
  };

  CapsuleBlock capsules_;
  Column<std::uint32_t> capsule_pairs_{};
  Column<Climb> climbs_;
};

}  // namespace jostle::detail
