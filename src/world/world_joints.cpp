#include <jostle/world/world.hpp>

#include "world/bodies/checks.hpp"
#include "world/world_editing.hpp"

#include <tuple>
#include <unordered_set>

namespace jostle {

using namespace detail;

namespace {

const Joint& checked_joint(const WorldState& world, JointId id) {
  if (!world.joints.contains(id)) {
    reject("id", "joint " + std::to_string(id.index) + " of generation " + std::to_string(id.generation),
           "name a joint in this world; it is stale or was never added");
  }
  return world.joints[id.index];
}

/// Calls `edit` on a copy of the joint, and keeps the copy if it passes the checks.
template <class Edit>
void edit_joint(WorldState& world, JointId id, const Edit& edit) {
  Joint joint = checked_joint(world, id);
  edit(joint);
  check_joint(joint);
  // A car whose motor is set in each frame may still sleep.
  const auto settings = [](const Joint& one) {
    return std::tie(one.anchors, one.length, one.max_force, one.limits, one.motor, one.spring, one.strength);
  };
  if (settings(joint) == settings(world.joints[id.index])) return;
  world.joints.replace(id.index, joint);
  for (const std::uint32_t handle : joint.bodies) stir(world, handle);
}

}  // namespace

JointId World::add_joint(const JointDef& def) {
  WorldState& world = state();
  const Joint joint = make_joint(def, world.bodies, world.torus);
  check_count("the number of joints", world.joints.entries().size() + 1, limits::kMaxItems);
  const JointId id = world.joints.add(joint, world.bodies);
  for (const std::uint32_t handle : joint.bodies) stir(world, handle);
  return id;
}

bool World::remove_joint(JointId id) {
  if (!std::as_const(*this).state().joints.contains(id)) return false;
  WorldState& world = state();
  const std::array handles = world.joints[id.index].bodies;
  world.placement().reserve(handles.size(), /*statics=*/false);
  world.joints.remove(id.index, world.bodies);
  // A body may be inside the wall that it was joined to.
  for (const std::uint32_t handle : handles) {
    stir(world, handle);
    if (handle != kNothing && world.bodies.is_moving(handle)) world.placement().place(handle);
  }
  return true;
}

bool World::has_joint(JointId id) const noexcept { return state_->joints.contains(id); }

std::vector<JointId> World::joints() const {
  const JointStore& store = state().joints;
  std::vector<JointId> ids;
  store.for_each([&](std::uint32_t index) { ids.push_back(store.id(index)); });
  return ids;
}

std::vector<JointId> World::joints_of(BodyId id) const {
  const WorldState& world = state();
  std::vector<JointId> ids;
  world.bodies.joints().for_each_of(checked_handle(world.bodies, id),
                                    [&](std::uint32_t index) { ids.push_back(world.joints.id(index)); });
  std::ranges::sort(ids, {}, &JointId::index);
  return ids;
}

std::vector<BodyId> World::joined_bodies(BodyId id) const {
  const BodyStore& bodies = state().bodies;
  std::vector<BodyId> found{bodies.id(checked_body(bodies, id))};
  std::unordered_set known{id.index};
  for (std::size_t i = 0; i < found.size(); ++i) {
    const std::uint32_t handle = found[i].index;
    bodies.joints().for_each_of(handle, [&](std::uint32_t joint) {
      const std::uint32_t partner = bodies.joints()[joint].partner_of(handle);
      if (partner != kNothing && bodies.is_moving(partner) && known.insert(partner).second)
        found.push_back(bodies.id(partner));
    });
  }
  std::ranges::sort(found, {}, &BodyId::index);
  return found;
}

JointDef World::joint(JointId id) const {
  return definition_of(checked_joint(state(), id), state().bodies, state().torus);
}

std::array<Vec2, 2> World::joint_anchors(JointId id) const {
  return pose_of(checked_joint(state(), id), state().bodies).anchors;
}

double World::joint_angle(JointId id) const {
  return pose_of(checked_joint(state(), id), state().bodies).angle;
}

double World::joint_travel(JointId id) const {
  const Joint& joint = checked_joint(state(), id);
  return travel_of(state().torus, joint, pose_of(joint, state().bodies));
}

Vec2 World::joint_force(JointId id) const { return checked_joint(state(), id).force; }

double World::joint_torque(JointId id) const { return checked_joint(state(), id).torque; }

std::span<const JointBreak> World::broken_joints() const { return state().joints.broken; }

void World::set_joint_limits(JointId id, std::optional<Limits> limits) {
  edit_joint(state(), id, [&](Joint& joint) { joint.limits = limits; });
}

void World::set_joint_motor(JointId id, std::optional<Motor> motor) {
  edit_joint(state(), id, [&](Joint& joint) { joint.motor = motor; });
}

void World::set_joint_spring(JointId id, std::optional<Spring> spring) {
  edit_joint(state(), id, [&](Joint& joint) { joint.spring = spring; });
}

void World::set_joint_strength(JointId id, Strength strength) {
  edit_joint(state(), id, [&](Joint& joint) { joint.strength = strength; });
}

void World::set_joint_length(JointId id, double length) {
  edit_joint(state(), id, [&](Joint& joint) {
    if (joint.kind != JointType::kDistance) throw Error("only a distance joint has a length");
    joint.length = length;
  });
}

void World::set_joint_target(JointId id, Vec2 target, double max_force) {
  edit_joint(state(), id, [&](Joint& joint) {
    if (joint.kind != JointType::kTarget) throw Error("only a target joint has a target");
    check_vector("target", target);
    joint.anchors[0] = target;
    joint.max_force = max_force;
  });
}

void World::set_joint_target(JointId id, Vec2 target) {
  set_joint_target(id, target, checked_joint(state(), id).max_force);
}

}  // namespace jostle
