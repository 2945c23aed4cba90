#include "world/broad_phase/partitioner.hpp"

#include <atomic>
#include <bit>

namespace jostle::detail {
namespace {

/// Builds the quadtree on the discs in the order of their slots.
void build_tree(Partition& partition, Executor& executor) {
  DiscList& discs = partition.escaped_discs;  // It is empty until the bodies have moved.
  discs.resize(0);
  partition.for_each_disc(partition.slots, [&](std::uint32_t slot, Vec2 center, double radius) {
    discs.push_back(center, radius, slot);
  });
  partition.tree->build(discs.circles(), kTouchingDiscs, executor);
}

void index_partition(Partition& partition, Circles all, Executor& executor) {
  const Range slots = partition.slots;
  partition.grid.build(
      {all.centers.subspan(slots.begin, slots.size()), all.radii.subspan(slots.begin, slots.size())},
      kTouchingDiscs, executor);
  if (partition.tree) build_tree(partition, executor);
  partition.escaped_discs.resize(0);
  partition.margin = partition.impact_margin = 0;
}

}  // namespace

void Partitioner::build(const SweptBounds& bounds, const BodyArray& bodies, const RuleTable& rules,
                        const StepContext& context, BodyIndex& index) {
  form_partitions(bounds.census().groups, rules, index);
  const std::span partitions = index.partitions();
  is_regrouped_ = !assign_slots(bounds, bodies, context, partitions);
  if (is_regrouped_) regroup(bounds, bodies, context, partitions.empty() ? 0 : partitions.back().slots.end);
  for (Partition& partition : partitions)
    index_partition(partition, is_regrouped_ ? regrouped_.circles() : bounds.discs(), *context.executor);
}

void Partitioner::find_old_slots(const BodyIndex& index, Range slots, std::uint32_t* old_slots) const {
  const std::uint32_t* labels = is_regrouped_ ? regrouped_.slots.data() : nullptr;
  for (const Partition& partition : index.partitions()) {
    const std::uint32_t first = partition.slots.begin;
    const std::uint32_t* order = partition.grid.order().data();
    const Range own = common_part(slots, partition.slots);
    for (std::uint32_t slot = own.begin; slot < own.end; ++slot) {
      const std::uint32_t place = first + order[slot - first];
      old_slots[slot] = labels != nullptr ? labels[place] : place;
    }
  }
}

void Partitioner::gather_groups(GroupMask present, GroupMask merged, const RuleTable& rules,
                                BodyIndex& index) {
  index.set_partition_count(0);
  for (GroupMask rest = present; rest != 0; rest &= rest - 1) {
    const auto group = static_cast<unsigned>(std::countr_zero(rest));
    const GroupMask partners = partners_of(rules, group) & present;
    const auto suits = [&](const Partition& partition) {
      const bool is_merged = (merged & group_bit(group)) != 0;
      return is_merged == ((partition.groups & merged) != 0) && (is_merged || partition.partners == partners);
    };
    const std::span known = index.partitions();
    const auto at = static_cast<std::size_t>(std::ranges::find_if(known, suits) - known.begin());
    if (at == known.size()) {
      index.set_partition_count(at + 1);
      index.partitions()[at].groups = index.partitions()[at].partners = 0;
    }
    index.partitions()[at].groups |= group_bit(group);
    index.partitions()[at].partners |= partners;
    partition_of_group_[group] = static_cast<std::uint8_t>(at);
  }
}

/// Each partition searches every other, so many of them cost more than they save. The layers that pair with
/// at least a third of the others then share one.
void Partitioner::form_partitions(GroupMask present, const RuleTable& rules, BodyIndex& index) {
  constexpr std::size_t kFewPartitions = 6;
  gather_groups(present, 0, rules, index);
  GroupMask sociable = 0;
  for (const Partition& partition : index.partitions()) {
    if (3 * std::popcount(partition.partners) >= std::popcount(present))
      sociable |= partition.groups & kEveryLayer;
  }
  has_merged_ = index.partitions().size() > kFewPartitions && sociable != 0;
  if (has_merged_) gather_groups(present, sociable, rules, index);
}

template <class Visit>
void Partitioner::for_each_run(const SweptBounds& bounds, const BodyArray& bodies, const StepContext& context,
                               const Visit& visit) {
  for_each_chunk(context, bodies.size(), [&](const Chunk& chunk) {
    const auto visit_run = [&](Range slots, std::size_t group) {
      const std::size_t partition = partition_of_group_[group];
      visit(cursors_[chunk.index * kGroupCount + partition], slots, partition);
    };
    // The last step's sort left most chunks all of one group.
    const Census& census = bounds.census_of_chunk(chunk.index);
    if (std::has_single_bit(census.groups) && (census.flags & flag::kRemoved) == 0)
      return visit_run(chunk.slots, static_cast<std::size_t>(std::countr_zero(census.groups)));
    for (std::uint32_t slot = chunk.slots.begin; slot < chunk.slots.end; ++slot) {
      if (!bodies.traits[slot].is(flag::kRemoved)) visit_run({slot, slot + 1}, group_of(bodies.traits[slot]));
    }
  });
}

bool Partitioner::assign_slots(const SweptBounds& bounds, const BodyArray& bodies, const StepContext& context,
                               std::span<Partition> partitions) {
  if (partitions.size() == 1 && (bounds.census().flags & flag::kRemoved) == 0) {
    partitions[0].slots = {0, bodies.size()};
    return true;
  }
  const std::size_t chunks = chunk_count(bodies.size());
  cursors_.assign(chunks * kGroupCount, 0);
  for_each_run(bounds, bodies, context,
               [](std::uint32_t& count, Range slots, std::size_t) { count += slots.size(); });
  std::uint32_t total = 0;
  for (std::size_t partition = 0; partition < partitions.size(); ++partition) {
    const std::uint32_t begin = total;
    for (std::size_t chunk = 0; chunk < chunks; ++chunk)
      total += std::exchange(cursors_[chunk * kGroupCount + partition], total);
    partitions[partition].slots = {begin, total};
    JOSTLE_ASSERT(total > begin);
  }
  std::atomic<bool> in_place = total == bodies.size();
  for_each_run(bounds, bodies, context, [&](std::uint32_t&, Range slots, std::size_t partition) {
    const Range own = partitions[partition].slots;
    if (in_place && (slots.begin < own.begin || slots.end > own.end)) in_place = false;
  });
  return in_place;
}

void Partitioner::regroup(const SweptBounds& bounds, const BodyArray& bodies, const StepContext& context,
                          std::size_t count) {
  regrouped_.resize(count);
  const Circles discs = bounds.discs();
  for_each_run(bounds, bodies, context, [&](std::uint32_t& cursor, Range slots, std::size_t) {
    std::uint32_t at = std::exchange(cursor, cursor + slots.size());
    for (std::uint32_t slot = slots.begin; slot < slots.end; ++slot, ++at) {
      regrouped_.centers[at] = discs.centers[slot];
      regrouped_.radii[at] = discs.radii[slot];
      regrouped_.slots[at] = slot;
    }
  });
}

}  // namespace jostle::detail
