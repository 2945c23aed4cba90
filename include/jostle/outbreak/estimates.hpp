#pragma once

#include <cstddef>
#include <optional>
#include <span>

// The intervals of a sweep. Nothing here throws.

namespace jostle::outbreak {

/// A figure and its 95% interval.
struct Estimate {
  double value = 0;
  std::optional<double> low{};  ///< One run gives a mean, but no interval.
  std::optional<double> high{};
};

/// The share that `count` is of `runs`, or nothing if there are no runs. The interval is Wilson's, which
/// stays sensible when all or none of the runs have the outcome.
[[nodiscard]] std::optional<Estimate> estimate_share(std::size_t count, std::size_t runs);

/// The mean, or nothing if there are no values. The interval is Student's. Most outcomes are counts or times,
/// so it stops at 0 unless some value is negative.
[[nodiscard]] std::optional<Estimate> estimate_mean(std::span<const double> values);

}  // namespace jostle::outbreak
