#pragma once

#include "outbreak/model.hpp"

namespace jostle::outbreak {

/// Settles the fights of the step that the world has just taken, in the order in which they end.
void resolve_fights(Model& model);

/// Turns the bitten whose incubation has passed by the end of that step.
void turn_the_bitten(Model& model);

}  // namespace jostle::outbreak
