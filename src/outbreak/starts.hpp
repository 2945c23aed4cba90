#pragma once

#include "outbreak/model.hpp"

#include <vector>

namespace jostle::outbreak {

/// The agents of the scenario's table of `starts`, in its order. If it gives no states, the
/// scenario's zombies follow, at random places. Throws `Error`, naming the file and the
/// line, for a bad table or for someone who is off the map or overlaps a wall.
[[nodiscard]] std::vector<Agent> read_starts(const Model& model);

}  // namespace jostle::outbreak
