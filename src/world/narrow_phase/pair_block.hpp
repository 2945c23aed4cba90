#pragma once

#include <jostle/spatial/find_pairs.hpp>

#include "core/buffer.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>

// Pairs in blocks, for kernels that answer with one bit for each pair.

namespace jostle::detail {

/// A block's pairs fit the bits of one word.
inline constexpr std::uint32_t kPairsInBlock = 64;

/// A value for each pair of a block.
template <class T>
struct alignas(64) Column : std::array<T, kPairsInBlock> {};

/// A `Vec2` for each pair of a block.
struct VecColumn {
  Column<double> x{};
  Column<double> y{};

  void set(std::uint32_t i, Vec2 v) {
    x[i] = v.x;
    y[i] = v.y;
  }
  [[nodiscard]] Vec2 operator[](std::uint32_t i) const { return {x[i], y[i]}; }
};

/// Pairs of slots. The kernels read whole vectors, so the entries past `size` must hold some slot too.
struct PairBlock {
  Column<std::int32_t> a{};
  Column<std::int32_t> b{};
  Column<float> impulses{};  ///< The solver's normal impulse on each pair, summed over the substeps.
  std::uint32_t size = 0;

  void set(std::uint32_t i, Pair pair, float impulse = 0) {
    JOSTLE_ASSERT(i < kPairsInBlock);
    a[i] = static_cast<std::int32_t>(pair.a);
    b[i] = static_cast<std::int32_t>(pair.b);
    impulses[i] = impulse;
  }
  void assign(std::span<const Pair> pairs) {
    size = static_cast<std::uint32_t>(pairs.size());
    for (std::uint32_t i = 0; i < pairs.size(); ++i) set(i, pairs[i]);
  }
  /// A bit for each pair.
  [[nodiscard]] std::uint64_t all() const {
    return size == kPairsInBlock ? ~std::uint64_t{0} : (std::uint64_t{1} << size) - 1;
  }
  [[nodiscard]] Pair pair(std::uint32_t i) const {
    return {static_cast<std::uint32_t>(a[i]), static_cast<std::uint32_t>(b[i])};
  }
};

/// Calls `visit` with each run of up to `kPairsInBlock` of the items.
template <class T, class Visit>
void for_each_block(const Buffer<T>& items, const Visit& visit) {
  for (std::size_t first = 0; first < items.size(); first += kPairsInBlock)
    visit(
        std::span<const T>(items.data() + first, std::min<std::size_t>(kPairsInBlock, items.size() - first)));
}

/// Calls `visit` with the number of each bit that is set.
template <class Visit>
void for_each_bit(std::uint64_t bits, const Visit& visit) {
  for (; bits != 0; bits &= bits - 1) visit(static_cast<std::uint32_t>(std::countr_zero(bits)));
}

}  // namespace jostle::detail
