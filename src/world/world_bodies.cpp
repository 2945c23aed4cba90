#include <jostle/world/world.hpp>

#include "world/placement.hpp"
#include "world/world_checks.hpp"
#include "world/world_state.hpp"

namespace jostle {

using namespace detail;

Vec2 World::position(BodyId id) const { return state_->bodies.motion(checked_body(*state_, id)).position; }

Vec2 World::velocity(BodyId id) const { return state_->bodies.motion(checked_body(*state_, id)).velocity; }

double World::angle(BodyId id) const { return state_->bodies.details(checked_body(*state_, id)).angle; }

Shape World::shape(BodyId id) const { return def(id).shape; }

PhysicsType World::type(BodyId id) const { return state_->bodies.type(checked_handle(*state_, id)); }

double World::mass(BodyId id) const { return state_->bodies.record(checked_body(*state_, id)).mass; }

Material World::material(BodyId id) const {
  return state_->bodies.details(checked_handle(*state_, id)).material;
}

int World::layer(BodyId id) const { return state_->bodies.traits(checked_handle(*state_, id)).layer; }

std::uint64_t World::tag(BodyId id) const { return state_->bodies.record(checked_handle(*state_, id)).tag; }

BodyDef World::def(BodyId id) const { return state_->bodies.def(checked_body(*state_, id)); }

void World::set_position(BodyId id, Vec2 position) {
  const std::uint32_t handle = checked_body(*state_, id);
  check_vector("position", position);
  if (state_->bodies.traits(handle).is(flag::kFollower)) {
    const std::uint32_t leader = state_->followers.ties().at(handle).leader;
    state_->followers.tie(handle, {leader, position - state_->bodies.motion(leader).position});
  }
  teleport(*state_, handle, position);
}

void World::set_velocity(BodyId id, Vec2 velocity) {
  const std::uint32_t handle = checked_body(*state_, id);
  check_vector("velocity", velocity);
  state_->bodies.motion(handle).velocity = velocity;
}

void World::set_angle(BodyId id, double angle) {
  const Shape kept = shape(id);
  check_number("angle", angle);
  state_->bodies.set_geometry(id.index, kept, angle);
  if (kept.as<Circle>() == nullptr) place(*state_, id.index);
}

void World::set_shape(BodyId id, const Shape& shape) {
  state_->bodies.set_geometry(id.index, shape, angle(id));
  place(*state_, id.index);
}

void World::set_type(BodyId id, PhysicsType type) {
  const std::uint32_t handle = checked_body(*state_, id);
  check_type(type);
  if (type == state_->bodies.type(handle)) return;
  if (type == PhysicsType::kStatic) release_follower(*state_, handle);
  const bool stays_moving =
      state_->bodies.is_moving(handle) && (type == PhysicsType::kDynamic || type == PhysicsType::kKinematic);
  if (!stays_moving) unplace(*state_, handle);
  state_->bodies.set_type(handle, type);
  place(*state_, handle);
}

void World::set_mass(BodyId id, double mass) {
  const std::uint32_t handle = checked_body(*state_, id);
  check_mass(mass);
  state_->bodies.record(handle).mass = mass;
  state_->bodies.refresh(handle);
}

void World::set_material(BodyId id, Material material) {
  const std::uint32_t handle = checked_handle(*state_, id);
  check_material(material);
  state_->bodies.edit_details(handle, [&](Details& details) { details.material = material; });
  state_->terrain_bounces |= material.restitution > 0 && !state_->bodies.is_moving(handle);
}

void World::set_layer(BodyId id, int layer) {
  const std::uint32_t handle = checked_handle(*state_, id);
  check_layer("layer", layer);
  state_->bodies.traits(handle).layer = static_cast<std::uint8_t>(layer);
  place(*state_, handle);
}

void World::set_tag(BodyId id, std::uint64_t tag) {
  state_->bodies.record(checked_handle(*state_, id)).tag = tag;
}

void World::set_gravity_scale(BodyId id, double scale) {
  const std::uint32_t handle = checked_body(*state_, id);
  check_number("gravity_scale", scale);
  state_->bodies.edit_details(handle, [&](Details& details) { details.gravity_scale = scale; });
}

void World::set_damping(BodyId id, double damping) {
  const std::uint32_t handle = checked_body(*state_, id);
  check_size("damping", damping);
  state_->bodies.edit_details(handle, [&](Details& details) { details.damping = damping; });
}

void World::set_push_priority(BodyId id, int priority) {
  const std::uint32_t handle = checked_body(*state_, id);
  check_priority(priority);
  state_->bodies.edit_details(handle, [&](Details& details) { details.push_priority = priority; });
}

void World::set_bullet(BodyId id, bool bullet) {
  state_->bodies.traits(checked_body(*state_, id)).set(flag::kBullet, bullet);
}

void World::set_ignore(BodyId id, BodyId other) {
  const std::uint32_t handle = checked_body(*state_, id);
  if (other) static_cast<void>(checked_handle(*state_, other, "other"));
  state_->bodies.edit_details(handle, [&](Details& details) { details.ignore = other; });
  place(*state_, handle);  // It may be inside the wall that it ignored until now.
}

void World::apply_impulse(BodyId id, Vec2 impulse) {
  const std::uint32_t handle = checked_body(*state_, id);
  check_vector("impulse", impulse);
  if (state_->bodies.type(handle) != PhysicsType::kDynamic) return;
  const Vec2 result = velocity(id) + impulse / mass(id);
  check_vector("the velocity after the impulse", result);
  state_->bodies.motion(handle).velocity = result;
}

void World::follow(BodyId id, BodyId leader, Vec2 offset) {
  const std::uint32_t handle = checked_body(*state_, id);
  const std::uint32_t ahead = checked_body(*state_, leader, "leader");
  check_vector("offset", offset);
  BodyStore& bodies = state_->bodies;
  if (bodies.type(handle) == PhysicsType::kStatic)
    reject_id("id", id, "not be static, to follow another body");
  if (!state_->followers.of(handle).empty()) reject_id("id", id, "not lead a body, to follow another");
  if (ahead == handle || bodies.traits(ahead).is(flag::kFollower))
    reject_id("leader", leader, "not be a follower itself");
  state_->followers.tie(handle, {ahead, offset});
  bodies.traits(handle).set(flag::kFollower);
  bodies.refresh(handle);
  teleport(*state_, handle, bodies.motion(ahead).position + offset);
}

void World::unfollow(BodyId id) { release_follower(*state_, checked_body(*state_, id)); }

}  // namespace jostle
