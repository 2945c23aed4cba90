#pragma once

#include "outbreak/model.hpp"

namespace jostle::outbreak {

/// Throws `Error` if an exit lies wholly off the map.
void check_exits(const Model& model);

/// Also throws if one lies wholly in walls or is given in degrees. A checkpoint is not held to that.
void check_new_exits(const Model& model);

/// The exits that still have room. It may be empty.
[[nodiscard]] Goal open_exits(const Model& model);

/// Takes the humans who have reached such an exit out of the world. The bitten are turned away.
void let_humans_out(Model& model);

}  // namespace jostle::outbreak
