#pragma once

#include "world/narrow_phase/packed_collider.hpp"
#include "world/narrow_phase/rigid_pairs.hpp"
#include "world/terrain/clearances.hpp"

namespace jostle::detail {

/// Lists the solid obstacles within `reach` of a rigid body's circle as it moves by `travel`, in a repeatable
/// order. It leaves out the one-way platforms that do not hold the body.
void list_solid_obstacles(const SweptBodies& bodies, const RigidBody& body, const Terrain& terrain,
                          Vec2 travel, double reach, Buffer<Obstacle>& obstacles);

/// A place in the lists of a `RigidContacts`.
struct ContactMark {
  std::size_t contact = 0;
  std::size_t reporting = 0;
};

/// Finds the contacts of one band: those of the pairs whose lower handle is in it, and those of its bodies
/// with walls. SIMD kernels take the slow pairs of small convex shapes, and a `PartCollider` takes the rest.
class BandCollider {
 public:
  /// The contacts come in runs, each in order of handle. Three are from the kernels, one for each kind of
  /// pair. The next is of the pairs that suit no kernel, and three more are of those that each kernel left
  /// undecided. The last is with walls.
  static constexpr std::size_t kRuns = 8;
  /// Where each run starts, and where the last one ends.
  using RunMarks = std::array<ContactMark, kRuns + 1>;

  /// Takes its own from all the pairs of handles, and lists the guests that those need.
  void take_pairs(const SweptBodies& bodies, const RigidBodies& rigid, const RigidBand& band,
                  std::span<const Pair> all_pairs);
  /// Their handles, perhaps with repeats. They must be admitted before `collide`.
  [[nodiscard]] std::span<const std::uint32_t> guests() const { return guests_; }

  /// It fills in the band's part of `wall_gaps`.
  void collide(const SweptBodies& bodies, const RigidBodies& rigid, const RigidBand& band,
               const RigidContactCache& cache, double warm_start_scale, Clearances& clearances,
               std::span<double> wall_gaps);
  [[nodiscard]] RigidContacts& result() { return contacts_.result(); }
  [[nodiscard]] const RunMarks& runs() const { return runs_; }

 private:
  [[nodiscard]] Buffer<RigidPair>& pairs_of(RigidBodies::Kind kind) {
    return by_kind_[static_cast<std::size_t>(kind)];
  }
  /// Finds the rule of each pair, and lists it by its kind.
  void sort_out(const SweptBodies& bodies, const RigidBodies& rigid);
  void collide_pairs(const SweptBodies& bodies, const RigidBodies& rigid);
  void collide_parts(const SweptBodies& bodies, const RigidBodies& rigid, const RigidPair& pair);
  /// Returns what `RigidContacts::wall_gaps` holds.
  double collide_walls(const SweptBodies& bodies, const RigidBodies& rigid, std::uint32_t number,
                       Clearances& clearances);
  void end_run() { runs_[++run_count_] = {result().contacts.size(), result().reporting.size()}; }

  RigidPairSorter sorter_;
  std::span<const Pair> pairs_;
  Buffer<std::uint32_t> guests_;
  RigidContactList contacts_;
  RunMarks runs_;
  std::size_t run_count_ = 0;
  std::array<Buffer<RigidPair>, 4> by_kind_;
  PackedCollider packed_collider_;
  Buffer<Obstacle> obstacles_;
  PartCollider collider_;
};

}  // namespace jostle::detail
