#include "world/joints/joint_store.hpp"

namespace jostle::detail {
namespace {

void reserve_link(std::uint32_t index, const Joint& joint, BodyStore& bodies) {
  bodies.reserve_link(index);
  for (const std::uint32_t handle : joint.bodies) {
    if (handle != kNothing) bodies.reserve_rigid_state(handle);
  }
}

}  // namespace

JointStore::JointStore(const JointStore& other) { *this = other; }

JointStore& JointStore::operator=(const JointStore& other) {
  if (this == &other) return *this;
  broken = other.broken;
  entries_ = other.entries_;
  free_ = other.free_;
  free_.reserve(entries_.size());
  return *this;
}

JointId JointStore::add(const Joint& joint, BodyStore& bodies) {
  const auto index = free_.empty() ? static_cast<std::uint32_t>(entries_.size()) : free_.back();
  entries_.reserve_more(1);
  free_.reserve(entries_.size() + 1);
  reserve_link(index, joint, bodies);

  // Nothing can fail from here on.
  if (free_.empty()) {
    entries_.push_back({});
  } else {
    free_.pop_back();
  }
  entries_[index].is_used = true;
  replace(index, joint);
  bodies.link(index, joint.bodies, joint.collide);
  return id(index);
}

void JointStore::remove(std::uint32_t index, BodyStore& bodies) {
  Entry& entry = entries_[index];
  JOSTLE_ASSERT(entry.is_used);
  bodies.unlink(index);
  entry.is_used = false;
  // An index that has used up its generations retires, so that no id ever names two joints.
  if (entry.generation == kNothing) return;
  ++entry.generation;
  free_.push_back(index);
}

void JointStore::remove_all_of(std::uint32_t handle, BodyStore& bodies) {
  const std::size_t known = free_.size();
  while (bodies.joints().first_of(handle) != kNothing) remove(bodies.joints().first_of(handle), bodies);
  // A restore changes the order of a body's joints, and that must not change the ids that are given out next.
  std::sort(free_.begin() + known, free_.end());
}

void JointStore::break_overloaded(const Torus& torus, BodyStore& bodies) {
  broken.clear();
  if (!std::exchange(may_break, false)) return;
  bodies.joints().for_each_awake([&](std::uint32_t index) {
    const Joint& joint = entries_[index].joint;
    if (!joint.is_overloaded()) return;
    broken.push_back({id(index), id_or_world(bodies, joint.bodies[0]), id_or_world(bodies, joint.bodies[1]),
                      joint.tag, torus.folded(pose_of(joint, bodies).anchors[1]), joint.force, joint.torque});
    remove(index, bodies);
  });
}

void JointStore::restore(Buffer<Entry> entries, Buffer<std::uint32_t> free, BodyStore& bodies) {
  entries_ = std::move(entries);
  free_ = std::move(free);
  free_.reserve(entries_.size());
  for_each([&](std::uint32_t index) {
    const Joint& joint = entries_[index].joint;
    replace(index, joint);
    reserve_link(index, joint, bodies);
    bodies.link(index, joint.bodies, joint.collide);
  });
}

}  // namespace jostle::detail
