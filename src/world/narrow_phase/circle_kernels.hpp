#pragma once

#include "world/bodies/swept_bodies.hpp"
#include "world/narrow_phase/pair_block.hpp"

// The SIMD kernels that find when and where pairs meet. They handle two circles that both go straight through
// the step, which is nearly every pair in a crowd, and they say which pairs those are.

namespace jostle::detail {

/// A kernel's answer, with a bit for each pair of a block.
struct BlockResult {
  std::uint64_t handled = 0;
  std::uint64_t met = 0;  ///< It means nothing for a pair that was not handled.

  [[nodiscard]] bool has_handled(std::uint32_t i) const { return (handled >> i & 1U) != 0; }
};

/// A `ContactPoint` for each pair of a block.
struct ContactColumns {
  Column<double> normal_x;
  Column<double> normal_y;
  Column<double> point_x;
  Column<double> point_y;
  Column<double> depth;
  Column<double> time;
  Column<double> approach_speed;
  Column<double> impulse;
};

/// What `first_contact` would give. Call it once the bodies have moved.
BlockResult find_circle_contacts(const BodyColumns& bodies, const PairBlock& pairs, ContactColumns& contacts);

/// When the pairs would hit at `least_speed` or more if nothing pushed them, as a fraction of the step.
BlockResult find_circle_impacts(const BodyColumns& bodies, const PairBlock& pairs, double least_speed,
                                Column<double>& times);

}  // namespace jostle::detail
