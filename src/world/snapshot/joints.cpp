#include "core/check.hpp"
#include "world/snapshot/sections.hpp"

namespace jostle::detail {
namespace {

static_assert(sizeof(JointImpulses) == 88 && sizeof(JointBreak) == 72, "these are written whole");

template <class Setting>
void write_setting(const std::optional<Setting>& setting, ByteWriter& out) {
  out.put(static_cast<std::uint8_t>(setting ? 1 : 0));
  if (setting) out.put(*setting);
}

template <class Setting>
std::optional<Setting> read_setting(ByteReader& in) {
  return in.get<std::uint8_t>() != 0 ? std::optional(in.get<Setting>()) : std::nullopt;
}

void write_joint(const Joint& joint, ByteWriter& out) {
  out.put(joint.kind, joint.bodies, joint.anchors, joint.axis, joint.first_angle, joint.length,
          joint.max_force);
  write_setting(joint.limits, out);
  write_setting(joint.motor, out);
  write_setting(joint.spring, out);
  out.put(static_cast<std::uint8_t>(joint.collide ? 1 : 0), joint.tag, joint.last_span, joint.impulses,
          joint.strength, joint.force, joint.torque);
}

Joint read_joint(ByteReader& in, const BodyStore& bodies) {
  const Joint joint{.kind = in.get<JointType>(),
                    .bodies = in.get<std::array<std::uint32_t, 2>>(),
                    .anchors = in.get<std::array<Vec2, 2>>(),
                    .axis = in.get<Vec2>(),
                    .first_angle = in.get<double>(),
                    .length = in.get<double>(),
                    .max_force = in.get<double>(),
                    .limits = read_setting<Limits>(in),
                    .motor = read_setting<Motor>(in),
                    .spring = read_setting<Spring>(in),
                    .collide = in.get<std::uint8_t>() != 0,
                    .tag = in.get<std::uint64_t>(),
                    .last_span = in.get<Vec2>(),
                    .impulses = in.get<JointImpulses>(),
                    .strength = in.get<Strength>(),
                    .force = in.get<Vec2>(),
                    .torque = in.get<double>()};
  const auto [a, b] = joint.bodies;
  const auto is_end = [&](std::uint32_t handle) {
    return handle == kNothing || names_something(bodies, handle);
  };
  require(joint.kind <= JointType::kTarget && a != b && is_end(a) && is_end(b) &&
              (joint.kind != JointType::kTarget || a == kNothing),
          "a joint does not match the bodies");
  check_joint(joint);
  // An anchor is the difference of two coordinates, turned.
  for (const Vec2 anchor : joint.anchors) check_vector("a quarter of a joint's anchor", anchor / 4);
  require(is_possible_contact(joint.axis, {}, 0) && is_coordinate(joint.first_angle / 4) &&
              joint.has_moderate_load() && are_moderate({joint.last_span.x, joint.last_span.y}) &&
              (joint.length == 0 || joint.kind == JointType::kDistance),
          "a joint has a value out of range");
  return joint;
}

}  // namespace

void write_joints(const JointStore& joints, ByteWriter& out) {
  if (joints.entries().empty()) return;
  out.put(Extra::kJoints, static_cast<std::uint32_t>(joints.entries().size()));
  for (const JointStore::Entry& entry : joints.entries()) {
    out.put(entry.generation, static_cast<std::uint8_t>(entry.is_used ? 1 : 0));
    if (entry.is_used) write_joint(entry.joint, out);
  }
  out.put_list(joints.free_indexes());
  out.put_list<JointBreak>(joints.broken);
}

void read_joints(ByteReader& in, WorldData& world) {
  constexpr std::size_t kLeastEntrySize = 5;
  Buffer<JointStore::Entry> entries;
  for (std::uint32_t left = in.get_count(kLeastEntrySize); left > 0; --left) {
    JointStore::Entry entry{in.get<std::uint32_t>(), in.get<std::uint8_t>() != 0};
    require(entry.generation != 0, "a joint's id is out of range");
    if (entry.is_used) entry.joint = read_joint(in, world.bodies);
    entries.push_back(entry);
  }
  Buffer<std::uint32_t> free;
  in.get_list(free);
  std::vector<bool> listed(entries.size());
  for (const std::uint32_t index : free) {
    require(index < entries.size() && !entries[index].is_used && !listed[index],
            "the joints' ids do not add up");
    listed[index] = true;
  }
  world.joints.restore(std::move(entries), std::move(free), world.bodies);
  in.get_list(world.joints.broken);
}

}  // namespace jostle::detail
