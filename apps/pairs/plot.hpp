#pragma once

#include "pairs/input.hpp"

#include <span>
#include <string>

namespace jostle::cli {

/// A PNG of all the groups' shapes: red if they are in a pair, grey if not.
[[nodiscard]] std::string plot_pairs(std::span<const Group> groups, const PairOptions& options, bool y_up);

}  // namespace jostle::cli
