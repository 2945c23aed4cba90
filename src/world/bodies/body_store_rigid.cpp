// The members of `BodyStore` that deal with a body's `RigidState`.

#include "core/shared_pages.hpp"
#include "core/turned.hpp"
#include "world/bodies/body_store.hpp"

namespace jostle::detail {

void BodyStore::reserve_rigid_state(std::uint32_t handle) {
  BodyTraits& body = traits(handle);
  if (body.is(flag::kHasRigidState)) return;
  if (body.details == kNothing) reserve_details();
  rigid_states_.reserve(details_.size());
  own_details(handle);
  while (rigid_states_.size() <= body.details) rigid_states_.push_back({});
  rigid_states_[body.details] = {};
  body.set(flag::kHasRigidState);
  refresh_mass_properties(body);
}

void BodyStore::refresh_mass_properties(const BodyTraits& body) {
  if (!body.is(flag::kHasRigidState)) return;
  RigidState& state = rigid_states_[body.details];
  const MassProperties mass = body.is(flag::kShaped)
                                  ? mass_properties(details(body).geometry.shape)
                                  : MassProperties{.inertia_per_mass = body.radius * body.radius / 2};
  state.inertia_per_mass = mass.inertia_per_mass;
  if (state.has_own_center == 0) state.center = body.is(flag::kKinematic) ? Vec2{} : mass.center;
}

bool BodyStore::needs_rigid_stages(const BodyTraits& body) const {
  if (body.is(flag::kFixed)) return false;
  const RigidState& state = rigid_state(body);
  return body.is(flag::kCompound) || state.angular_velocity != 0 || state.surface_speed != 0 ||
         (!body.is(flag::kUnpushed) && (state.rotates != 0 || state.joint_count > 0));
}

Vec2 BodyStore::center_offset(const BodyTraits& body) const {
  const Geometry& geometry = details(body).geometry;
  Vec2 center = rigid_state(body).center;
  if (!body.is(flag::kHasRigidState | flag::kKinematic) && body.is(flag::kShaped))
    center = mass_properties(geometry.shape).center;
  return center == Vec2{} ? center : turned(center, turn_of(geometry.angle));
}

double BodyStore::inertia(const BodyTraits& body) const {
  const double mass = records_[body.handle].mass;
  if (body.is(flag::kHasRigidState)) return rigid_state(body).inertia(mass);
  return mass * (body.is(flag::kShaped) ? mass_properties(details(body).geometry.shape).inertia_per_mass
                                        : body.radius * body.radius / 2);
}

void BodyStore::set_material(std::uint32_t handle, const Material& material) {
  if (material.rolling_resistance != 0 || material.surface_speed != 0) reserve_rigid_state(handle);
  BodyDetails& own = own_details(handle);
  own.restitution = material.restitution;
  own.friction = material.friction;
  if (const BodyTraits& body = traits(handle); body.is(flag::kHasRigidState)) {
    rigid_states_[body.details].rolling_resistance = material.rolling_resistance;
    rigid_states_[body.details].surface_speed = material.surface_speed;
  }
  refresh(handle);
}

void BodyStore::add_force(std::uint32_t handle, Vec2 force, double torque) {
  RigidState& state = rigid_states_[traits(handle).details];
  if (!state.is_forced()) forced_.push_back(id(handle));
  state.force = within_limits(state.force + force);
  state.torque = within_limits(state.torque + torque);
  refresh(handle);
}

void BodyStore::clear_forces() {
  for (const BodyId body : forced_) {
    if (!contains(body)) continue;
    RigidState& state = rigid_states_[traits(body.index).details];
    state.force = {};
    state.torque = 0;
    refresh(body.index);
  }
  forced_.clear();
}

void BodyStore::link(std::uint32_t joint, std::array<std::uint32_t, 2> handles, bool collide) {
  joints_.link(joint, handles, collide);
  note_sleep_of_joint(joint);
  for (const std::uint32_t handle : handles) {
    if (handle == kNothing) continue;
    ++rigid_states_[traits(handle).details].joint_count;
    refresh(handle);
  }
}

void BodyStore::note_sleep_of_joint(std::uint32_t joint) {
  joints_.set_awake(joint, std::ranges::none_of(joints_[joint].bodies, [&](std::uint32_t handle) {
                      return handle != kNothing && traits(handle).is(flag::kAsleep);
                    }));
}

void BodyStore::note_sleep_of_joints(std::uint32_t handle) {
  joints_.for_each_of(handle, [&](std::uint32_t joint) { note_sleep_of_joint(joint); });
}

void BodyStore::unlink(std::uint32_t joint) {
  for (const std::uint32_t handle : joints_[joint].bodies) {
    if (handle == kNothing) continue;
    --rigid_states_[traits(handle).details].joint_count;
    refresh(handle);
  }
  joints_.unlink(joint);
}

bool BodyStore::are_joined(const BodyTraits& a, const BodyTraits& b) const {
  const std::uint32_t of_a = rigid_state(a).joint_count;
  const std::uint32_t of_b = rigid_state(b).joint_count;
  if (of_a == 0 || of_b == 0 || a.is(flag::kTerrain) || b.is(flag::kTerrain)) return false;
  return of_a < of_b ? joints_.stops_collision(a.handle, b.handle)
                     : joints_.stops_collision(b.handle, a.handle);
}

}  // namespace jostle::detail
