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
  /// The other members work on `bodies`, whose twists fill arrays of `padded_size`. This lowers the turning
  /// of bodies under great tension.
  void prepare(const StepContext& context, const RigidBodies& rigid, const RigidSolverBodies& bodies,
               std::size_t padded_size, double substep);
  /// Warm starts, and then solves.
  void solve();
  /// Gives each joint its last impulses, and the force and torque that it bore. Returns whether any
  /// bore more than its strength.
  [[nodiscard]] bool finish();
  /// By number: the velocities in doubles once `finish` has run, and whether a joint has moved the body. Both
  /// are empty if there are no joints.
  [[nodiscard]] std::span<const FineTwist> velocities() const { return velocities_; }
  [[nodiscard]] std::span<const std::uint8_t> moved_by_joints() const { return is_moved_; }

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

  /// What decides how many iterations some joined bodies need.
  struct Group {
    float least_inverse_mass = HUGE_VALF;
    float most_inverse_mass = 0;
    std::uint32_t most_joints = 0;  ///< Of one body.

    void add(float inverse_mass, std::uint32_t joints);
    [[nodiscard]] std::uint8_t iterations() const;
  };

  void add(const SweptBodies& bodies, Joint& joint, RigidBodies& rigid);
  [[nodiscard]] bool moves(std::uint32_t number) const { return bodies_.if_movable(number) != kNothing; }
  void steady_taut_links();
  /// Fills `degrees_`.
  void count_joints();
  void choose_iterations();
  void color();
  void fill_batch(std::size_t index, std::uint32_t spare);
  void fill_lane(std::size_t lane, const Constraint& constraint, JointBatch& batch) const;
  void fill_end(std::size_t lane, std::uint32_t number, std::uint32_t spare, EndLanes<double>& end) const;
  /// Returns whether any of the batch's joints is overloaded.
  bool finish_batch(std::size_t index);
  /// Brings `velocities_` up to date with the floats, and keeps the old ones as `last_velocities_`.
  void take_velocities();
  /// Starts loading what the batches after this one are made from.
  void prefetch_after(std::size_t batch) const;
  /// Makes a pass over the batches from `first` on.
  void run(JointPass pass, std::uint32_t first);
  [[nodiscard]] std::span<FloatTwist> all_of(FloatTwist* twists) const {
    return {twists, velocities_.size()};
  }

  const StepContext* context_ = nullptr;
  RigidSolverBodies bodies_;
  Buffer<FineTwist> velocities_;
  Buffer<FineTwist> last_velocities_;
  Buffer<FineTwist> moves_;
  Buffer<std::uint8_t> is_moved_;
  bool has_limits_ = false;
  double substep_ = 0;
  Buffer<Constraint> constraints_;
  ConstraintColoring coloring_;
  Buffer<JointBatch> batches_;  // In order of layout, so those with the most iterations are last.
  // Scratch memory, by number.
  DisjointSets groups_;
  Buffer<std::uint32_t> degrees_;
  Buffer<Group> group_traits_;
  Buffer<double> tensions_;
};

}  // namespace jostle::detail
