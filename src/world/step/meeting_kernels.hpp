#pragma once

#include <jostle/spatial/find_pairs.hpp>

#include "world/step/body_kernels.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>

// The vector loops that find when and where pairs meet. They serve two circles that go straight through the
// step, which is nearly all of a crowd's pairs, and say which pairs those are.

namespace jostle::detail {

/// A block's pairs fit the bits of one word.
inline constexpr std::uint32_t kBlockSize = 64;

template <class T>
struct alignas(64) Column : std::array<T, kBlockSize> {};

/// Pairs of slots. The loops read whole vectors, so the entries past `size` hold some slot too.
struct PairBlock {
  Column<std::int32_t> a{};
  Column<std::int32_t> b{};
  Column<float> pushes{};  ///< What the solver gave each pair in the whole step.
  std::uint32_t size = 0;

  void set(std::uint32_t i, Pair pair, float push = 0) {
    a[i] = static_cast<std::int32_t>(pair.a);
    b[i] = static_cast<std::int32_t>(pair.b);
    pushes[i] = push;
  }
  void assign(std::span<const Pair> pairs) {
    size = static_cast<std::uint32_t>(pairs.size());
    for (std::uint32_t i = 0; i < pairs.size(); ++i) set(i, pairs[i]);
  }
  /// A bit for each pair.
  [[nodiscard]] std::uint64_t all() const {
    return size == kBlockSize ? ~std::uint64_t{0} : (std::uint64_t{1} << size) - 1;
  }
  [[nodiscard]] Pair pair(std::uint32_t i) const {
    return {static_cast<std::uint32_t>(a[i]), static_cast<std::uint32_t>(b[i])};
  }
};

/// Calls `visit` with each run of up to `kBlockSize` of the items.
template <class T, class Visit>
void for_each_block(const Buffer<T>& items, const Visit& visit) {
  for (std::size_t first = 0; first < items.size(); first += kBlockSize)
    visit(std::span<const T>(items.data() + first, std::min<std::size_t>(kBlockSize, items.size() - first)));
}

/// Calls `visit` with the number of each bit that is set.
template <class Visit>
void for_each_bit(std::uint64_t bits, const Visit& visit) {
  for (; bits != 0; bits &= bits - 1) visit(static_cast<std::uint32_t>(std::countr_zero(bits)));
}

/// A bit for each pair of a block.
struct Verdicts {
  std::uint64_t served = 0;
  std::uint64_t met = 0;  ///< Of those served.

  [[nodiscard]] bool serves(std::uint32_t i) const { return (served >> i & 1U) != 0; }
};

/// The fields of `Meeting`.
struct MeetingColumns {
  Column<double> normal_x;
  Column<double> normal_y;
  Column<double> point_x;
  Column<double> point_y;
  Column<double> depth;
  Column<double> time;
  Column<double> approach_speed;
  Column<double> impulse;
};

/// What `find_meeting` would give, once the bodies have moved.
Verdicts find_circle_meetings(const BodyColumns& bodies, const PairBlock& pairs, MeetingColumns& meetings);

/// When the pairs would hit at `least_speed` or more if nothing pushed them, as a fraction of the step.
Verdicts find_circle_hits(const BodyColumns& bodies, const PairBlock& pairs, double least_speed,
                          Column<double>& times);

}  // namespace jostle::detail
