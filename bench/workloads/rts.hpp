#pragma once

#include "workloads/shows.hpp"

namespace jostle::workloads {

/// An army of three sizes stands left of two walls. The first wall has a gap that only the smallest units fit
/// through, and a wide one.
///
/// Its script sends them all to the far right, walls up the wide gap ahead of them, and opens another.
[[nodiscard]] Show rts(const Recipe& recipe);

}  // namespace jostle::workloads
