#include "world/joints/joint.hpp"

#include "core/turned.hpp"
#include "world/bodies/checks.hpp"

namespace jostle::detail {
namespace {

Pose pose_of_body(const BodyStore& bodies, std::uint32_t handle) {
  return handle == kNothing ? Pose{}
                            : Pose{bodies.motion(handle).position, bodies.details(handle).geometry.angle};
}

/// Turns the points and ids of a definition into a joint's. It is a view.
struct JointMaker {
  const BodyStore& bodies;
  const Torus& torus;
  Joint& joint;

  void tie(std::size_t end, BodyId id, const char* id_name, Vec2 anchor, const char* anchor_name) const {
    check_vector(anchor_name, anchor);
    joint.bodies[end] = id ? checked_handle(bodies, id, id_name) : kNothing;
    const Pose pose = pose_of_body(bodies, joint.bodies[end]);
    const Vec2 arm = id ? torus.reduced(anchor - pose.position) : anchor;
    joint.anchors[end] = turned(arm, turn_of(-pose.angle));
  }

  void operator()(const TargetJoint& def) const {
    static_cast<void>(checked_body(bodies, def.body, "body"));
    tie(1, def.body, "body", def.anchor, "anchor");
    tie(0, {}, "", def.target.value_or(def.anchor), "target");
    joint.max_force = def.max_force;
    joint.spring = def.spring;
  }

