#pragma once

#include <algorithm>

// Dividing without a branch by what may be 0.

namespace jostle::detail {

/// Added to a divisor that may be 0. It is too small to change any other.
inline constexpr double kTinyDivisor = 1e-300;

/// `part / whole`, held between 0 and 1. `whole` may be 0.
[[nodiscard]] inline double clamped_share(double part, double whole) {
  return std::min(std::max(part, 0.0), whole) / (whole + kTinyDivisor);
}

}  // namespace jostle::detail
