#pragma once

#include "steering/crowd/avoidance.hpp"

// How a crowd comes to rest at its goal. Those who get there *rest*, and shuffle on for others of their own
// who are still coming. Those for whom that finds no room *queue*: they stand too, but go on as soon as the
// one ahead has gone.
//
// Two who stand side by side can each have the other ahead, and so can a ring of any size. So each has a
// *rank*, which is one more than that of the one it stopped for, and it waits only for those of a lower rank.
// Every queue then leads to one who rests, and dissolves from the front when that one leaves.

namespace jostle::detail {

void come_to_rest(const AgentView& view, Agent& agent);

/// Marks an agent that has come within its own radius of its goal.
void note_arrival(const AgentView& view, double from_end, Agent& agent);

/// Has a moving agent rest or queue if the others leave it no way on, and returns whether it does. `from_end`
/// is its distance from its goal, if it sees that.
[[nodiscard]] bool stops_in_crowd(const Situation& situation, const NearWalls& walls,
                                  const NeighborGrid& grid, Vec2 to_aim, double from_end, Agent& agent);

/// The velocity of an agent that rests or queues. It is 0, unless the agent `makes_room` for another. This
/// also decides when it is to look at its route again.
[[nodiscard]] Vec2 resting_velocity(const AgentView& view, const Encounters& near, const NearWalls& walls,
                                    Vec2 to_aim, bool makes_room, Agent& agent);

}  // namespace jostle::detail
