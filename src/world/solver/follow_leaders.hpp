#pragma once

#include "world/bodies/swept_bodies.hpp"
#include "world/narrow_phase/touching_pair.hpp"

// A follower is moved twice in a step. First it is given the motion that its leader is expected to have, so
// that the broad phase finds its pairs. Once the leader has moved, it is put on the path that the leader
// really took.

namespace jostle::detail {

void aim_followers(const Followers& followers, const StepContext& context, BodyStore& bodies);
/// It also appends the followers' contacts with terrain to `touching`.
void move_followers(SweptBodies& bodies, WallSet& walls, TouchingPairs& touching);

}  // namespace jostle::detail
