#pragma once

#include <jostle/core/function_ref.hpp>
#include <jostle/world/layers.hpp>

#include "core/buffer.hpp"
#include "spatial/deferred_box_index.hpp"
#include "spatial/torus.hpp"
#include "world/bodies/body_store.hpp"
#include "world/bodies/region.hpp"
#include "world/broad_phase/nearest_trees.hpp"
#include "world/broad_phase/partition.hpp"

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace jostle::detail {

/// Where a bullet has gone, or will go.
struct BulletPath {
  DiscPath path;         ///< Its label is the bullet's slot.
  LayerBits layers = 0;  ///< Of what it can hit.
};

/// The input, the result and the scratch memory of a search along some paths.
struct PathSearch {
  double typical_size = 0;
  Buffer<BulletPath> paths;
  Buffer<DiscPath> probes;
  /// The pairs found last. The parts of one path find the same bodies again and again, and this drops most
  /// repeats before they are sorted.
  std::array<Pair, 128> recent{};
  /// The result: each path's slot with the slot of each body that may cross it. It is sorted, with no
  /// repeats.
  Buffer<Pair> pairs;
};

/// Finds moving bodies by place. A step builds the partitions. Bodies that have been written since then are
/// in a small *overlay* index, so that neither a write nor a query rebuilds anything. Sleepers are in a third
/// index, which steps do not rebuild.
class BodyIndex {
 public:
  BodyIndex(BodyStore& bodies, Index kind, const Torus& torus);

  [[nodiscard]] std::span<Partition> partitions() { return {partitions_.data(), partition_count_}; }
  [[nodiscard]] std::span<const Partition> partitions() const {
    return {partitions_.data(), partition_count_};
  }
  /// The partitions keep their memory from step to step. The caller fills them.
  void set_partition_count(std::size_t count);
  /// Whether any of the bodies in `slots` may be in one of the groups, or pair with one.
  [[nodiscard]] bool may_involve(Range slots, GroupMask groups) const;

  /// Makes room, so that this many calls of `overlay` allocate nothing.
  void reserve_overlay(std::size_t count);
  /// Takes note of a moving body's new place, shape or layer.
  void overlay(std::uint32_t handle);
  /// Call before a moving body leaves its array. It allocates nothing.
  void forget(std::uint32_t handle);
  /// Visits the handle of each sleeper whose box touches `box`, in no set order.
  void for_each_sleeper(const Aabb& box, FunctionRef<void(std::uint32_t)> visit) const {
    sleepers_.query(box, visit);
  }
  /// A box that holds every sleeper.
  [[nodiscard]] const Aabb& sleepers_bounds() const { return sleepers_bounds_; }
  /// Call when the partitions hold every body again.
  void clear_overlay();
  /// Drops the partitions, and puts every body in the overlay.
  void overlay_all();

  /// Indexes every body where it is, without a step. The overlay must be empty.
  void index_in_place(Executor& executor);
  /// A world that rolls back is restored often, so the new index reuses memory. It cannot take the memory
  /// that the old one is using until the restore has succeeded. So it takes the old one's spare memory before
  /// `index_in_place`, and the rest afterwards as its own spare.
  void take_spare_memory(BodyIndex& old) { partitions_.swap(old.spare_partitions_); }
  void keep_as_spare(BodyIndex& old) { spare_partitions_.swap(old.partitions_); }

  /// Is given a body, its position, and the image of a region that it is near.
  using VisitNear = FunctionRef<void(const BodyTraits&, Vec2, const Region&)>;
  /// Visits each body on the region's layers that may touch it, or that crossed it in the last step. Each
  /// image gives a body once.
  void for_each_near(const Region& region, VisitNear visit) const;

  [[nodiscard]] const NearestTrees& nearest_trees() const { return nearest_trees_; }

  // A search along paths, during a step.

  void begin(PathSearch& search) const {
    search.typical_size = typical_size();
    search.paths.clear();
  }
  /// A long path becomes several short ones, each wherever a wrapping world repeats it.
  void add_path(const BulletPath& bullet, PathSearch& search) const;
  void find_near_paths(PathSearch& search) const;

  /// About the distance between neighbouring bodies.
  [[nodiscard]] double typical_size() const;

 private:
  void search_partition(const Partition& partition, const Region& image, VisitNear visit) const;
  void index_sleeper(std::uint32_t handle, const Aabb& box);

  BodyStore& bodies_;
  Index kind_;
  Torus torus_;
  std::vector<Partition> partitions_;
  std::size_t partition_count_ = 0;
  std::vector<Partition> spare_partitions_;
  // The overlay's items are small numbers, so that its memory follows the bodies in it.
  DeferredBoxIndex overlay_;
  Buffer<std::uint32_t> handle_of_number_;
  Buffer<std::uint32_t> number_of_handle_;  // Set only for bodies with `flag::kOverlaid`.
  Buffer<std::uint32_t> free_numbers_;      // It has room for all of them.
  double last_overlaid_size_ = 0;
  DeferredBoxIndex sleepers_;  // By handle.
  Aabb sleepers_bounds_;
  NearestTrees nearest_trees_;
};

}  // namespace jostle::detail
