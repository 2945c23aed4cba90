#include "world/placement.hpp"

#include "world/step/kinematics.hpp"

namespace jostle::detail {

void place(WorldState& world, std::uint32_t handle) {
  Traits& body = world.bodies.traits(handle);
  if (world.bodies.is_moving(handle)) {
    body.set(flag::kPlaced);
    world.has_placed_bodies = true;
    world.index.overlay(handle);
    return;
  }
  world.terrain_bounces |= body.restitution > 0;
  if (body.is(flag::kTerrain)) {
    world.terrain.note_layer(body.layer);
    world.terrain.note_change_everywhere();
  } else if (!body.is(flag::kInert)) {
    world.terrain.place_body(
        handle, translated(bounds(world.bodies.hull(body)), world.bodies.motion(handle).position));
  }
}

void unplace(WorldState& world, std::uint32_t handle) {
  if (world.bodies.is_moving(handle)) {
    world.index.forget(handle);
  } else {
    world.terrain.remove(handle);
  }
}

void teleport(WorldState& world, std::uint32_t handle, Vec2 position) {
  position = world.torus.folded(within_limits(position));
  world.bodies.motion(handle).position = position;
  place(world, handle);
  for (const std::uint32_t follower : world.followers.of(handle)) {
    teleport(world, follower, position + world.followers.ties().at(follower).offset);
  }
}

void release_follower(WorldState& world, std::uint32_t handle) {
  if (!world.bodies.traits(handle).is(flag::kFollower)) return;
  world.followers.untie(handle);
  world.bodies.traits(handle).set(flag::kFollower, false);
  world.bodies.refresh(handle);
  place(world, handle);
}

}  // namespace jostle::detail
