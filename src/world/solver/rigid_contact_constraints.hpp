#pragma once

#include "world/bodies/step_context.hpp"
#include "world/solver/constraint_coloring.hpp"
#include "world/solver/rigid_contact_kernels.hpp"

namespace jostle::detail {

/// The solid contacts of the rigid bodies, in batches. rigid_contact_kernels.hpp describes the passes.
class RigidContactConstraints {
 public:
  /// How many spares must follow the motions of so many bodies.
  [[nodiscard]] static std::size_t spare_count(std::size_t body_count);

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
  /// Calls `task(the first batch's index, some batches, their spare's offset)` for runs of all the batches.
  /// It takes one colour after another, and the runs of a large colour in parallel. The runs are the same in
  /// each pass.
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
