#pragma once

#include "outbreak/model.hpp"
#include "outbreak/perception.hpp"

#include <span>

namespace jostle::outbreak {

/// Those who have looked choose to flee, chase or wander; then everyone accelerates as last chosen.
void steer(Model& model, std::span<const Sighting> sightings);

}  // namespace jostle::outbreak
