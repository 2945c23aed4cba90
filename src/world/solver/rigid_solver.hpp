#pragma once

#include "world/solver/joint_constraints.hpp"
#include "world/solver/rigid_contact_constraints.hpp"
#include "world/solver/solver_body.hpp"

namespace jostle::detail {

/// The rigid solver's result.
struct RigidSolution {
  std::span<const RigidMotion> motions;     ///< By number.
  std::span<const double> normal_impulses;  ///< By contact, over the whole step.
};

/// Solves the contacts and joints of the rigid bodies, in `kFineSubsteps` substeps and in doubles.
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
    Vec2 given;  ///< What this solver has added to its velocity in the crowd's substep.
  };

  void run_substep();
  /// Calls `visit(number, guest, its body in the crowd)` for each guest that can be pushed.
  template <class Visit>
  void for_each_guest(std::span<SolverBody> crowd, const Visit& visit);
  [[nodiscard]] std::span<const RigidMotion> motions() const { return {motions_.data(), rigid_->size()}; }
  /// The unit of time of the crowd's solver.
  [[nodiscard]] double usual_substep() const { return substep_ * (double{kFineSubsteps} / kSubsteps); }
  [[nodiscard]] bool has_diverged() const;

  const RigidBodies* rigid_ = nullptr;
  RigidContacts* contacts_ = nullptr;
  JointStore* joints_ = nullptr;
  double substep_ = 0;
  int per_crowd_substep_ = 1;
  double least_bounce_ = 0;
  RigidContactConstraints contact_constraints_;
  JointConstraints joint_constraints_;
  // These are by number.
  Buffer<RigidMotion> motions_;  // It ends with a spare, which takes the writes that must have no effect.
  Buffer<Twist> gains_;          // What gravity, forces and the crowd add in a substep.
  Buffer<Twist> pushes_;         // What the contacts added in the last substep, which warm starts the next.

  Buffer<Guest> guests_;
};

}  // namespace jostle::detail
