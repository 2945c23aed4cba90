#pragma once

#include <jostle/outbreak/simulation.hpp>

#include "output/output.hpp"

#include <string_view>

namespace jostle::cli {

/// One HTML file with the outcome, the animation, the curves, a map of the bites and the scenario.
void write_invasion_report(Output& out, const outbreak::Simulation& simulation, std::string_view gif);

}  // namespace jostle::cli
