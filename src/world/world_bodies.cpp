#include <jostle/world/world.hpp>

#include "world/placement.hpp"
#include "world/world_checks.hpp"
#include "world/world_owner.hpp"
#include "world/world_state.hpp"

namespace jostle {

using namespace detail;

Vec2 World::position(BodyId id) const { return state().bodies.motion(checked_body(state(), id)).position; }

Vec2 World::velocity(BodyId id) const { return state().bodies.motion(checked_body(state(), id)).velocity; }

double World::angle(BodyId id) const { return state().bodies.details(checked_body(state(), id)).angle; }

Pose World::pose(BodyId id) const { return {position(id), angle(id)}; }

Shape World::shape(BodyId id) const { return definition(id).shape; }

PhysicsType World::type(BodyId id) const { return state().bodies.type(checked_handle(state(), id)); }

double World::mass(BodyId id) const { return state().bodies.record(checked_body(state(), id)).mass; }

Material World::material(BodyId id) const {
  return state().bodies.details(checked_handle(state(), id)).material;
}

int World::layer(BodyId id) const { return state().bodies.traits(checked_handle(state(), id)).layer; }

std::uint64_t World::tag(BodyId id) const { return state().bodies.record(checked_handle(state(), id)).tag; }

std::optional<Side> World::one_way(BodyId id) const {
  return state().bodies.details(checked_handle(state(), id)).one_way;
}

double World::gravity_scale(BodyId id) const {
  return state().bodies.details(checked_body(state(), id)).gravity_scale;
}

double World::damping(BodyId id) const { return state().bodies.details(checked_body(state(), id)).damping; }

int World::push_priority(BodyId id) const {
  return state().bodies.details(checked_body(state(), id)).push_priority;
}

bool World::is_bullet(BodyId id) const {
  return state().bodies.traits(checked_body(state(), id)).is(flag::kBullet);
}

BodyId World::ignore(BodyId id) const {
  const BodyId other = state().bodies.details(checked_body(state(), id)).ignore;
  return contains(other) ? other : BodyId{};
}

BodyDef World::definition(BodyId id) const { return state().bodies.def(checked_body(state(), id)); }

void World::set_position(BodyId id, Vec2 position) {
  const std::uint32_t handle = checked_body(state(), id);
  check_vector("position", position);
  if (state().bodies.traits(handle).is(flag::kFollower)) {
    const std::uint32_t leader = state().followers.ties().at(handle).leader;
    state().followers.tie(handle, {leader, position - state().bodies.motion(leader).position});
  }
  teleport(state(), handle, position);
}

void World::set_velocity(BodyId id, Vec2 velocity) {
  const std::uint32_t handle = checked_body(state(), id);
  check_vector("velocity", velocity);
  state().bodies.motion(handle).velocity = velocity;
}

void World::set_angle(BodyId id, double angle) {
  const Shape kept = shape(id);
  check_number("angle", angle);
  state().bodies.set_geometry(id.index, kept, angle);
  if (kept.as<Circle>() == nullptr) place(state(), id.index);
}

void World::set_shape(BodyId id, const Shape& shape) {
  check_fit(state(), state().bodies.type(checked_body(state(), id)), shape);
  state().bodies.set_geometry(id.index, shape, angle(id));
  place(state(), id.index);
}

void World::set_type(BodyId id, PhysicsType type) {
  const std::uint32_t handle = checked_body(state(), id);
  check_type(type);
  if (state().torus.wraps()) check_fit(state(), type, shape(id));
  if (owner_ != nullptr && owner_->take_over_set_type(id, type)) return;
  if (type == state().bodies.type(handle)) return;
  state().characters.erase(handle);
  if (type == PhysicsType::kStatic) release_follower(state(), handle);
  const bool stays_moving =
      state().bodies.is_moving(handle) && (type == PhysicsType::kDynamic || type == PhysicsType::kKinematic);
  if (!stays_moving) unplace(state(), handle);
  state().bodies.set_type(handle, type);
  place(state(), handle);
}

void World::set_mass(BodyId id, double mass) {
  const std::uint32_t handle = checked_body(state(), id);
  check_mass(mass);
  state().bodies.record(handle).mass = mass;
  state().bodies.refresh(handle);
}

void World::set_material(BodyId id, Material material) {
  const std::uint32_t handle = checked_handle(state(), id);
  check_material(material);
  state().bodies.edit_details(handle, [&](Details& details) { details.material = material; });
  state().terrain_bounces |= material.restitution > 0 && !state().bodies.is_moving(handle);
}

void World::set_layer(BodyId id, int layer) {
  const std::uint32_t handle = checked_handle(state(), id);
  check_layer("layer", layer);
  state().bodies.traits(handle).layer = static_cast<std::uint8_t>(layer);
  place(state(), handle);
}

void World::set_tag(BodyId id, std::uint64_t tag) {
  state().bodies.record(checked_handle(state(), id)).tag = tag;
  state().step.identities.clear();
}

void World::set_gravity_scale(BodyId id, double scale) {
  const std::uint32_t handle = checked_body(state(), id);
  check_number("gravity_scale", scale);
  state().bodies.edit_details(handle, [&](Details& details) { details.gravity_scale = scale; });
}

void World::set_damping(BodyId id, double damping) {
  const std::uint32_t handle = checked_body(state(), id);
  check_size("damping", damping);
  state().bodies.edit_details(handle, [&](Details& details) { details.damping = damping; });
}

void World::set_push_priority(BodyId id, int priority) {
  const std::uint32_t handle = checked_body(state(), id);
  check_priority(priority);
  state().bodies.edit_details(handle, [&](Details& details) { details.push_priority = priority; });
}

void World::set_bullet(BodyId id, bool bullet) {
  state().bodies.traits(checked_body(state(), id)).set(flag::kBullet, bullet);
}

void World::set_ignore(BodyId id, BodyId other) {
  const std::uint32_t handle = checked_body(state(), id);
  if (other) static_cast<void>(checked_handle(state(), other, "other"));
  state().bodies.edit_details(handle, [&](Details& details) { details.ignore = other; });
  place(state(), handle);  // It may be inside the wall that it ignored until now.
}

void World::set_one_way(BodyId id, std::optional<Side> open_side) {
  const std::uint32_t handle = checked_handle(state(), id);
  if (open_side) check_side("open_side", *open_side);
  const Outline* outline = state().terrain.outline(handle);
  if (id == edges() || (outline != nullptr && outline->closed()))
    reject_id("id", id, "name a body, a tile grid or a chain, to be one-way");
  state().bodies.edit_details(handle, [&](Details& details) { details.one_way = open_side; });
  place(state(), handle);  // A body may be partway through it.
}

void World::apply_impulse(BodyId id, Vec2 impulse) {
  const std::uint32_t handle = checked_body(state(), id);
  check_vector("impulse", impulse);
  if (state().bodies.type(handle) != PhysicsType::kDynamic) return;
  const Vec2 result = velocity(id) + impulse / mass(id);
  check_vector("the velocity after the impulse", result);
  state().bodies.motion(handle).velocity = result;
}

void World::follow(BodyId id, BodyId leader, Vec2 offset) {
  const std::uint32_t handle = checked_body(state(), id);
  const std::uint32_t ahead = checked_body(state(), leader, "leader");
  check_vector("offset", offset);
  BodyStore& bodies = state().bodies;
  if (bodies.type(handle) == PhysicsType::kStatic)
    reject_id("id", id, "not be static, to follow another body");
  if (!state().followers.of(handle).empty()) reject_id("id", id, "not lead a body, to follow another");
  if (ahead == handle || bodies.traits(ahead).is(flag::kFollower))
    reject_id("leader", leader, "not be a follower itself");
  state().characters.erase(handle);
  state().followers.tie(handle, {ahead, offset});
  bodies.traits(handle).set(flag::kFollower);
  bodies.refresh(handle);
  teleport(state(), handle, bodies.motion(ahead).position + offset);
}

void World::unfollow(BodyId id) { release_follower(state(), checked_body(state(), id)); }

BodyId World::leader(BodyId id) const {
  const auto& ties = state().followers.ties();
  const auto tie = ties.find(checked_body(state(), id));
  return tie == ties.end() ? BodyId{} : state().bodies.id(tie->second.leader);
}

}  // namespace jostle
