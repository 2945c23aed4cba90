#pragma once

#include <jostle/outbreak/simulation.hpp>

#include "output/canvas.hpp"

#include <string>

namespace jostle::cli {

/// The pixels along the longer side of a picture of `city`: at most `largest`, and if possible a whole number
/// to a cell, which keeps walls of equal thickness equal.
[[nodiscard]] int picture_size(const TileGridDef& city, int largest);

/// The streets, the buildings and the exits, with `pixels` along the longer side.
[[nodiscard]] Canvas draw_city(const outbreak::Simulation& simulation, int pixels);

/// A PNG of everyone as they are now.
[[nodiscard]] std::string draw_agents(const outbreak::Simulation& simulation);

/// A PNG of where the bites were, in `kTimeColors` from time 0 to the last bite.
[[nodiscard]] std::string draw_infections(const outbreak::Simulation& simulation);

}  // namespace jostle::cli
