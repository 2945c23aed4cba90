#include "spatial/box_spacing.hpp"

#include <jostle/core/random.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace jostle::detail {

std::optional<double> typical_spacing(const BoxLists& entries, std::span<const std::uint32_t> items) {
  constexpr std::size_t kSamples = 9;
  constexpr double kFar = std::numeric_limits<double>::infinity();
  const auto count = static_cast<std::uint32_t>(items.size());
  Random random(count);
  std::array<Vec2, kSamples> samples;
  for (Vec2& sample : samples) sample = entries[items[random.below(count)]].box.min;

  std::array<double, kSamples> nearest{};
  nearest.fill(kFar);
  for (const std::uint32_t item : items) {
    for (std::size_t i = 0; i < kSamples; ++i) {
      const Vec2 offset = entries[item].box.min - samples[i];
      const double gap = std::max(std::abs(offset.x), std::abs(offset.y));
      if (gap < nearest[i] && gap > 0) nearest[i] = gap;
    }
  }
  std::sort(nearest.begin(), nearest.end());
  const double median = nearest[kSamples / 2];
  return median < kFar ? std::optional(median) : std::nullopt;
}

}  // namespace jostle::detail
