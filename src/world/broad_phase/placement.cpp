#include "world/broad_phase/placement.hpp"

namespace jostle::detail {

void Placement::reserve(std::size_t count, bool statics) const {
  // One more, since `overlay` makes room for a body before it knows whether a number is free.
  index.reserve_overlay(count + followers.ties().size() + 1);
  if (statics) terrain.reserve(count);
}

void Placement::place(std::uint32_t handle) const {
  BodyTraits& body = bodies.traits(handle);
  if (bodies.is_moving(handle)) {
    body.set(flag::kPlaced);
    bodies.has_placed_bodies = true;
    if (bodies.is_awake(handle)) bodies.moving.clearances[bodies.slot(handle)] = 0;
    index.overlay(handle);
  } else if (body.is(flag::kTerrain)) {
    terrain.note_properties(body);
    terrain.note_change_everywhere();
    terrain.note_new_layer();
  } else if (!body.is(flag::kInert)) {
    terrain.place_body(handle, translated(bounds(bodies.parts(body)), bodies.motion(handle).position));
  }
}

/// The index and the clearance go by the circle around the shape, which stays as it is.
void Placement::turn(std::uint32_t handle, double angle) const {
  JOSTLE_ASSERT(bodies.is_awake(handle));
  bodies.turn_in_place(handle, angle);
  bodies.traits(handle).set(flag::kPlaced);
  bodies.has_placed_bodies = true;
}

void Placement::unplace(std::uint32_t handle) const {
  if (bodies.is_moving(handle)) {
    index.forget(handle);
  } else {
    terrain.remove(handle);
  }
}

void Placement::teleport(std::uint32_t handle, Vec2 position) const {
  position = torus.folded(within_limits(position));
  bodies.motion(handle).position = position;
  place(handle);
  followers.for_each_of(handle, [&](std::uint32_t follower) {
    teleport(follower, position + followers.ties().at(follower).offset);
  });
}

void Placement::release_follower(std::uint32_t handle) const {
  if (!bodies.traits(handle).is(flag::kFollower)) return;
  followers.untie(handle);
  bodies.traits(handle).set(flag::kFollower, false);
  bodies.refresh(handle);
  place(handle);
}

void Placement::wrap_around() const {
  if (!torus.wraps()) return;
  BodyArray& moving = bodies.moving;
  for (std::uint32_t slot = 0; slot < moving.size(); ++slot) {
    const Vec2 folded = torus.folded(moving.motions[slot].position);
    if (folded == moving.motions[slot].position) continue;
    moving.motions[slot].position = folded;
    moving.clearances[slot] = 0;  // Many turns outside the domain, a search for terrain finds none.
    index.overlay(moving.traits[slot].handle);
  }
}

}  // namespace jostle::detail
