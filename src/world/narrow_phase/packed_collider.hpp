#pragma once

#include "world/narrow_phase/rigid_contact_list.hpp"
#include "world/narrow_phase/rigid_manifold_kernels.hpp"

namespace jostle::detail {

/// Two moving bodies as a `PartCollider` sees them.
[[nodiscard]] Meeting meeting_of(const SweptBodies& bodies, const RigidBody& own, const RigidBody& other);

/// Runs the manifold kernels on lists of pairs.
class PackedCollider {
 public:
  /// What it reads, and where its results go.
  struct Job {
    const SweptBodies& bodies;
    const RigidBodies& rigid;
    RigidContactList& contacts;
    Buffer<RigidPair>& undecided;  ///< The pairs that need a `PartCollider` are added to these.
  };

  /// The pairs must all be of the one kind, which is that of circles or that of hulls.
  void collide_convex(const Job& job, RigidBodies::Kind kind, std::span<const RigidPair> pairs);
  void collide_compounds(const Job& job, std::span<const RigidPair> pairs);

 private:
  /// Takes the results of one pair of compounds, which start at `first` in the block, and returns their end.
  std::size_t take_parts(const Job& job, const RigidPair& pair, std::size_t first);
  /// Whether `smooth_seams` would surely leave a range of the block as it is.
  [[nodiscard]] bool lies_still_and_flat(const Job& job, const RigidPair& pair,
                                         std::array<std::size_t, 2> range) const;
  void add_smoothed(const Job& job, const RigidPair& pair, std::size_t first);

  PackedPairBlock block_{};
  Buffer<Obstacle> obstacles_;
  Buffer<PartContact> found_;
};

}  // namespace jostle::detail
