#pragma once

#include <jostle/core/aabb.hpp>
#include <jostle/core/vec2.hpp>

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numbers>

namespace jostle::workloads {

inline constexpr double kRadius = 0.5;
inline constexpr double kDiscArea = std::numbers::pi * kRadius * kRadius;

/// What may vary between runs of one workload.
struct Recipe {
  std::size_t bodies = 1000;
  std::uint64_t seed = 1;
  double offset = 0;  ///< Added to both coordinates of everything.
};

/// The square of the given area, centred on the recipe's offset.
[[nodiscard]] inline Aabb square_of(double area, const Recipe& recipe) {
  const Vec2 center{recipe.offset, recipe.offset};
  return expanded({center, center}, std::sqrt(area) / 2);
}

}  // namespace jostle::workloads
