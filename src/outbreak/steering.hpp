#pragma once

#include "outbreak/model.hpp"

namespace jostle::outbreak {

/// Lets those whose turn it is look around and choose their way, and speeds everyone towards theirs.
void steer(Model& model);

}  // namespace jostle::outbreak
