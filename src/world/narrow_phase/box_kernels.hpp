#pragma once

#include "world/bodies/body_traits.hpp"
#include "world/narrow_phase/pair_block.hpp"

// The planes of upright boxes. The axis with the wider gap gives the normal, and the y axis wins a tie.

namespace jostle::detail {

struct BoxBlock {
  PairBlock slots;
  PairBlock shapes;   ///< The places of the same bodies among the half sizes.
  VecColumn normals;  ///< The kernel fills these two.
  Column<double> gaps{};

  /// Ends the block. The kernel reads whole vectors, and an earlier step's bodies may be gone.
  void pad_after(std::uint32_t count) {
    for (std::uint32_t i = count; i < kPairsInBlock; ++i) {
      slots.set(i, {});
      shapes.set(i, {});
    }
    slots.size = count;
  }
};

struct BoxInput {
  const Motion* starts = nullptr;
  const Vec2* half_sizes = nullptr;
  Vec2 period;
  double dt = 0;
};

/// Returns a bit for each pair whose plane holds for the whole step. The others meet near a corner, where the
/// plane is a matter for the other tests.
std::uint64_t collide_boxes(const BoxInput& input, BoxBlock& block);

}  // namespace jostle::detail
