#pragma once

#include "zombies/run.hpp"

namespace jostle::cli {

/// Shows the run until the user closes the window or interrupts, or the run reaches its last step. If there
/// is no display, says so and returns false, with no step taken.
[[nodiscard]] bool run_in_window(Run& run);

}  // namespace jostle::cli
