#pragma once

#include "core/disjoint_sets.hpp"
#include "world/joints/joint_store.hpp"
#include "world/narrow_phase/rigid_bodies.hpp"
#include "world/solver/rigid_motion.hpp"

namespace jostle::detail {

/// The joints that act in this step, as constraints. joint_constraints.cpp has the formulas.
class JointConstraints {
 public:
  /// Lists the joints, and admits their kinematic bodies to `rigid`. Their impulses are multiplied by
  /// `warm_start_scale`.
  void gather(const SweptBodies& bodies, double warm_start_scale, JointStore& joints, RigidBodies& rigid);
  /// The other members work on `motions`. This lowers the inverse inertia of bodies under great tension.
  void prepare(std::span<RigidMotion> motions, double substep);
  /// Lays out the rows for the poses and velocities that the bodies have as a substep starts.
  void update_rows();
  /// Applies the accumulated impulses.
  void warm_start();
  /// Ends with the substep's impulses added to each joint's force and torque.
  void solve();

 private:
  /// A row, its effective mass, and the position along it.
  struct Axis {
    Row row;
    double mass = 0;
    double position = 0;
    double drift = 0;  ///< What turning adds to the position in a substep, beyond the row's velocity.
  };

  struct Constraint {
    Joint* joint = nullptr;
    JointRows rows;
    std::array<std::uint32_t, 2> numbers{};
    // As the step starts:
    std::array<Vec2, 2> arms{};  ///< From each centre of mass to the anchor.
    Vec2 span;                   ///< From the anchor on `a` to that on `b`.
    Vec2 axis;
    double first_angle = 0;
    int iterations = 1;
    // In this substep:
    std::array<Axis, 2> pin{};  ///< Along x and y.
    PointMass pin_mass;
    Axis across;
    Axis angle;
    Axis travel;
  };

  class RowSolver;

  void choose_iterations();
  static void turn_about_pin(Constraint& constraint, Mobility a, Mobility b);
  void update_rows(Constraint& constraint) const;

  std::span<RigidMotion> motions_;
  double substep_ = 0;
  Buffer<Constraint> constraints_;
  Buffer<std::uint32_t> repeated_;  // The places of the constraints with more than one iteration.
  int most_iterations_ = 1;
  Buffer<Vec2> turns_;  // By number.
  // Scratch memory, by number.
  DisjointSets groups_;
  Buffer<std::array<double, 2>> mass_ranges_;
  Buffer<double> tensions_;
};

}  // namespace jostle::detail
