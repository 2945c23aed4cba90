#pragma once

#include <cmath>

namespace jostle::outbreak {

/// Results round seconds to nine decimals, so that three steps of 0.05 make 0.15, and not
/// 0.15000000000000002.
[[nodiscard]] inline double reported_time(double seconds) {
  constexpr double kNanosecondsPerSecond = 1e9;
  return std::round(seconds * kNanosecondsPerSecond) / kNanosecondsPerSecond;
}

}  // namespace jostle::outbreak
