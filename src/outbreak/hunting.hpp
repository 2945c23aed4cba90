#pragma once

#include "outbreak/model.hpp"

#include <cstddef>
#include <span>

namespace jostle::outbreak {

/// Tells the zombies where the living are, if it is time for that.
void find_routes(Model& model);

/// Has the navigator lead these walkers to the living, of whom there must be some.
void send_hunting(Model& model, std::span<const std::size_t> hunters);

}  // namespace jostle::outbreak
