#pragma once

#include "core/disjoint_sets.hpp"
#include "world/joints/joint_store.hpp"
#include "world/narrow_phase/rigid_bodies.hpp"
#include "world/solver/constraint_coloring.hpp"
#include "world/solver/joint_kernels.hpp"

namespace jostle::detail {

/// The joints that act in this step, in batches. `JointPass` describes the passes.
class JointConstraints {
 public:
  /// Lists the joints, and admits their kinematic bodies to `rigid`. Their impulses are multiplied by
  /// `warm_start_scale`.
  void gather(const SweptBodies& bodies, double warm_start_scale, JointStore& joints, RigidBodies& rigid);
  /// The other members work on `motions`, of which the last is a spare. This lowers the inverse inertia of
  /// bodies under great tension.
  void prepare(std::span<RigidMotion> motions, double substep);
  void update_rows();
  /// Warm starts, and then solves.
  void solve();
  /// Gives each joint its last impulses, and the force and torque that it bore.
  void finish() const;

  [[nodiscard]] bool empty() const { return constraints_.empty(); }

 private:
  /// A joint as the step starts.
  struct Constraint {
    Joint* joint = nullptr;
    JointLayout layout;
    std::array<std::uint32_t, 2> numbers{};
    std::array<Vec2, 2> arms{};
    Vec2 span;
    Vec2 axis;
    double angle = 0;
    double pull = 0;  ///< The size of its linear impulse in a substep.
  };

  void add(const SweptBodies& bodies, Joint& joint, RigidBodies& rigid);
  [[nodiscard]] bool moves(std::uint32_t number) const { return motions_[number].mobility.inverse_mass > 0; }
  void steady_taut_links();
  void choose_iterations();
  void color();
  void fill_lane(std::size_t lane, const Constraint& constraint, JointBatch& batch) const;

  std::span<RigidMotion> motions_;
  double substep_ = 0;
  Buffer<Constraint> constraints_;
  ConstraintColoring coloring_;
  Buffer<JointBatch> batches_;  // In order of layout, so those with the most iterations are last.
  // Scratch memory, by number.
  Buffer<Vec2> turns_;  // The direction of each body's angle, or 0 until it is needed.
  DisjointSets groups_;
  Buffer<std::array<double, 2>> mass_ranges_;
  Buffer<double> tensions_;
};

}  // namespace jostle::detail
