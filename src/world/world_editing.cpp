#include "world/world_editing.hpp"

#include "world/character/tilt.hpp"

#include <exception>

namespace jostle::detail {
namespace {

Aabb box_around(const WorldState& world, std::uint32_t handle) {
  return world.bodies.traits(handle).is(flag::kTerrain) ? world.terrain.bounds_of(handle)
                                                        : world.bodies.bounds_of(handle);
}

void wake_around(WorldState& world, std::uint32_t handle, const Aabb& box) {
  stir(handle, world.bodies, world.islands);
  stir_partners(handle, world.bodies, world.islands);
  world.islands.disturb(box);
}

}  // namespace

Disturbance::Disturbance(WorldState& world, std::uint32_t handle) : world_(world), handle_(handle) {
  if (!world.config.sleep) return;
  box_ = box_around(world, handle);
  exceptions_ = std::uncaught_exceptions();
  // A change of type takes the body out of its island, which must still wake.
  key_ = world.bodies.traits(handle).is(flag::kAsleep) ? world.islands.keys[handle] : kNothing;
}

Disturbance::~Disturbance() {
  if (!world_.config.sleep || std::uncaught_exceptions() > exceptions_) return;
  if (key_ != kNothing) world_.islands.mark(key_);
  wake_around(world_, handle_, box_);
}

void add_bodies(WorldState& world, FunctionRef<const BodyDef&(std::size_t)> def_at, std::span<BodyId> ids) {
  BodyStore& bodies = world.bodies;
  const std::uint32_t known_handles = bodies.handle_count();
  std::size_t added = 0;
  try {
    bool any_static = false;
    for (; added < ids.size(); ++added) {
      const BodyDef& def = def_at(added);
      ids[added] = bodies.id(bodies.add(def));
      any_static |= def.type == PhysicsType::kStatic;
    }
    world.placement().reserve(ids.size(), any_static);
  } catch (...) {
    while (added > 0) bodies.undo_add(ids[--added].index, known_handles);
    throw;
  }
  for (const BodyId id : ids) world.placement().teleport(id.index, bodies.motion(id.index).position);
}

BodyId add_terrain(WorldState& world, const BodyDef& owner, FunctionRef<void(std::uint32_t)> add_pieces) {
  const std::uint32_t known_handles = world.bodies.handle_count();
  const std::uint32_t handle = world.bodies.add(owner, flag::kTerrain);
  try {
    add_pieces(handle);
  } catch (...) {
    world.bodies.undo_add(handle, known_handles);
    throw;
  }
  return world.bodies.id(handle);
}

void reserve_removals(WorldState& world, std::size_t count) {
  world.bodies.reserve_removals(count);
  if (!world.followers.ties().empty()) world.placement().reserve(0, /*statics=*/false);
}

void remove_body(WorldState& world, std::uint32_t handle) {
  if (world.config.sleep) wake_around(world, handle, box_around(world, handle));
  const Placement placement = world.placement();
  while (const std::optional<std::uint32_t> follower = world.followers.first_of(handle)) {
    if (world.config.sleep) wake_around(world, *follower, box_around(world, *follower));
    placement.release_follower(*follower);
  }
  world.followers.untie(handle);
  world.characters.erase(handle);
  world.pushes.forget(handle);
  world.joints.remove_all_of(handle, world.bodies);
  placement.unplace(handle);
  world.bodies.remove(handle);
}

void move_body(WorldState& world, std::uint32_t handle, Vec2 position) {
  const Disturbance disturbance(world, handle);
  if (world.config.sleep)
    world.followers.for_each_of(
        handle, [&](std::uint32_t follower) { wake_around(world, follower, box_around(world, follower)); });
  if (world.bodies.traits(handle).is(flag::kFollower)) {
    const std::uint32_t leader = world.followers.ties().at(handle).leader;
    world.followers.set_offset(handle, position - world.bodies.motion(leader).position);
  }
  world.pushes.slides.erase(handle);
  world.placement().teleport(handle, position);
}

Geometry prepare_geometry(WorldState& world, std::uint32_t handle, Shape shape, double angle) {
  Geometry geometry(std::move(shape), angle);
  world.bodies.reserve_geometry(geometry);
  world.placement().reserve_for(handle);
  return geometry;
}

bool turns_alone(const WorldState& world, std::uint32_t handle) {
  const BodyTraits& body = world.bodies.traits(handle);
  return world.bodies.is_awake(handle) && body.is(flag::kShaped) && !world.bodies.one_way(body) &&
         (world.characters.empty() || !has_character_near(world.character_world(), handle));
}

void change_type(WorldState& world, std::uint32_t handle, PhysicsType type) {
  const Disturbance disturbance(world, handle);
  const Placement placement = world.placement();
  world.bodies.reserve_type_change(handle, type);
  if (type != PhysicsType::kNone) placement.reserve(1, type == PhysicsType::kStatic);
  world.characters.erase(handle);
  world.pushes.forget(handle);
  if (type == PhysicsType::kStatic) placement.release_follower(handle);
  if (!world.bodies.is_awake(handle) || !is_moving_type(type)) placement.unplace(handle);
  world.bodies.set_type(handle, type);
  placement.place(handle);
}

}  // namespace jostle::detail
