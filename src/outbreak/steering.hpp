#pragma once

#include "outbreak/model.hpp"

namespace jostle::outbreak {

/// Tells the zombies where the living are, if it is time to.
void find_routes(Model& model);

/// Lets those whose turn it is look around and choose their way, and speeds everyone towards theirs.
void steer(Model& model);

}  // namespace jostle::outbreak
