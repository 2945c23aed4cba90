#pragma once

#include "world/joints/joint.hpp"
#include "world/solver/rigid_batch.hpp"

namespace jostle::detail {

/// A batch of joints of one layout. joint_kernels.cpp has the formulas. What a plain hinge needs comes first.
struct JointBatch {
  /// A row as a substep starts.
  struct Row {
    Vec2Lanes<double> way;
    LeverLanes<double> levers;
    DoubleLanes mass;
    DoubleLanes position;
    DoubleLanes drift;  ///< What turning adds to the position in a substep, beyond the row's velocity.
  };
  /// The rows along x and y that pin the anchors together.
  struct Pin {
    std::array<Vec2Lanes<double>, 2> arms;
    Vec2Lanes<double> bias;  ///< What is added to the relative velocity before it is stopped.
    DoubleLanes mass_xx;
    DoubleLanes mass_xy;
    DoubleLanes mass_yy;
    Vec2Lanes<double> impulse;
  };
  /// A spring's constants for one substep: h ω² and g in the formulas.
  struct Spring {
    DoubleLanes stiffness;
    DoubleLanes damping;
  };
  /// The angle or the travel, with what acts along it.
  struct Axis {
    Row row;
    DoubleLanes lower_limit;
    DoubleLanes upper_limit;
    DoubleLanes lower_impulse;
    DoubleLanes upper_impulse;
    DoubleLanes rest;  ///< Of the lock or the spring.
    DoubleLanes hold_impulse;
    Spring spring;
    DoubleLanes motor_speed;
    DoubleLanes most_motor_impulse;
    DoubleLanes motor_impulse;
  };

  std::size_t count;
  JointLayout layout;
  EndLanes<double> a;
  EndLanes<double> b;
  // As the step starts:
  std::array<Vec2Lanes<double>, 2> arms;  ///< From each centre of mass to the anchor.
  Vec2Lanes<double> span;                 ///< From the anchor on `a` to that on `b`.

  Vec2Lanes<double> total_impulse;  ///< Of the step so far.
  Pin pin;
  DoubleLanes first_angle;
  DoubleLanes total_angular_impulse;
  Axis angle;
  Vec2Lanes<double> first_axis;
  Row across;
  DoubleLanes across_impulse;
  Axis travel;
  Spring target_spring;
  DoubleLanes most_target_impulse;
};

enum class JointPass : std::uint8_t {
  /// Lays out the rows for the poses and velocities that the bodies have as a substep starts, and applies the
  /// accumulated impulses.
  kWarmStart,
  kSolve,
  kSolveLast,  ///< It also adds the substep's impulses to the totals, and moves bodies back within limits.
};

/// The bodies as the joints change them, by number. Each array ends with spares.
struct FineMotions {
  FineTwist* velocities = nullptr;
  FineTwist* moves = nullptr;
  FineTwist* last_velocities = nullptr;  ///< As the joints left them in the substep before.
};

/// Makes one pass over `batches`. `substep` is the duration of one.
void solve_joints(JointPass pass, double substep, std::span<JointBatch> batches, FineMotions motions);

}  // namespace jostle::detail
