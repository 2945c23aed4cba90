#pragma once

#include "world/solver/constraint_coloring.hpp"
#include "world/solver/rigid_contact_kernels.hpp"

namespace jostle::detail {

/// The solid contacts of the rigid bodies, in batches. rigid_contact_kernels.hpp describes the passes.
class RigidContactConstraints {
 public:
  /// Makes the batches, and adds the velocities that their impulses give to `pushes`. The other passes
  /// work on `bodies`, and use the context's threads.
  void warm_start(const StepContext& context, const RigidContacts& contacts, const RigidSolverBodies& bodies,
                  FloatTwist* pushes, const RigidContactSettings& settings);
  void bounce();
  void solve();
  /// It writes the final impulses to the same contacts' `states`.
  void relax(std::span<CachedRigidContact> states);

  /// By contact: the normal impulse of the whole step.
  [[nodiscard]] std::span<float> totals() { return totals_; }

 private:
  void color(const RigidContacts& contacts);
  /// Calls `task(the first batch's index, a run of batches, their spare's offset)` for all the batches.
  template <class Task>
  void for_each_run(const Task& task);

  const StepContext* context_ = nullptr;
  RigidSolverBodies bodies_;
  RigidContactSettings settings_;
  ConstraintColoring coloring_;
  Buffer<RigidContactBatch> batches_;
  bool any_bounces_ = false;
  Buffer<float> totals_;
};

}  // namespace jostle::detail
