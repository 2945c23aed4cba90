#pragma once

#include "outbreak/model.hpp"

namespace jostle::outbreak {

/// Throws `Error` if the drop is outside the city or too large.
void check_drop(const Drop& drop, const TileGridDef& city);

/// Adds the zombies that find room, and returns how many. If it throws, none has been added.
std::size_t make_drop(Model& model, const Drop& drop);

/// Carries out the scenario's drops whose time has come.
void make_due_drops(Model& model);

}  // namespace jostle::outbreak
