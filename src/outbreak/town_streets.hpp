#pragma once

#include <jostle/formats/town.hpp>

#include "outbreak/streets.hpp"

namespace jostle::outbreak {

/// A cell is free if no wall reaches into it. The outlines must be ones that a `World` has accepted.
[[nodiscard]] Streets connected_streets(const formats::Town& town, const Scenario& scenario);

}  // namespace jostle::outbreak
