#pragma once

#include "world/solver/constraint_coloring.hpp"
#include "world/solver/rigid_contact_kernels.hpp"

namespace jostle::detail {

/// The solid contacts of the rigid bodies, in batches. `RigidContactPass` describes the passes.
class RigidContactConstraints {
 public:
  /// Makes the batches, and applies their impulses to `motions`, on which the other passes work too. The last
  /// motion is a spare.
  void warm_start(const RigidContacts& contacts, std::span<RigidMotion> motions,
                  const RigidContactSettings& settings);
  void bounce();
  void solve();
  /// It writes the final impulses to the same contacts' `states`.
  void relax(std::span<CachedRigidContact> states);

  /// By contact: the normal impulse of the whole step.
  [[nodiscard]] std::span<const double> totals() const { return totals_; }
  void clear_totals() { totals_.assign(totals_.size(), 0); }

 private:
  void color(const RigidContacts& contacts);
  bool run(RigidContactPass pass, std::span<RigidContactBatch> batches);

  std::span<RigidMotion> motions_;
  RigidContactSettings settings_;
  ConstraintColoring coloring_;
  Buffer<RigidContactBatch> batches_;
  bool any_bounces_ = false;
  Buffer<double> totals_;
};

}  // namespace jostle::detail
