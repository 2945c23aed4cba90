#pragma once

#include "outbreak/model.hpp"

namespace jostle::outbreak {

/// Settles the fights of the step that the world has just taken, in the order in which they end.
void resolve_fights(Model& model);

/// Turns the bitten whose incubation has passed by the end of that step.
void turn_the_bitten(Model& model);

/// Lets zombies recover and immunity wane, each at its rate.
void recover(Model& model);

/// Makes the scenario's `immune_share` of the humans immune, chosen at random.
void immunise(const Scenario& scenario, std::span<Agent> agents);

}  // namespace jostle::outbreak
