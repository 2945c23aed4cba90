#pragma once

#include <jostle/outbreak/simulation.hpp>

#include <string>
#include <string_view>

namespace jostle::cli {

/// One HTML file with the outcome, the animation, the curves, a map of the bites and the scenario.
[[nodiscard]] std::string invasion_report(const outbreak::Simulation& simulation, std::string_view gif);

}  // namespace jostle::cli