  /// The other kinds differ only in which fields they have.
  template <class Def>
  void operator()(const Def& def) const {
    if constexpr (requires { def.anchor; }) {
      tie(0, def.a, "a", def.anchor, "anchor");
      tie(1, def.b, "b", def.anchor, "anchor");
    } else {
      tie(0, def.a, "a", def.anchor_a, "anchor_a");
      tie(1, def.b, "b", def.anchor_b, "anchor_b");
      joint.length = def.length.value_or(length(torus.reduced(def.anchor_b - def.anchor_a)));
      if (torus.wraps()) joint.last_span = torus.reduced(def.anchor_b - def.anchor_a);
    }
    if (!def.a && !def.b) throw Error("a joint needs a body, but both a and b stand for the world");
    if (joint.bodies[0] == joint.bodies[1])
      reject_id("b", def.b, "not be the same as a: a joint cannot tie a body to itself");
    if constexpr (requires { def.axis; }) {
      check_vector("axis", def.axis);
      if (length_squared(def.axis) == 0) reject("axis", to_text(def.axis), "have a length");
      joint.axis = turned(normalized(def.axis), turn_of(-pose_of_body(bodies, joint.bodies[0]).angle));
    }
    if constexpr (requires { def.travel; }) {
      check_number("travel", def.travel);
      joint.anchors[0] -= joint.axis * def.travel;
      joint.last_span = torus.wraps() ? normalized(def.axis) * def.travel : Vec2{};
    }
    if constexpr (requires { def.angle; }) {
      check_number("angle", def.angle);
      joint.first_angle = -def.angle;
    }
    if constexpr (requires { def.limits; }) {
      joint.limits = def.limits;
      joint.motor = def.motor;
    }
    joint.spring = def.spring;
    joint.collide = def.collide;
  }
};

/// The reverse of `JointMaker`.
template <class Def>
Def described(const Joint& joint, const BodyStore& bodies, const JointPose& pose, double travel) {
  Def def{.a = id_or_world(bodies, joint.bodies[0]),
          .b = id_or_world(bodies, joint.bodies[1]),
          .spring = joint.spring,
          .strength = joint.strength,
          .collide = joint.collide,
          .tag = joint.tag};
  if constexpr (requires { def.anchor; }) {
    def.anchor = pose.anchors[1];
  } else {
    def.anchor_a = pose.anchors[0];
    def.anchor_b = pose.anchors[1];
    def.length = joint.length;
  }
  if constexpr (requires { def.axis; }) def.axis = pose.axis;
  if constexpr (requires { def.travel; }) def.travel = travel;
  if constexpr (requires { def.angle; }) def.angle = pose.angle;
  if constexpr (requires { def.limits; }) {
    def.limits = joint.limits;
    def.motor = joint.motor;
  }
  return def;
}

void check_limits(const Joint& joint, Limits range) {
  if (!(range.lower <= range.upper))
    reject("limits", to_text(Vec2{range.lower, range.upper}), "have a lower end that is not above the upper");
  if (range.lower != -HUGE_VAL) check_number("limits.lower", range.lower);
  if (range.upper != HUGE_VAL) check_number("limits.upper", range.upper);
  if (joint.kind == JointType::kDistance) check_range("limits.upper", range.upper, 0, HUGE_VAL);
}

}  // namespace

JointLayout layout_of(const Joint& joint) {
  const JointLayout::Axis all{.has_spring = joint.spring.has_value(),
                              .has_motor = joint.motor.has_value(),
                              .has_limits = joint.limits.has_value()};
  constexpr JointLayout::Axis kLocked{.is_locked = true};
  switch (joint.kind) {
    case JointType::kRevolute:
      return {.pins_anchors = true, .angle = all};
    case JointType::kDistance:
      return {.travel = all.empty() ? kLocked : all};
    case JointType::kPrismatic:
      return {.keeps_to_axis = true, .angle = kLocked, .travel = all};
    case JointType::kWeld:
      return {.pins_anchors = true, .angle = all.empty() ? kLocked : all};
    case JointType::kWheel:
      return {.keeps_to_axis = true,
              .angle = {.has_motor = all.has_motor},
              .travel = {.has_spring = all.has_spring, .has_limits = all.has_limits}};
    case JointType::kTarget:
      break;
  }
  return {.pins_anchors = true, .is_target = true};
}

Joint make_joint(const JointDef& def, const BodyStore& bodies, const Torus& torus) {
  Joint joint{.kind = static_cast<JointType>(def.index())};
  std::visit(
      [&](const auto& one) {
        JointMaker{bodies, torus, joint}(one);
        joint.strength = one.strength;
        joint.tag = one.tag;
      },
      def);
  joint.first_angle +=
      pose_of_body(bodies, joint.bodies[1]).angle - pose_of_body(bodies, joint.bodies[0]).angle;
  check_joint(joint);
  return joint;
}

void check_joint(const Joint& joint) {
  const bool is_target = joint.kind == JointType::kTarget;
  if ((is_target || joint.kind == JointType::kWeld) && (joint.limits || joint.motor))
    throw Error(std::string(is_target ? "a target" : "a weld") + " joint has no " +
                (joint.limits ? "limits" : "motor"));
  if (is_target && !(joint.spring && joint.spring->rest == 0))
    throw Error("a target joint must have a spring whose rest is 0");
  if (joint.limits) check_limits(joint, *joint.limits);
  if (joint.motor) {
    check_number("motor.speed", joint.motor->speed);
    check_range("motor.max_force", joint.motor->max_force, 0, HUGE_VAL);
  }
  if (joint.spring) {
    check_size("spring.frequency", joint.spring->frequency);
    check_size("spring.damping_ratio", joint.spring->damping_ratio);
    check_number("spring.rest", joint.spring->rest);
  }
  check_size("length", joint.length);
  check_range("max_force", joint.max_force, 0, HUGE_VAL);
  check_range("strength.force", joint.strength.force, 0, HUGE_VAL);
  check_range("strength.torque", joint.strength.torque, 0, HUGE_VAL);
}

double travel_of(const Torus& torus, const Joint& joint, const JointPose& pose) {
  const Vec2 span = span_in(torus, joint, pose);
  return joint.slides() ? dot(span, pose.axis) : length(span);
}

JointDef definition_of(const Joint& joint, const BodyStore& bodies, const Torus& torus) {
  const JointPose pose = pose_of(joint, bodies);
  const double travel = travel_of(torus, joint, pose);
  switch (joint.kind) {
    case JointType::kRevolute:
      return described<RevoluteJoint>(joint, bodies, pose, travel);
    case JointType::kDistance:
      return described<DistanceJoint>(joint, bodies, pose, travel);
    case JointType::kPrismatic:
      return described<PrismaticJoint>(joint, bodies, pose, travel);
    case JointType::kWeld:
      return described<WeldJoint>(joint, bodies, pose, travel);
    case JointType::kWheel:
      return described<WheelJoint>(joint, bodies, pose, travel);
    case JointType::kTarget:
      break;
  }
  return TargetJoint{bodies.id(joint.bodies[1]),
                     pose.anchors[1],
                     pose.anchors[0],
                     joint.max_force,
                     *joint.spring,
                     joint.strength,
                     joint.tag};
}

JointPose pose_of(const Joint& joint, const BodyStore& bodies) {
  const std::array poses{pose_of_body(bodies, joint.bodies[0]), pose_of_body(bodies, joint.bodies[1])};
  return pose_of(joint, poses, {turn_of(poses[0].angle), turn_of(poses[1].angle)});
}

}  // namespace jostle::detail
