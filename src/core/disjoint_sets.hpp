#pragma once

#include "core/buffer.hpp"

#include <cstdint>
#include <numeric>

namespace jostle::detail {

/// Union-find over the numbers below a count, with path halving.
class DisjointSets {
 public:
  /// Puts each number in a set of its own.
  void reset(std::size_t count) {
    parents_.resize_for_overwrite(count);
    std::iota(parents_.begin(), parents_.end(), 0U);
  }
  /// The least number in the same set.
  [[nodiscard]] std::uint32_t root_of(std::uint32_t number) {
    while (parents_[number] != number) number = parents_[number] = parents_[parents_[number]];
    return number;
  }
  void join(std::uint32_t a, std::uint32_t b) {
    const auto [low, high] = std::minmax({root_of(a), root_of(b)});
    parents_[high] = low;
  }

 private:
  Buffer<std::uint32_t> parents_;
};

}  // namespace jostle::detail
