// Adding, reading and changing joints.

#include "errors.hpp"
#include "handles.hpp"
#include "joint_defs.hpp"
#include "values.hpp"

using namespace jostle;
using namespace jostle::c;

namespace {

JointId joint(jostle_joint id) { return JointId::from_bits(id); }

jostle_joint_state joint_state(const World& world, JointId id) {
  const auto [on_a, on_b] = world.joint_anchors(id);
  return {.anchor_a = to_c(on_a),
          .anchor_b = to_c(on_b),
          .angle = world.joint_angle(id),
          .travel = world.joint_travel(id),
          .force = to_c(world.joint_force(id)),
          .torque = world.joint_torque(id)};
}

jostle_joint_break c_joint_break(const JointBreak& broken) {
  return {.joint = broken.joint.bits(),
          .a = broken.a.bits(),
          .b = broken.b.bits(),
          .tag = broken.tag,
          .point = to_c(broken.point),
          .force = to_c(broken.force),
          .torque = broken.torque};
}

}  // namespace

jostle_status jostle_joint_def_init(jostle_joint_def* def, size_t struct_size, jostle_joint_kind kind) {
  return guarded([&] { write_struct("def", def, struct_size, c_joint_def(default_joint(kind))); });
}

jostle_status jostle_joint_add(jostle_world* world, const jostle_joint_def* def, jostle_joint* out) {
  return guarded([&] { write_new_id(open(world).add_joint(read_joint_def(def)), out); });
}

jostle_status jostle_joint_remove(jostle_world* world, jostle_joint id) {
  return guarded([&] { open(world).remove_joint(joint(id)); });
}

bool jostle_world_has_joint(const jostle_world* world, jostle_joint id) {
  return world != nullptr && world->world->has_joint(joint(id));
}

jostle_status jostle_joint_definition(const jostle_world* world, jostle_joint id, jostle_joint_def* out,
                                      size_t out_size) {
  return guarded([&] { write_struct("out", out, out_size, c_joint_def(open(world).joint(joint(id)))); });
}

jostle_status jostle_joint_get_state(const jostle_world* world, jostle_joint id, jostle_joint_state* out,
                                     size_t out_size) {
  return guarded([&] { write_struct("out", out, out_size, joint_state(open(world), joint(id))); });
}

jostle_status jostle_joint_set_limits(jostle_world* world, jostle_joint id, const jostle_limits* limits) {
  return guarded([&] { open(world).set_joint_limits(joint(id), unless_null(limits, to_limits)); });
}

jostle_status jostle_joint_set_motor(jostle_world* world, jostle_joint id, const jostle_motor* motor) {
  return guarded([&] { open(world).set_joint_motor(joint(id), unless_null(motor, to_motor)); });
}

jostle_status jostle_joint_set_spring(jostle_world* world, jostle_joint id, const jostle_spring* spring) {
  return guarded([&] { open(world).set_joint_spring(joint(id), unless_null(spring, to_spring)); });
}

jostle_status jostle_joint_set_strength(jostle_world* world, jostle_joint id,
                                        const jostle_strength* strength) {
  return guarded([&] {
    open(world).set_joint_strength(joint(id), unless_null(strength, to_strength).value_or(Strength{}));
  });
}

jostle_status jostle_joint_set_length(jostle_world* world, jostle_joint id, double length) {
  return guarded([&] { open(world).set_joint_length(joint(id), length); });
}

jostle_status jostle_joint_set_target(jostle_world* world, jostle_joint id, double x, double y,
                                      const double* max_force) {
  return guarded([&] {
    if (max_force == nullptr) {
      open(world).set_joint_target(joint(id), {x, y});
    } else {
      open(world).set_joint_target(joint(id), {x, y}, *max_force);
    }
  });
}

jostle_status jostle_world_joints(const jostle_world* world, jostle_joint* out, size_t capacity,
                                  size_t* count) {
  return guarded([&] { write_ids(open(world).joints(), {out, capacity, count}); });
}

jostle_status jostle_body_joints(const jostle_world* world, jostle_body id, jostle_joint* out,
                                 size_t capacity, size_t* count) {
  return guarded([&] { write_ids(open(world).joints_of(body(id)), {out, capacity, count}); });
}

jostle_status jostle_body_joined_bodies(const jostle_world* world, jostle_body id, jostle_body* out,
                                        size_t capacity, size_t* count) {
  return guarded([&] { write_ids(open(world).joined_bodies(body(id)), {out, capacity, count}); });
}

jostle_status jostle_world_broken_joints(const jostle_world* world, jostle_joint_break* out, size_t item_size,
                                         size_t capacity, size_t* count) {
  return guarded([&] {
    write_list(List{out, capacity, count, item_size}, open(world).broken_joints(), c_joint_break);
  });
}
