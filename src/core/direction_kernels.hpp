#pragma once

#include <array>
#include <cstddef>

namespace jostle::detail {

/// Within an eighth of a turn, the Taylor series of the cosine and the sine reach double precision at this
/// power.
inline constexpr int kLastTaylorPower = 18;

struct SmallAngles {
  static constexpr std::size_t kCount = 16;
  using Column = std::array<double, kCount>;

  Column angles{};
  Column cosines;
  Column sines;
};

/// Fills in the cosines and sines, with the bits that `direction` gives.
void find_small_directions(SmallAngles& small);

}  // namespace jostle::detail
