#pragma once

#include "world/world_state.hpp"

// Keeps a step's last pushes for the next to start from. The history must have been reset for this step.

namespace jostle::detail {

void remember_pairs(const StepData& step, Chunk& chunk, ContactHistory& history);
/// Call for each chunk in order.
void remember_walls(const Chunk& chunk, ContactHistory& history);

}  // namespace jostle::detail
