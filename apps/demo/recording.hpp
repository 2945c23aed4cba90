#pragma once

#include "workloads/shows.hpp"

#include <string>

namespace jostle::cli {

/// Plays a scene for its number of steps, at full throttle and by its script. Returns the bytes of an
/// animation of that.
[[nodiscard]] std::string record_gif(workloads::Show& show, bool contacts);

}  // namespace jostle::cli
