// The members of `World` for rotation, impulses at a point, and forces.

#include <jostle/world/world.hpp>

#include "world/bodies/checks.hpp"
#include "world/bodies/impulses.hpp"
#include "world/world_editing.hpp"

namespace jostle {

using namespace detail;

namespace {

bool is_dynamic(const WorldState& world, std::uint32_t handle) {
  return world.bodies.type(handle) == PhysicsType::kDynamic;
}

Kick checked_kick(const WorldState& world, std::uint32_t handle, Vec2 impulse, double angular_impulse) {
  const Kick result = kick_of(world.bodies, handle, impulse, angular_impulse);
  check_vector("the velocity after the impulse", result.velocity);
  check_number("the angular velocity after the impulse", result.angular_velocity);
  return result;
}

void check_spin(const WorldState& world, std::uint32_t handle, Name name, double spin) {
  check_number(name, spin);
  if (spin != 0 && world.characters.contains(handle)) reject(name, to_text(spin), "be 0 for a character");
}

void set_spin(WorldState& world, std::uint32_t handle, double spin) {
  if (spin == world.bodies.rigid_state(handle).angular_velocity) return;
  world.bodies.edit_rigid_state(handle, [&](RigidState& state) { state.angular_velocity = spin; });
  stir(world, handle);
}

void kick(WorldState& world, std::uint32_t handle, const Kick& result) {
  apply(result, handle, world.bodies);
  stir(world, handle);
}

/// Adds `force_at(i)` and `torque_at(i)` to each body that can take them. The ids must have been checked.
template <class ForceAt, class TorqueAt>
void add_forces(WorldState& world, std::span<const BodyId> ids, const ForceAt& force_at,
                const TorqueAt& torque_at) {
  BodyStore& bodies = world.bodies;
  bodies.reserve_forces(ids.size());
  for (const BodyId id : ids) {
    if (is_dynamic(world, id.index)) bodies.reserve_rigid_state(id.index);
  }
  for (std::size_t i = 0; i < ids.size(); ++i) {
    if (!is_dynamic(world, ids[i].index) || (force_at(i) == Vec2{} && torque_at(i) == 0)) continue;
    bodies.add_force(ids[i].index, force_at(i),
                     bodies.is_turned(bodies.traits(ids[i].index)) ? torque_at(i) : 0);
    stir(world, ids[i].index);
  }
}

void add_force(WorldState& world, BodyId id, Vec2 force, double torque) {
  add_forces(
      world, {&id, 1}, [&](std::size_t) { return force; }, [&](std::size_t) { return torque; });
}

}  // namespace

bool World::rotates(BodyId id) const {
  return state().bodies.rigid_state(checked_body(state().bodies, id)).rotates != 0;
}

double World::angular_velocity(BodyId id) const {
  return state().bodies.rigid_state(checked_body(state().bodies, id)).angular_velocity;
}

double World::angular_damping(BodyId id) const {
  return state().bodies.rigid_state(checked_body(state().bodies, id)).angular_damping;
}

double World::inertia(BodyId id) const {
  return state().bodies.inertia(state().bodies.traits(checked_body(state().bodies, id)));
}

Vec2 World::center_of_mass(BodyId id) const {
  const BodyStore& bodies = state().bodies;
  return position(id) + bodies.center_offset(bodies.traits(checked_body(bodies, id)));
}

std::optional<Vec2> World::local_center_of_mass(BodyId id) const {
  return definition(id).local_center_of_mass;
}

Vec2 World::velocity_at(BodyId id, Vec2 point) const {
  const std::uint32_t handle = checked_body(state().bodies, id);
  check_vector("point", point);
  return detail::velocity_at(state().bodies, state().torus, handle, point);
}

void World::set_rotates(BodyId id, bool rotates) {
  const std::uint32_t handle = checked_body(state().bodies, id);
  const Disturbance disturbance(state(), handle);
  state().bodies.edit_rigid_state(handle, [&](RigidState& own) { own.rotates = rotates ? 1 : 0; });
}

void World::set_angular_velocity(BodyId id, double angular_velocity) {
  const std::uint32_t handle = checked_body(state().bodies, id);
  check_spin(state(), handle, "angular_velocity", angular_velocity);
  set_spin(state(), handle, angular_velocity);
}

void World::set_angular_damping(BodyId id, double damping) {
  const std::uint32_t handle = checked_body(state().bodies, id);
  const Disturbance disturbance(state(), handle);
  check_size("damping", damping);
  state().bodies.edit_rigid_state(handle, [&](RigidState& own) { own.angular_damping = damping; });
}

void World::set_inertia(BodyId id, std::optional<double> inertia) {
  const std::uint32_t handle = checked_body(state().bodies, id);
  const Disturbance disturbance(state(), handle);
  if (inertia) check_inertia(*inertia);
  state().bodies.edit_rigid_state(handle, [&](RigidState& own) { own.own_inertia = inertia.value_or(0); });
}

void World::set_local_center_of_mass(BodyId id, std::optional<Vec2> center) {
  const std::uint32_t handle = checked_body(state().bodies, id);
  const Disturbance disturbance(state(), handle);
  if (center) check_vector("center", *center);
  state().bodies.edit_rigid_state(handle, [&](RigidState& own) {
    own.has_own_center = center ? 1 : 0;
    own.center = center.value_or(Vec2{});
  });
}

void World::apply_impulse(BodyId id, Vec2 impulse, Vec2 point) {
  WorldState& world = state();
  const std::uint32_t handle = checked_body(world.bodies, id);
  check_vector("impulse", impulse);
  check_vector("point", point);
  if (!is_dynamic(world, handle)) return;
  kick(
      world, handle,
      checked_kick(world, handle, impulse, cross(arm_to(world.bodies, world.torus, handle, point), impulse)));
}

void World::apply_angular_impulse(BodyId id, double impulse) {
  WorldState& world = state();
  const std::uint32_t handle = checked_body(world.bodies, id);
  check_number("impulse", impulse);
  if (is_dynamic(world, handle)) kick(world, handle, checked_kick(world, handle, {}, impulse));
}

void World::apply_force(BodyId id, Vec2 force) {
  static_cast<void>(checked_body(state().bodies, id));
  check_vector("force", force);
  add_force(state(), id, force, 0);
}

void World::apply_force(BodyId id, Vec2 force, Vec2 point) {
  const std::uint32_t handle = checked_body(state().bodies, id);
  check_vector("force", force);
  check_vector("point", point);
  add_force(state(), id, force, cross(arm_to(state().bodies, state().torus, handle, point), force));
}

void World::apply_torque(BodyId id, double torque) {
  static_cast<void>(checked_body(state().bodies, id));
  check_number("torque", torque);
  add_force(state(), id, {}, torque);
}

std::vector<BodyId> World::apply_blast(const Blast& blast) {
  WorldState& world = state();
  check_vector("center", blast.center);
  check_size("radius", blast.radius);
  check_number("impulse", blast.impulse);
  std::vector<BodyId> struck = query_shape(Circle{blast.radius}, {blast.center}, {.layers = blast.layers});
  std::erase_if(struck, [&](BodyId id) { return !is_dynamic(world, id.index); });
  std::ranges::sort(struck, {}, &BodyId::index);
  for (const BodyId id : struck) {
    const Vec2 offset = world.torus.reduced(world.bodies.motion(id.index).position - blast.center);
    const BodyTraits& body = world.bodies.traits(id.index);
    const Separation apart = separation(circle_hull(0), world.bodies.parts(body), offset);
    const Vec2 center = offset + world.bodies.center_offset(body);
    // A body that holds the blast's centre is pushed from there, at its centre of mass.
    const Vec2 way = apart.gap > 0 ? apart.normal : normalized(center);
    const Vec2 impulse =
        way * (blast.impulse * (apart.gap > 0 ? std::max(0.0, 1 - apart.gap / blast.radius) : 1));
    kick(world, id.index, kick_of(world.bodies, id.index, impulse, cross(-center, impulse)));
  }
  return struck;
}

void World::angles(std::span<const BodyId> ids, std::span<double> out) const {
  const BodyStore& bodies = state().bodies;
  check_ids(bodies, ids, "out", out.size());
  std::ranges::transform(ids, out.begin(),
                         [&](BodyId id) { return bodies.details(id.index).geometry.angle; });
}

void World::angular_velocities(std::span<const BodyId> ids, std::span<double> out) const {
  const BodyStore& bodies = state().bodies;
  check_ids(bodies, ids, "out", out.size());
  std::ranges::transform(ids, out.begin(),
                         [&](BodyId id) { return bodies.rigid_state(id.index).angular_velocity; });
}

void World::set_angular_velocities(std::span<const BodyId> ids, std::span<const double> angular_velocities) {
  WorldState& world = state();
  check_ids(world.bodies, ids, "angular_velocities", angular_velocities.size());
  for (std::size_t i = 0; i < ids.size(); ++i)
    check_spin(world, ids[i].index, {"angular_velocities", i}, angular_velocities[i]);
  for (std::size_t i = 0; i < ids.size(); ++i) {
    if (angular_velocities[i] != 0) world.bodies.reserve_rigid_state(ids[i].index);
  }
  for (std::size_t i = 0; i < ids.size(); ++i) set_spin(world, ids[i].index, angular_velocities[i]);
}

void World::apply_forces(std::span<const BodyId> ids, std::span<const Vec2> forces) {
  check_ids(state().bodies, ids, "forces", forces.size());
  check_vectors("forces", forces);
  add_forces(
      state(), ids, [&](std::size_t i) { return forces[i]; }, [](std::size_t) { return 0.0; });
}

void World::apply_torques(std::span<const BodyId> ids, std::span<const double> torques) {
  check_ids(state().bodies, ids, "torques", torques.size());
  for (std::size_t i = 0; i < torques.size(); ++i) check_number({"torques", i}, torques[i]);
  add_forces(
      state(), ids, [](std::size_t) { return Vec2{}; }, [&](std::size_t i) { return torques[i]; });
}

}  // namespace jostle
