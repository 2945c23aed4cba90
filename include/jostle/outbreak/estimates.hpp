#pragma once

#include <cstddef>
#include <optional>
#include <span>

// These are the confidence intervals that a sweep reports. None of the functions throws.

namespace jostle::outbreak {

/// A figure and its 95% interval.
struct Estimate {
  double value = 0;
  std::optional<double> low{};  ///< Both ends are empty for the mean of a single run.
  std::optional<double> high{};
};

/// The share `count / runs`, or nothing if there are no runs. The interval is Wilson's, which stays sensible
/// when the share is 0 or 1.
[[nodiscard]] std::optional<Estimate> estimate_share(std::size_t count, std::size_t runs);

/// The mean, or nothing if there are no values. The interval is Student's. Most outcomes are counts or times,
/// so it does not go below 0 unless some value is negative.
[[nodiscard]] std::optional<Estimate> estimate_mean(std::span<const double> values);

}  // namespace jostle::outbreak
