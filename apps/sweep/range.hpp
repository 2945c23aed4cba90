#pragma once

#include <string>
#include <vector>

namespace jostle::cli {

/// The numbers of "FIRST:LAST:STEP", or else just `text`. Throws `Error` for a range that never arrives, or
/// that has more numbers than a sweep may have combinations.
[[nodiscard]] std::vector<std::string> expand_range(const std::string& text);

}  // namespace jostle::cli
