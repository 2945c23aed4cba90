#include "joint_defs.hpp"

#include "values.hpp"

#include <jostle/core/error.hpp>

#include <string>

namespace jostle::c {
namespace {

void refuse(bool asked, const char* kind, const char* setting) {
  if (asked) throw Error(std::string("a ") + kind + " joint has no " + setting);
}

TargetJoint read_target_joint(const jostle_joint_def& def) {
  refuse(def.a != 0, "target", "body a, since it draws b");
  refuse(def.has_limits, "target", "limits");
  refuse(def.has_motor, "target", "motor");
  if (!def.has_spring) throw Error("has_spring is false, but a target joint must have a spring");
  return {.body = body(def.b),
          .anchor = from_c(def.anchor),
          .target = given_if(def.has_target, from_c(def.target)),
          .max_force = def.max_force,
          .spring = to_spring(def.spring),
          .strength = to_strength(def.strength),
          .tag = def.tag};
}

/// Reads the fields that the kind has.
template <class Joint>
void read_fields(const jostle_joint_def& def, Joint& joint) {
  joint.a = body(def.a);
  joint.b = body(def.b);
  joint.spring = given_if(def.has_spring, to_spring(def.spring));
  joint.strength = to_strength(def.strength);
  joint.collide = def.collide;
  joint.tag = def.tag;
  if constexpr (std::is_same_v<Joint, WeldJoint>) {
    refuse(def.has_limits, "weld", "limits");
    refuse(def.has_motor, "weld", "motor");
  } else {
    joint.limits = given_if(def.has_limits, to_limits(def.limits));
    joint.motor = given_if(def.has_motor, to_motor(def.motor));
  }
  if constexpr (std::is_same_v<Joint, DistanceJoint>) {
    joint.anchor_a = from_c(def.anchor);
    joint.anchor_b = from_c(def.anchor_b);
    joint.length = given_if(def.has_length, def.length);
  } else {
    joint.anchor = from_c(def.anchor);
  }
  if constexpr (requires { joint.angle; }) joint.angle = def.angle;
  if constexpr (requires { joint.axis; }) {
    joint.axis = from_c(def.axis);
    joint.travel = def.travel;
  }
}

void read_fields(const jostle_joint_def& def, TargetJoint& joint) { joint = read_target_joint(def); }

void write_spring(const std::optional<Spring>& spring, jostle_joint_def& def) {
  const Spring values = spring.value_or(Spring{});
  def.has_spring = spring.has_value();
  def.spring = {values.frequency, values.damping_ratio, values.rest};
}

template <class Joint>
void write_fields(const Joint& joint, jostle_joint_def& def) {
  def.a = joint.a.bits();
  def.b = joint.b.bits();
  def.collide = joint.collide;
  if constexpr (!std::is_same_v<Joint, WeldJoint>) {
    def.has_limits = joint.limits.has_value();
    def.has_motor = joint.motor.has_value();
    if (joint.limits) def.limits = {joint.limits->lower, joint.limits->upper};
    if (joint.motor) def.motor = {joint.motor->speed, joint.motor->max_force};
  }
  if constexpr (std::is_same_v<Joint, DistanceJoint>) {
    def.anchor = to_c(joint.anchor_a);
    def.anchor_b = to_c(joint.anchor_b);
    def.has_length = joint.length.has_value();
    def.length = joint.length.value_or(0);
  } else {
    def.anchor = to_c(joint.anchor);
  }
  if constexpr (requires { joint.angle; }) def.angle = joint.angle;
  if constexpr (requires { joint.axis; }) {
    def.axis = to_c(joint.axis);
    def.travel = joint.travel;
  }
}

void write_fields(const TargetJoint& joint, jostle_joint_def& def) {
  def.b = joint.body.bits();
  def.anchor = to_c(joint.anchor);
  def.has_target = joint.target.has_value();
  def.target = to_c(joint.target.value_or(Vec2{}));
  def.max_force = joint.max_force;
}

}  // namespace

JointDef default_joint(jostle_joint_kind kind) {
  check_choice("kind", kind, JOSTLE_REVOLUTE, JOSTLE_TARGET);
  switch (kind) {
    case JOSTLE_REVOLUTE:
      return RevoluteJoint{};
    case JOSTLE_DISTANCE:
      return DistanceJoint{};
    case JOSTLE_PRISMATIC:
      return PrismaticJoint{};
    case JOSTLE_WELD:
      return WeldJoint{};
    case JOSTLE_WHEEL:
      return WheelJoint{};
    default:
      return TargetJoint{};
  }
}

JointDef read_joint_def(const jostle_joint_def* given) {
  const auto def = read_struct("def", given);
  JointDef result = default_joint(def.kind);
  std::visit([&](auto& joint) { read_fields(def, joint); }, result);
  return result;
}

jostle_joint_def c_joint_def(const JointDef& def) {
  static_assert(std::variant_size_v<JointDef> == JOSTLE_TARGET + 1,
                "the kinds are numbered as the variant's are");
  jostle_joint_def result{.kind = static_cast<jostle_joint_kind>(def.index())};
  const auto write = [&](const auto& joint) {
    result.strength = {joint.strength.force, joint.strength.torque};
    result.tag = joint.tag;
    write_spring(joint.spring, result);
    write_fields(joint, result);
  };
  std::visit(write, def);
  return result;
}

}  // namespace jostle::c
