#include "world/step/kinematics.hpp"
#include "world/step/phases.hpp"

#include <atomic>
#include <bit>

namespace jostle::detail {
namespace {

using CrowdOfGroup = std::array<std::uint8_t, kGroupCount>;

/// Bullets find for themselves what they only report, so they pair just with what is solid to them.
GroupMask partners_of(const RuleTable& rules, unsigned group) {
  const auto layer = static_cast<int>(group % kLayerCount);
  const GroupMask solid = rules.solid(layer);
  return solid << 32U | solid | (group < kLayerCount ? rules.report(layer) : 0);
}

/// Groups with the same partners make one crowd.
CrowdOfGroup form_crowds(WorldState& world) {
  const GroupMask present = world.step.census.groups;
  CrowdOfGroup crowd_of_group{};
  world.index.set_crowd_count(0);
  world.step.pairs_report = false;
  for (GroupMask rest = present; rest != 0; rest &= rest - 1) {
    const auto group = static_cast<unsigned>(std::countr_zero(rest));
    const GroupMask partners = partners_of(world.rules, group) & present;
    std::size_t at = 0;
    while (at < world.index.crowds().size() && world.index.crowds()[at].partners != partners) ++at;
    if (at == world.index.crowds().size()) {
      world.index.set_crowd_count(at + 1);
      world.index.crowds()[at].groups = 0;
      world.index.crowds()[at].partners = partners;
    }
    world.index.crowds()[at].groups |= GroupMask{1} << group;
    crowd_of_group[group] = static_cast<std::uint8_t>(at);
    world.step.pairs_report |=
        (world.rules.report(static_cast<int>(group % kLayerCount)) & layers_of(partners)) != 0;
  }
  return crowd_of_group;
}

/// Calls `visit(chunk, slots, crowd)` on runs of the bodies that remain. The last step left most chunks all
/// of one group.
template <class Visit>
void for_each_run(WorldState& world, const CrowdOfGroup& crowd_of_group, const Visit& visit) {
  for_each_chunk(world, [&](Chunk& chunk, Worker&) {
    const std::size_t number = chunk.slots.begin / kChunkSize;
    if (std::has_single_bit(chunk.census.groups) && (chunk.census.flags & flag::kRemoved) == 0)
      return visit(number, chunk.slots,
                   crowd_of_group[static_cast<std::size_t>(std::countr_zero(chunk.census.groups))]);
    for (std::uint32_t slot = chunk.slots.begin; slot < chunk.slots.end; ++slot) {
      const Traits& body = world.bodies.moving.traits[slot];
      if (!body.is(flag::kRemoved)) visit(number, Range{slot, slot + 1}, crowd_of_group[group_of(body)]);
    }
  });
}

/// Gives each crowd its slots, and each chunk the place of its first body in each crowd. Returns whether the
/// bodies are in those slots already.
bool lay_out_crowds(WorldState& world, const CrowdOfGroup& crowd_of_group) {
  StepData& step = world.step;
  const std::span crowds = world.index.crowds();
  if (crowds.size() == 1 && (step.census.flags & flag::kRemoved) == 0) {
    crowds[0].slots = {0, world.bodies.moving.size()};
    return true;
  }
  step.crowd_cursors.assign(step.chunk_count * kGroupCount, 0);
  for_each_run(world, crowd_of_group, [&](std::size_t chunk, Range slots, std::size_t crowd) {
    step.crowd_cursors[chunk * kGroupCount + crowd] += slots.size();
  });
  std::uint32_t total = 0;
  for (std::size_t crowd = 0; crowd < crowds.size(); ++crowd) {
    const std::uint32_t begin = total;
    for (std::size_t chunk = 0; chunk < step.chunk_count; ++chunk)
      total += std::exchange(step.crowd_cursors[chunk * kGroupCount + crowd], total);
    crowds[crowd].slots = {begin, total};
  }
  std::atomic<bool> in_place = total == world.bodies.moving.size();
  for_each_run(world, crowd_of_group, [&](std::size_t, Range slots, std::size_t crowd) {
    if (in_place && (slots.begin < crowds[crowd].slots.begin || slots.end > crowds[crowd].slots.end))
      in_place = false;
  });
  return in_place;
}

/// Copies the discs of the bodies that remain into `crowd_discs`, crowd after crowd.
void split_into_crowds(WorldState& world, const CrowdOfGroup& crowd_of_group) {
  StepData& step = world.step;
  step.crowd_discs.resize(world.index.crowds().empty() ? 0 : world.index.crowds().back().slots.end);
  for_each_run(world, crowd_of_group, [&](std::size_t chunk, Range slots, std::size_t crowd) {
    std::uint32_t& cursor = step.crowd_cursors[chunk * kGroupCount + crowd];
    std::uint32_t at = std::exchange(cursor, cursor + slots.size());
    for (std::uint32_t slot = slots.begin; slot < slots.end; ++slot, ++at) {
      step.crowd_discs.centers[at] = step.discs.centers[slot];
      step.crowd_discs.radii[at] = step.discs.radii[slot];
      step.crowd_discs.slots[at] = slot;
    }
  });
}

/// Builds the quadtree on the discs in the order of their slots.
void build_tree(WorldState& world, Crowd& crowd) {
  DiscList& discs = crowd.stray_discs;
  discs.resize(crowd.slots.size());
  for (const CellTable& level : crowd.grid.levels()) {
    for (std::uint32_t i = 0; i < level.size(); ++i) {
      discs.centers[level.first_place + i] = {level.x[i], level.y[i]};
      discs.radii[level.first_place + i] = level.radius[i];
    }
  }
  crowd.tree->build(discs.circles(), {0, true}, *world.executor);
}

void index_crowd(WorldState& world, Crowd& crowd, const DiscList& discs) {
  const Circles all = discs.circles();
  crowd.grid.build({all.centers.subspan(crowd.slots.begin, crowd.slots.size()),
                    all.radii.subspan(crowd.slots.begin, crowd.slots.size())},
                   {0, true}, *world.executor);
  if (crowd.tree) build_tree(world, crowd);
  crowd.stray_discs.resize(0);
  crowd.slack = crowd.turn_slack = 0;
}

/// `labels` leads from a place in `crowd_discs` to a slot. It is null if they are the same.
void gather_motions(WorldState& world, Range slots, const std::uint32_t* labels) {
  StepData& step = world.step;
  const Motion* motions = world.bodies.moving.motions.data();
  std::uint32_t* old_slots = step.old_slots.data();
  Motion* starts = step.starts.data();
  for (const Crowd& crowd : world.index.crowds()) {
    const std::uint32_t first = crowd.slots.begin;
    const std::uint32_t* order = crowd.grid.order().data();
    const std::uint32_t end = std::min(slots.end, crowd.slots.end);
    for (std::uint32_t slot = std::max(slots.begin, first); slot < end; ++slot) {
      const std::uint32_t place = first + order[slot - first];
      old_slots[slot] = labels != nullptr ? labels[place] : place;
      starts[slot] = motions[old_slots[slot]];
    }
  }
}

void gather_traits(WorldState& world, Range slots, Traits* sorted) {
  StepData& step = world.step;
  const Traits* traits = world.bodies.moving.traits.data();
  const std::uint32_t* old_slots = step.old_slots.data();
  const float* clearances = world.bodies.moving.clearances.data();
  float* sorted_clearances = step.sorted_clearances.data();
  for (std::uint32_t slot = slots.begin; slot < slots.end; ++slot) {
    const std::uint32_t old = old_slots[slot];
    sorted_clearances[slot] = clearances[old];
    sorted[slot] = traits[old];
    sorted[slot].flags = static_cast<std::uint16_t>(traits[old].flags & ~flag::kOfOneStep);
  }
  if (world.config.gravity == Vec2{} && (step.census.flags & flag::kOwnForces) == 0) return;
  for (std::uint32_t slot = slots.begin; slot < slots.end; ++slot) {
    step.starts[slot].velocity = mean_velocity(world, sorted[slot], step.starts[slot].velocity);
  }
}

}  // namespace

void sort_bodies(WorldState& world) {
  StepData& step = world.step;
  const CrowdOfGroup crowd_of_group = form_crowds(world);
  const std::span crowds = world.index.crowds();
  const bool split = !lay_out_crowds(world, crowd_of_group);
  if (split) split_into_crowds(world, crowd_of_group);
  for (Crowd& crowd : crowds) index_crowd(world, crowd, split ? step.crowd_discs : step.discs);

  const std::size_t count = crowds.empty() ? 0 : crowds.back().slots.end;
  cut_chunks(world, count);
  step.old_slots.resize(count);
  step.starts.resize(count);
  step.sorted_clearances.resize(count);
  step.paths.clear();
  for_each_chunk(world, [&](Chunk& chunk, Worker&) {
    gather_motions(world, chunk.slots, split ? step.crowd_discs.slots.data() : nullptr);
  });
  step.discs.centers.trade_memory(step.solver.bodies);
  step.discs.radii.trade_memory(step.solver.free_velocities);
}

/// The old motions are in `starts` by now, so their memory takes the sorted traits, and that of the old
/// traits will take the new motions.
void adopt_sorted_order(WorldState& world) {
  BodyArray& moving = world.bodies.moving;
  const std::size_t count = world.step.starts.size();
  Buffer<Traits> sorted;
  sorted.trade_memory(moving.motions);
  sorted.resize(count);
  for_each_chunk(world, [&](Chunk& chunk, Worker&) { gather_traits(world, chunk.slots, sorted.data()); });
  moving.traits.swap(sorted);
  moving.clearances.swap(world.step.sorted_clearances);
  moving.motions.trade_memory(sorted);
  moving.motions.resize(count);
}

}  // namespace jostle::detail
