#pragma once

#include "world/solver/constraint_coloring.hpp"
#include "world/solver/rigid_contact_kernels.hpp"

namespace jostle::detail {

/// The solid contacts of the rigid bodies, in batches. rigid_contact_kernels.hpp describes the passes.
class RigidContactConstraints {
 public:
  /// Makes the batches, and adds the velocities that their impulses give to `pushes`. The other passes
  /// work on `bodies`.
  void warm_start(const RigidContacts& contacts, const RigidSolverBodies& bodies, FloatTwist* pushes,
                  const RigidContactSettings& settings);
  void bounce();
  void solve();
  /// It writes the final impulses to the same contacts' `states`.
  void relax(std::span<CachedRigidContact> states);

  /// By contact: the normal impulse of the whole step.
  [[nodiscard]] std::span<float> totals() { return totals_; }

 private:
  void color(const RigidContacts& contacts);

  RigidSolverBodies bodies_;
  RigidContactSettings settings_;
  ConstraintColoring coloring_;
  Buffer<RigidContactBatch> batches_;
  bool any_bounces_ = false;
  Buffer<float> totals_;
};

}  // namespace jostle::detail
