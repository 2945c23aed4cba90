#pragma once

#include "world/narrow_phase/rigid_bodies.hpp"
#include "world/solver/rigid_motion.hpp"
#include "world/terrain/clearances.hpp"
#include "world/terrain/wall_set.hpp"

namespace jostle::detail {

/// A rigid body's move through the step.
struct alignas(64) RigidMove {
  Vec2 shift;  ///< Of its origin.
  double turn = 0;
  Twist velocity;       ///< At the end of the step.
  bool pinned = false;  ///< Whether a wall pressed on it.
};

/// A body may sink into a wall by this share of the tolerance.
inline constexpr double kDeepestShare = 0.8;

/// This is why walls win over bodies that turn. No set of planes describes a turning body's room, so its move
/// is walked instead. Each stride is so short that no point can go more than a quarter of the body's width
/// into a wall. The shortest way out is then the way that it came in, and the body is lifted back along that.
/// If it cannot be, it stops where it last stood.
class RigidWallClipper {
 public:
  /// Cuts `move`, which follows `swing`, down to what the walls allow.
  void clip(const SweptBodies& bodies, const RigidBody& body, const Swing& swing, Clearances& clearances,
            RigidMove& move);

 private:
  /// Fills `planes_` for the body at a pose, and returns its deepest overlap.
  double measure(Vec2 shift, double turn);
  /// The share of the whole swing that is safe to take from the pose last measured.
  [[nodiscard]] double stride(const Swing& swing) const;
  /// Takes the velocity that leads into the walls that the body, as last measured, is deeper in than `depth`.
  void stop_at_walls(double depth, RigidMove& move);
  void walk(const Swing& swing, RigidMove& move);

  const RigidBody* body_ = nullptr;
  Parts parts_;
  Buffer<Obstacle> obstacles_;
  Buffer<Wall> planes_;
  Buffer<double> arcs_;  // By part.
  HullTurner turner_;
};

}  // namespace jostle::detail
