#pragma once

#include "world/bodies/rule_table.hpp"
#include "world/broad_phase/body_index.hpp"
#include "world/broad_phase/swept_bounds.hpp"

#include <array>

namespace jostle::detail {

/// The groups that one pairs with. A pair with a bullet is listed only if it is solid. `BulletSweep` finds
/// those that merely report.
[[nodiscard]] inline GroupMask partners_of(const RuleTable& rules, unsigned group) {
  const auto layer = static_cast<int>(group % kLayerCount);
  const GroupMask solid = rules.solid(layer);
  return solid << unsigned{kLayerCount} | solid | (group < kLayerCount ? rules.report(layer) : 0);
}

/// Divides the moving bodies into partitions, and indexes each partition's swept bounds.
///
/// Groups that have the same partners make one partition. The partitions take consecutive runs of the new
/// slots, and within each the grid's order of cells gives the order of the slots. So neighbours in space are
/// neighbours in memory for the rest of the step.
class Partitioner {
 public:
  void build(const SweptBounds& bounds, const BodyArray& bodies, const RuleTable& rules,
             const StepContext& context, BodyIndex& index);

  /// Writes the old slot of the body that belongs in each of `slots`. `old_slots` is indexed by new slot.
  void find_old_slots(const BodyIndex& index, Range slots, std::uint32_t* old_slots) const;
  /// Whether a partition holds groups whose partners differ, so that some of its pairs must be dropped.
  [[nodiscard]] bool has_merged() const { return has_merged_; }

 private:
  void gather_groups(GroupMask present, GroupMask merged, const RuleTable& rules, BodyIndex& index);
  void form_partitions(GroupMask present, const RuleTable& rules, BodyIndex& index);
  /// Gives each partition its slots. Returns whether all the bodies are within their partition's slots
  /// already.
  bool assign_slots(const SweptBounds& bounds, const BodyArray& bodies, const StepContext& context,
                    std::span<Partition> partitions);
  /// Copies the bounds of the bodies that remain into `regrouped_`, partition after partition.
  void regroup(const SweptBounds& bounds, const BodyArray& bodies, const StepContext& context,
               std::size_t count);
  /// Calls `visit(cursor, slots, partition)` on runs of the bodies that remain, in parallel.
  template <class Visit>
  void for_each_run(const SweptBounds& bounds, const BodyArray& bodies, const StepContext& context,
                    const Visit& visit);

  std::array<std::uint8_t, kGroupCount> partition_of_group_{};
  bool has_merged_ = false;
  bool is_regrouped_ = false;
  DiscList regrouped_;
  Buffer<std::uint32_t> cursors_;  // For each chunk and partition, as in a counting sort.
};

}  // namespace jostle::detail
