#pragma once

#include "geometry/hull.hpp"
#include "world/narrow_phase/pair_block.hpp"

// The planes of capsules in closed form. A circle counts as a capsule of no length.

namespace jostle::detail {

struct CapsuleBlock {
  VecColumn along_a;  ///< From one end of its core to the other.
  VecColumn along_b;
  VecColumn between;  ///< From the start of the first core to that of the second.
  VecColumn travel;   ///< Of the first over the step, relative to the second.
  Column<double> radii{};
  VecColumn normals;  ///< The kernel fills these two.
  Column<double> gaps{};

  void set(std::uint32_t i, const Hull& a, const Hull& b, Vec2 offset, Vec2 relative_travel) {
    along_a.set(i, a.points.back() - a.points.front());
    along_b.set(i, b.points.back() - b.points.front());
    between.set(i, offset + b.points.front() - a.points.front());
    travel.set(i, relative_travel);
    radii[i] = a.radius + b.radius;
  }
};

/// A pair whose travel is less than this share of its size keeps the plane that it starts with, even if it is
/// yet to meet.
inline constexpr double kCreepShare = 0.01;
/// If a pair travels more than this share of its size, the plane at the start could stop it where it would
/// miss.
inline constexpr double kMostTravelShare = 0.125;

/// Finds the `separation` of the first `count` pairs. It returns a bit for each of which that is the plane
/// for the whole step. Those are slow beside their radii, are not about to meet, and have cores that do not
/// nearly cross.
std::uint64_t collide_capsules(CapsuleBlock& block, std::uint32_t count);

}  // namespace jostle::detail
