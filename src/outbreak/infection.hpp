#pragma once

#include "outbreak/model.hpp"

namespace jostle::outbreak {

/// Each human and zombie that touched in the world's last step may end their fight with a bite or a kill.
void resolve_fights(Model& model);

}  // namespace jostle::outbreak
