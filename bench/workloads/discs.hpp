#pragma once

#include <jostle/core/vec2.hpp>
#include <jostle/spatial/find_pairs.hpp>

#include "workloads/recipe.hpp"

#include <cstdint>
#include <span>
#include <vector>

// The inputs for finding pairs.

namespace jostle::workloads {

struct Discs {
  std::vector<Vec2> centers;
  std::vector<double> radii;

  [[nodiscard]] bool overlap(std::uint32_t a, std::uint32_t b) const {
    const double reach = radii[a] + radii[b];
    return length_squared(centers[b] - centers[a]) < reach * reach;
  }
};

/// Uniform in a square, which they cover to 0.4.
[[nodiscard]] Discs scatter(const Recipe& recipe);
/// One Gaussian blob (σ = 15) for each 1,000 discs, in a square 30 times as wide as `scatter`'s.
[[nodiscard]] Discs clusters(const Recipe& recipe);
/// Like `scatter`, with radii of min(50, 0.5 / √u) for uniform u.
[[nodiscard]] Discs mixed(const Recipe& recipe);

/// A digest of the pairs that depends neither on their order nor on which member comes first.
[[nodiscard]] std::uint64_t checksum(std::span<const Pair> pairs);

}  // namespace jostle::workloads
