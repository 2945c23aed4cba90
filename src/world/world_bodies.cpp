#include <jostle/world/world.hpp>

#include "world/bodies/checks.hpp"
#include "world/character/tilt.hpp"
#include "world/world_editing.hpp"
#include "world/world_owner.hpp"
#include "world/world_state.hpp"

namespace jostle {

using namespace detail;

Vec2 World::position(BodyId id) const {
  return state().bodies.motion(checked_body(state().bodies, id)).position;
}

Vec2 World::velocity(BodyId id) const {
  return state().bodies.motion(checked_body(state().bodies, id)).velocity;
}

double World::angle(BodyId id) const {
  return state().bodies.details(checked_body(state().bodies, id)).geometry.angle;
}

Pose World::pose(BodyId id) const { return {position(id), angle(id)}; }

Shape World::shape(BodyId id) const { return state().bodies.shape(checked_body(state().bodies, id)); }

PhysicsType World::type(BodyId id) const { return state().bodies.type(checked_handle(state().bodies, id)); }

double World::mass(BodyId id) const { return state().bodies.record(checked_body(state().bodies, id)).mass; }

Material World::material(BodyId id) const {
  return state().bodies.material(state().bodies.traits(checked_handle(state().bodies, id)));
}

int World::layer(BodyId id) const { return state().bodies.traits(checked_handle(state().bodies, id)).layer; }

std::uint64_t World::tag(BodyId id) const {
  return state().bodies.record(checked_handle(state().bodies, id)).tag;
}

std::optional<Side> World::one_way(BodyId id) const {
  return state().bodies.details(checked_handle(state().bodies, id)).one_way;
}

double World::gravity_scale(BodyId id) const {
  return state().bodies.details(checked_body(state().bodies, id)).gravity_scale;
}

double World::damping(BodyId id) const {
  return state().bodies.details(checked_body(state().bodies, id)).damping;
}

int World::push_priority(BodyId id) const {
  return state().bodies.details(checked_body(state().bodies, id)).push_priority;
}

bool World::is_bullet(BodyId id) const {
  return state().bodies.traits(checked_body(state().bodies, id)).is(flag::kBullet);
}

BodyId World::ignore(BodyId id) const {
  const BodyId other = state().bodies.details(checked_body(state().bodies, id)).ignore;
  return contains(other) ? other : BodyId{};
}

BodyDef World::definition(BodyId id) const { return state().bodies.def(checked_body(state().bodies, id)); }

void World::set_position(BodyId id, Vec2 position) {
  const std::uint32_t handle = checked_body(state().bodies, id);
  check_vector("position", position);
  state().placement().reserve_for(handle);
  move_body(state(), handle, position);
}

void World::set_velocity(BodyId id, Vec2 velocity) {
  const std::uint32_t handle = checked_body(state().bodies, id);
  check_vector("velocity", velocity);
  state().bodies.motion(handle).velocity = velocity;
  state().pushes.slides.erase(handle);
  if (velocity != Vec2{}) stir(state(), handle);
}

void World::set_angle(BodyId id, double angle) {
  const std::uint32_t handle = checked_body(state().bodies, id);
  const Disturbance disturbance(state(), handle);
  check_number("angle", angle);
  if (turns_alone(state(), handle)) return state().placement().turn(handle, angle);
  Geometry geometry = prepare_geometry(state(), handle, state().bodies.shape(handle), angle);
  const std::vector<Placing> riders =
      riders_after_turn(state().character_world(), handle, geometry.parts.view(), angle - this->angle(id));
  if (!riders.empty()) state().placement().reserve(riders.size() + 1, /*statics=*/false);
  state().bodies.set_geometry(handle, std::move(geometry));
  if (state().bodies.traits(handle).is(flag::kShaped)) state().placement().place(handle);
  for (const auto& [rider, position] : riders) state().placement().teleport(rider, position);
}

void World::set_shape(BodyId id, const Shape& shape) {
  const std::uint32_t handle = checked_body(state().bodies, id);
  const Disturbance disturbance(state(), handle);
  check_fit(state().torus, state().bodies.type(handle), shape);
  state().bodies.set_geometry(handle, prepare_geometry(state(), handle, shape, angle(id)));
  state().placement().place(handle);
}

void World::set_type(BodyId id, PhysicsType type) {
  const std::uint32_t handle = checked_body(state().bodies, id);
  check_type(type);
  if (state().torus.wraps() && is_moving_type(type)) check_fit(state().torus, type, shape(id));
  if (owner_ != nullptr && owner_->take_over_set_type(id, type)) return;
  if (type != state().bodies.type(handle)) change_type(state(), handle, type);
}

void World::set_mass(BodyId id, double mass) {
  const std::uint32_t handle = checked_body(state().bodies, id);
  const Disturbance disturbance(state(), handle);
  check_mass(mass);
  state().bodies.record(handle).mass = mass;
  state().bodies.refresh(handle);
}

void World::set_material(BodyId id, Material material) {
  const std::uint32_t handle = checked_handle(state().bodies, id);
  const Disturbance disturbance(state(), handle);
  check_material(material);
  state().bodies.set_material(handle, material);
  if (state().bodies.type(handle) == PhysicsType::kStatic)
    state().terrain.note_properties(state().bodies.traits(handle));
}

void World::set_layer(BodyId id, int layer) {
  const std::uint32_t handle = checked_handle(state().bodies, id);
  const Disturbance disturbance(state(), handle);
  check_layer("layer", layer);
  state().placement().reserve_for(handle);
  state().bodies.traits(handle).layer = static_cast<std::uint32_t>(layer);
  state().placement().place(handle);
}

void World::set_tag(BodyId id, std::uint64_t tag) {
  state().bodies.record(checked_handle(state().bodies, id)).tag = tag;
  state().stages.events.forget_identities();
}

void World::set_gravity_scale(BodyId id, double scale) {
  const std::uint32_t handle = checked_body(state().bodies, id);
  const Disturbance disturbance(state(), handle);
  check_number("gravity_scale", scale);
  state().bodies.edit_details(handle, [&](BodyDetails& details) { details.gravity_scale = scale; });
}

void World::set_damping(BodyId id, double damping) {
  const std::uint32_t handle = checked_body(state().bodies, id);
  const Disturbance disturbance(state(), handle);
  check_size("damping", damping);
  state().bodies.edit_details(handle, [&](BodyDetails& details) { details.damping = damping; });
}

void World::set_push_priority(BodyId id, int priority) {
  const std::uint32_t handle = checked_body(state().bodies, id);
  const Disturbance disturbance(state(), handle);
  check_priority(priority);
  state().bodies.edit_details(handle, [&](BodyDetails& details) { details.push_priority = priority; });
}

void World::set_bullet(BodyId id, bool bullet) {
  state().bodies.traits(checked_body(state().bodies, id)).set(flag::kBullet, bullet);
}

void World::set_ignore(BodyId id, BodyId other) {
  const std::uint32_t handle = checked_body(state().bodies, id);
  const Disturbance disturbance(state(), handle);
  if (other) static_cast<void>(checked_handle(state().bodies, other, "other"));
  state().placement().reserve_for(handle);
  state().bodies.edit_details(handle, [&](BodyDetails& details) { details.ignore = other; });
  state().placement().place(handle);  // It may be inside the wall that it ignored until now.
}

void World::set_one_way(BodyId id, std::optional<Side> open_side) {
  const std::uint32_t handle = checked_handle(state().bodies, id);
  const Disturbance disturbance(state(), handle);
  if (open_side) check_side("open_side", *open_side);
  const Outline* outline = state().terrain.outline(handle);
  if (id == edges() || (outline != nullptr && outline->closed()))
    reject_id("id", id, "name a body, a tile grid or a chain, to be one-way");
  state().placement().reserve_for(handle);
  state().bodies.edit_details(handle, [&](BodyDetails& details) { details.one_way = open_side; });
  state().placement().place(handle);  // A body may be partway through it.
}

void World::apply_impulse(BodyId id, Vec2 impulse) {
  const std::uint32_t handle = checked_body(state().bodies, id);
  check_vector("impulse", impulse);
  if (state().bodies.type(handle) != PhysicsType::kDynamic) return;
  const Vec2 result = velocity(id) + impulse / mass(id);
  check_vector("the velocity after the impulse", result);
  state().bodies.motion(handle).velocity = result;
  stir(state(), handle);
}

void World::follow(BodyId id, BodyId leader, Vec2 offset) {
  const std::uint32_t handle = checked_body(state().bodies, id);
  const Disturbance disturbance(state(), handle);
  const std::uint32_t ahead = checked_body(state().bodies, leader, "leader");
  check_vector("offset", offset);
  BodyStore& bodies = state().bodies;
  if (bodies.type(handle) == PhysicsType::kStatic)
    reject_id("id", id, "not be static, to follow another body");
  if (state().followers.first_of(handle)) reject_id("id", id, "not lead a body, to follow another");
  if (ahead == handle || bodies.traits(ahead).is(flag::kFollower))
    reject_id("leader", leader, "not be a follower itself");
  state().placement().reserve_for(handle);
  if (bodies.traits(handle).is(flag::kAsleep)) bodies.moving.reserve_more(1);
  state().followers.tie(handle, {ahead, offset});
  if (bodies.traits(handle).is(flag::kAsleep)) {  // Only a body that contacts push can sleep.
    state().index.forget(handle);
    bodies.set_asleep(handle, false);
  }
  state().characters.erase(handle);
  state().pushes.forget(handle);
  bodies.traits(handle).set(flag::kFollower);
  bodies.refresh(handle);
  state().placement().teleport(handle, bodies.motion(ahead).position + offset);
}

void World::unfollow(BodyId id) {
  const std::uint32_t handle = checked_body(state().bodies, id);
  const Disturbance disturbance(state(), handle);
  state().placement().reserve_for(handle);
  state().placement().release_follower(handle);
}

BodyId World::leader(BodyId id) const {
  const auto& ties = state().followers.ties();
  const auto tie = ties.find(checked_body(state().bodies, id));
  return tie == ties.end() ? BodyId{} : state().bodies.id(tie->second.leader);
}

}  // namespace jostle
