#pragma once

#include "outbreak/model.hpp"

namespace jostle::outbreak {

/// Throws `Error` if the drop is outside the city or too large.
void check_drop(const Drop& drop, const TileGridDef& city);

/// Carries out the scenario's drops whose time has come.
void make_due_drops(Model& model);

}  // namespace jostle::outbreak
