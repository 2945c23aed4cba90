#pragma once

#include <jostle/world/world.hpp>

#include <optional>
#include <utility>

namespace jostle::cli {

/// Drags a dynamic body with the mouse, by a `TargetJoint`.
class Hand {
 public:
  /// Call in each frame, with the point that the button is held at, if it is. Only a new press takes a body.
  void update(World& world, std::optional<Vec2> held_at) {
    const bool was_held = std::exchange(is_held_, held_at.has_value());
    if (held_at && !was_held) take(world, *held_at);
    if (!holds(world)) return;
    if (held_at) return world.set_joint_target(joint_, *held_at);
    world.remove_joint(joint_);
  }

  [[nodiscard]] bool holds(const World& world) const { return world.has_joint(joint_); }

 private:
  void take(World& world, Vec2 point) {
    // It can lift a whole ragdoll by one arm, but not drive a body through a pile.
    constexpr double kMostAcceleration = 1000;
    for (const BodyId id : world.query_point(point)) {
      if (world.is_terrain(id) || world.type(id) != PhysicsType::kDynamic) continue;
      joint_ = world.add_joint(
          TargetJoint{.body = id, .anchor = point, .max_force = kMostAcceleration * world.mass(id)});
      return;
    }
  }

  JointId joint_;
  bool is_held_ = false;
};

}  // namespace jostle::cli
