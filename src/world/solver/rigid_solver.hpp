#pragma once

#include "world/solver/joint_constraints.hpp"
#include "world/solver/rigid_contact_constraints.hpp"
#include "world/solver/solver_body.hpp"

namespace jostle::detail {

/// The rigid solver's result. It is a view.
struct RigidSolution {
  RigidMotions solved;
  RigidMotions free;                       ///< What the solver would have given if nothing had touched.
  std::span<const float> normal_impulses;  ///< By contact, over the whole step.
  /// The velocities again, in doubles, of the bodies that `is_jointed` marks. Those marks may be empty.
  std::span<const FineTwist> fine_velocities;
  std::span<const std::uint8_t> is_jointed;
};

/// Solves the contacts and joints of the rigid bodies, in `kFineSubsteps` substeps. Contacts are solved in
/// floats, and joints in doubles.
///
/// It runs inside the crowd's solver, which calls `warm_start`, `run_substeps` and `relax` from its own
/// passes. The guests are in both. Each solver takes what the other did to a guest as a given force, and
/// corrects only its own share. So a crowd carries a crate, and a few crates do not give the whole crowd more
/// substeps.
class RigidSolver {
 public:
  void prepare(const SweptBodies& bodies, double warm_start_scale, RigidBodies& rigid,
               RigidContacts& contacts, JointStore& joints);

  /// `step_ratio` is this step's duration over that of the longest recent one.
  void warm_start(double step_ratio, std::span<SolverBody> crowd);
  /// Runs the fine substeps of one of the crowd's, before that moves its bodies.
  void run_substeps(std::span<SolverBody> crowd);
  void relax(std::span<SolverBody> crowd);

  /// Replaces the contents of `cache` with the final impulses.
  RigidSolution finish(RigidContactCache& cache);

 private:
  struct Guest {
    Vec2 given;            ///< What this solver has added to its velocity in the crowd's substep.
    FloatTwist untouched;  ///< What this solver's pass would leave, if nothing acted on it.
  };

  void load_bodies(const RigidBodies& rigid);
  void load_body(const RigidBody& body, std::uint32_t number);
  /// Cuts the twists into a run for each band, and calls `task(Range)` for each in parallel.
  template <class Task>
  void for_each_run_of_twists(const Task& task);
  void run_substep();
  /// Calls `visit(number, guest, its body in the crowd)` for each guest that can be pushed.
  template <class Visit>
  void for_each_guest(std::span<SolverBody> crowd, const Visit& visit);
  [[nodiscard]] RigidSolverBodies solver_bodies() {
    return {{velocities_.data(), moves_.data()}, mobilities_};
  }
  /// The unit of time of the crowd's solver.
  [[nodiscard]] double usual_substep() const { return substep_ * (double{kFineSubsteps} / kSubsteps); }
  /// Stops the bodies whose motions have overflowed, and returns whether there were any.
  bool stop_diverged();

  const StepContext* context_ = nullptr;
  const RigidBodies* rigid_ = nullptr;
  RigidContacts* contacts_ = nullptr;
  JointStore* joints_ = nullptr;
  double substep_ = 0;
  int per_crowd_substep_ = 1;
  double least_bounce_ = 0;
  RigidContactConstraints contact_constraints_;
  JointConstraints joint_constraints_;
  // These are by number.
  Buffer<Mobility> mobilities_;
  Buffer<FloatTwist> velocities_;
  Buffer<FloatTwist> moves_;
  Buffer<FloatTwist> gains_;   // What gravity, forces and the crowd add in a substep.
  Buffer<FloatTwist> pushes_;  // What the contacts added in the last substep, which warm starts the next.
  Buffer<FloatTwist> free_velocities_;
  Buffer<FloatTwist> free_moves_;

  Buffer<Guest> guests_;
};

}  // namespace jostle::detail
