#pragma once

#include "contacts/histogram.hpp"

#include <string>

namespace jostle::cli {

/// A PNG of how many meetings lasted how long.
[[nodiscard]] std::string plot_durations(const Histogram& durations, bool are_seconds);

}  // namespace jostle::cli
