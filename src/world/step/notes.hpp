#pragma once

#include "world/step/kinematics.hpp"
#include "world/step/step_data.hpp"
#include "world/world_state.hpp"

#include <hwy/base.h>

namespace jostle::detail {

[[nodiscard]] inline Identity identity_of(const BodyStore& bodies, const Traits& body) {
  return {bodies.id(body.handle), bodies.record(body.handle).tag};
}

/// Which of two moving bodies is `src` must not change while they touch, so it does not follow their slots.
[[nodiscard]] inline bool is_source(const Traits& a, const Traits& b) {
  return a.is(flag::kBullet) != b.is(flag::kBullet) ? a.is(flag::kBullet) : a.handle < b.handle;
}

/// The begin event of `meeting`, with the first body as `src`.
[[nodiscard]] HWY_INLINE CollisionEvent make_event(const WorldState& world, const Traits& a, Identity who_a,
                                                   const Traits& b, Identity who_b, Meeting meeting) {
  if (world.torus.wraps()) meeting.point = world.torus.folded(meeting.point);
  if (world.config.gravity != Vec2{}) {  // Leaves out the gravity that had not acted yet.

    meeting.approach_speed -= dot(gravity_gain(world, a) - gravity_gain(world, b), meeting.normal) *
                              (kGravityInMean - meeting.time);
  }
  return {.src = who_a.id,
          .dst = who_b.id,
          .src_tag = who_a.tag,
          .dst_tag = who_b.tag,
          .normal = meeting.normal + Vec2{},  // Turns -0 into 0.
          .point = meeting.point,
          .depth = meeting.depth,
          .time = meeting.time,
          .approach_speed = std::max(0.0, meeting.approach_speed),
          .impulse = meeting.impulse,
          .src_layer = a.layer,
          .dst_layer = b.layer,
          .side = side_of(meeting.normal, world.config.up)};
}

[[nodiscard]] Note pair_note(const WorldState& world, const Traits& a, const Traits& b, Meeting meeting);

/// A body's contact with a static body or with terrain.
[[nodiscard]] Note static_note(const WorldState& world, const Traits& body, const Traits& owner,
                               Meeting meeting, std::optional<Cell> cell);

/// A body's contact with a wall found from `from` for a motion by `displacement`. The point and the normal of
/// `meeting` are filled in.
[[nodiscard]] Note wall_note(const WorldState& world, const Traits& body, const Wall& wall, Vec2 from,
                             Vec2 displacement, Meeting meeting);

[[nodiscard]] inline bool reports(const WorldState& world, const Traits& body, const Wall& wall) {
  return (world.rules.report(body.layer) & bit_of(wall.obstacle.owner->layer)) != 0;
}

}  // namespace jostle::detail
