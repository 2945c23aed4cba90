#include "values.hpp"

namespace jostle::python {
namespace {

/// Ids are plain integers in Python. No index has this bit, so with it a joint's id never names a body.
constexpr std::uint64_t kJointBit = std::uint64_t{1} << 31U;

/// In the order of `JointDef`'s alternatives.
constexpr std::array kJointClasses{"RevoluteJoint", "DistanceJoint", "PrismaticJoint",
                                   "WeldJoint",     "WheelJoint",    "TargetJoint"};

/// Calls `visit(name, field)` for each field of any kind of joint, but for the tag.
template <class Def, class Visit>
void for_each_joint_field(Def& def, const Visit& visit) {
  if constexpr (requires { def.body; }) {
    visit("body", def.body);
    visit("target", def.target);
    visit("max_force", def.max_force);
  } else {
    visit("a", def.a);
    visit("b", def.b);
    visit("collide", def.collide);
  }
  if constexpr (requires { def.anchor; }) {
    visit("anchor", def.anchor);
  } else {
    visit("anchor_a", def.anchor_a);
    visit("anchor_b", def.anchor_b);
    visit("length", def.length);
  }
  if constexpr (requires { def.axis; }) visit("axis", def.axis);
  if constexpr (requires { def.limits; }) {
    visit("limits", def.limits);
    visit("motor", def.motor);
  }
  if constexpr (requires { def.angle; }) visit("angle", def.angle);
  if constexpr (requires { def.travel; }) visit("travel", def.travel);
  visit("spring", def.spring);
  visit("strength", def.strength);
}

template <std::size_t kIndex = 0>
JointDef blank_joint_like(nb::handle source) {
  if constexpr (kIndex + 1 < kJointClasses.size()) {
    if (!nb::isinstance(source, python_class(kJointClasses[kIndex])))
      return blank_joint_like<kIndex + 1>(source);
  }
  return JointDef(std::in_place_index<kIndex>);
}

void set_joint_target(World& world, JointId id, Vec2 target, std::optional<double> max_force) {
  max_force ? world.set_joint_target(id, target, *max_force) : world.set_joint_target(id, target);
}

nb::tuple joint_anchors(const World& world, JointId id) {
  const auto [on_a, on_b] = world.joint_anchors(id);
  return nb::make_tuple(on_a, on_b);
}

}  // namespace

void read(nb::handle source, JointId& id) {
  id = JointId::from_bits(nb::cast<std::uint64_t>(source) ^ kJointBit);
}

void read(nb::handle source, JointDef& def) {
  def = blank_joint_like(source);
  std::visit(
      [&](auto& joint) {
        for_each_joint_field(joint, [&](const char* name, auto& field) { read_field(source, name, field); });
        joint.tag = static_cast<std::uint64_t>(nb::cast<std::int64_t>(source.attr("tag")));
      },
      def);
}

void read(nb::handle source, Limits& range) {
  read_field(source, "lower", range.lower);
  read_field(source, "upper", range.upper);
}

void read(nb::handle source, Motor& motor) {
  read_field(source, "speed", motor.speed);
  read_field(source, "max_force", motor.max_force);
}

void read(nb::handle source, Spring& spring) {
  read_field(source, "frequency", spring.frequency);
  read_field(source, "damping_ratio", spring.damping_ratio);
  read_field(source, "rest", spring.rest);
}

void read(nb::handle source, Strength& strength) {
  read_field(source, "force", strength.force);
  read_field(source, "torque", strength.torque);
}

nb::object to_python(JointId id) { return nb::int_(id.bits() ^ kJointBit); }
nb::object to_python(Limits range) { return make("Limits", range.lower, range.upper); }
nb::object to_python(Motor motor) { return make("Motor", motor.speed, motor.max_force); }
nb::object to_python(Spring spring) {
  return make("Spring", spring.frequency, spring.damping_ratio, spring.rest);
}
nb::object to_python(Strength strength) { return make("Strength", strength.force, strength.torque); }

nb::object to_python(const JointDef& def) {
  const nb::dict fields;
  std::visit(
      [&](const auto& joint) {
        for_each_joint_field(joint,
                             [&](const char* name, const auto& field) { fields[name] = nb::cast(field); });
        fields["tag"] = with_sign(joint.tag);
      },
      def);
  return python_class(kJointClasses.at(def.index()))(**fields);
}

nb::object to_python(const JointBreak& broken) {
  return make("JointBreak", broken.joint, broken.a, broken.b, with_sign(broken.tag), broken.point,
              broken.force, broken.torque);
}

void bind_joints(nb::class_<World>& world) {
  world.def("add_joint", &World::add_joint)
      .def("remove_joint", &World::remove_joint)
      .def("has_joint", &World::has_joint)
      .def("joint", &World::joint)
      .def("joint_angle", &World::joint_angle)
      .def("joint_travel", &World::joint_travel)
      .def("joint_force", &World::joint_force)
      .def("joint_torque", &World::joint_torque)
      .def("set_joint_strength", &World::set_joint_strength)
      .def("set_joint_length", &World::set_joint_length)
      .def("set_joint_limits", &World::set_joint_limits, nb::arg(), nb::arg().none())
      .def("set_joint_motor", &World::set_joint_motor, nb::arg(), nb::arg().none())
      .def("set_joint_spring", &World::set_joint_spring, nb::arg(), nb::arg().none())
      .def("set_joint_target", &set_joint_target, nb::arg(), nb::arg(), nb::arg().none())
      .def("joint_anchors", &joint_anchors)
      .def("joints", [](const World& own) { return to_list(own.joints()); })
      .def("joints_of", [](const World& own, BodyId id) { return to_list(own.joints_of(id)); })
      .def("joined_bodies", [](const World& own, BodyId id) { return to_list(own.joined_bodies(id)); })
      .def("broken_joints", [](const World& own) { return to_list(own.broken_joints()); });
}

}  // namespace jostle::python
