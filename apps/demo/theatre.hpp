#pragma once

#include "workloads/shows.hpp"

namespace jostle::cli {

/// Shows the scenes in a window, starting with `first`, until that is closed. Throws `Error` if there is no
/// display.
void run_theatre(const workloads::ShowEntry& first, const workloads::Recipe& recipe, bool contacts);

}  // namespace jostle::cli
