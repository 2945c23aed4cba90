#include "world/solver/follow_leaders.hpp"

#include "world/narrow_phase/terrain_sensing.hpp"

namespace jostle::detail {

void aim_followers(const Followers& followers, const StepContext& context, BodyStore& bodies) {
  for (const auto& [follower, tie] : followers.ties()) {
    if (!bodies.is_moving(follower)) continue;
    const Motion leader = bodies.motion(tie.leader);
    const bool moves = bodies.is_awake(tie.leader);
    bodies.motion(follower) = {
        context.torus.folded(within_limits(leader.position + tie.offset)),
        moves ? context.mean_velocity(bodies, bodies.traits(tie.leader), leader.velocity) : Vec2{}};
    bodies.moving.clearances[bodies.slot(follower)] = 0;
  }
}

void move_followers(SweptBodies& bodies, WallSet& walls, TouchingPairs& touching) {
  const BodyStore& store = bodies.store();
  for (const auto& [follower, tie] : bodies.filter().followers.ties()) {
    if (!store.is_moving(follower)) continue;
    JOSTLE_ASSERT(store.traits(follower).is(flag::kFollower) &&
                  !store.traits(tie.leader).is(flag::kFollower));
    const std::uint32_t slot = store.slot(follower);
    Motion& end = bodies.writable_ends()[slot];
    end = {bodies.start(slot).position, {}};
    if (store.is_awake(tie.leader)) {
      const std::uint32_t leader = store.slot(tie.leader);
      // The follower may have been folded to the far side of a wrapping world, and moves on from there.
      const Vec2 fold = end.position - within_limits(bodies.first_leg(leader).start + tie.offset);
      end = {within_limits(bodies.end(leader).position + tie.offset + fold), bodies.end(leader).velocity};
      if (bodies[leader].is(flag::kDeflected)) bodies.copy_path(leader, slot);
    }
    if (may_sense_terrain(bodies.layers(), walls.terrain(), bodies[slot].layer, /*is_kinematic=*/true))
      sense_terrain(bodies, slot, walls, touching);
  }
}

}  // namespace jostle::detail
