#pragma once

#include "workloads/rigid_scene.hpp"

#include <span>

// How well an engine has played a `RigidScene`. It uses none of Jostle's collision code.

namespace jostle::workloads {

struct BodyState {
  Pose pose;
  Vec2 velocity;
};

/// Lengths are in the scene's `width`, and speeds in that a second.
struct RigidQuality {
  double rms_speed = 0;
  double overlap_p99 = 0;  ///< Of the pairs that overlap.
  double top_moved = 0;
  double joint_gap = 0;  ///< The widest.
  std::size_t outside = 0;
};

/// `states` has one entry for each of the scene's bodies.
[[nodiscard]] RigidQuality measure_quality(const RigidScene& scene, std::span<const BodyState> states);
[[nodiscard]] std::vector<BodyState> states_of(const RigidWorld& played);

/// A convex core with a rounded skin.
struct Piece {
  std::vector<Vec2> corners;
  double radius = 0;
};

/// The convex pieces of a shape at a pose.
[[nodiscard]] std::vector<Piece> pieces_of(const Shape& shape, const Pose& pose);

}  // namespace jostle::workloads
