#include "world/broad_phase/body_sorter.hpp"

#include <numeric>

namespace jostle::detail {
namespace {

bool is_within(Range slots, std::uint32_t slot) { return slot - slots.begin < slots.size(); }

/// Copies the chunk's motions into the sweeps, and returns how many came from other chunks.
std::uint32_t gather_motions(const BodyArray& bodies, Range slots, Sweeps& sweeps) {
  const Motion* motions = bodies.motions.data();
  const std::uint32_t* old_slots = sweeps.old_slots.data();
  Motion* starts = sweeps.starts.data();
  std::uint32_t newcomers = 0;
  for (std::uint32_t slot = slots.begin; slot < slots.end; ++slot) {
    starts[slot] = motions[old_slots[slot]];
    newcomers += is_within(slots, old_slots[slot]) ? 0 : 1;
  }
  return newcomers;
}

void apply_forces(const BodyStore& bodies, Range slots, const StepContext& context, Sweeps& sweeps) {
  if (context.gravity == Vec2{} && (sweeps.census.flags & flag::kOwnForces) == 0) return;
  const StepContext constants = context;  // A local copy, which the compiler knows that no store can change.
  for (std::uint32_t slot = slots.begin; slot < slots.end; ++slot) {
    Vec2& velocity = sweeps.starts[slot].velocity;
    velocity = constants.mean_velocity(bodies, bodies.moving.traits[slot], velocity);
  }
}

}  // namespace

void BodySorter::sort(const Partitioner& partitioner, const BodyIndex& index, const Census& census,
                      const StepContext& context, BodyStore& bodies, Sweeps& sweeps) {
  const std::size_t count = index.partitions().empty() ? 0 : index.partitions().back().slots.end;
  sweeps.census = census;
  sweeps.old_slots.resize_for_overwrite(count);
  sweeps.starts.resize_for_overwrite(count);
  sweeps.paths.clear();
  sweeps.deflected_groups = 0;
  old_chunks_.resize(context.worker_count);

  first_newcomers_.assign(chunk_count(count) + 1, 0);
  for_each_chunk(context, count, [&](const Chunk& chunk) {
    partitioner.find_old_slots(index, chunk.slots, sweeps.old_slots.data());
    first_newcomers_[chunk.index + 1] = gather_motions(bodies.moving, chunk.slots, sweeps);
  });
  make_room_for_newcomers(count);
  if (first_newcomers_.back() > 0) {
    for_each_chunk(context, count,
                   [&](const Chunk& chunk) { set_newcomers_aside(bodies.moving, sweeps, chunk); });
  }
  for_each_chunk(context, count, [&](const Chunk& chunk) {
    rebuild_chunk(sweeps, chunk, bodies.moving);
    bodies.adopt_slots(chunk.slots);
    apply_forces(bodies, chunk.slots, context, sweeps);
  });
  bodies.moving.truncate(count);
  bodies.hold_slots();
}

void BodySorter::make_room_for_newcomers(std::size_t slot_count) {
  std::partial_sum(first_newcomers_.begin(), first_newcomers_.end(), first_newcomers_.begin());
  const std::size_t count = first_newcomers_.back();
  // In a world's first step nearly every body is a newcomer. That memory is given up once it is mostly idle.
  const std::size_t room = newcomers_.traits.capacity();
  if (room > std::max<std::size_t>(slot_count / 2, kChunkSize) && count < room / 4) newcomers_ = {};
  newcomers_.traits.resize_for_overwrite(count);
  newcomers_.clearances.resize_for_overwrite(count);
}

void BodySorter::set_newcomers_aside(const BodyArray& bodies, const Sweeps& sweeps, const Chunk& chunk) {
  const std::uint32_t* old_slots = sweeps.old_slots.data();
  const Range slots = chunk.slots;
  std::uint32_t next = first_newcomers_[chunk.index];
  for (std::uint32_t slot = slots.begin; slot < slots.end; ++slot) {
    if (is_within(slots, old_slots[slot])) continue;
    newcomers_.traits[next] = bodies.traits[old_slots[slot]];
    newcomers_.clearances[next++] = bodies.clearances[old_slots[slot]];
  }
  JOSTLE_ASSERT(next == first_newcomers_[chunk.index + 1]);
}

void BodySorter::rebuild_chunk(const Sweeps& sweeps, const Chunk& chunk, BodyArray& bodies) {
  const Range slots = chunk.slots;
  const Range arrivals{first_newcomers_[chunk.index], first_newcomers_[chunk.index + 1]};
  BodyTraits* traits = bodies.traits.data();
  float* clearances = bodies.clearances.data();
  // The copy is the chunk as it was, followed by its newcomers.
  Copies& copy = old_chunks_[chunk.worker];
  copy.traits.clear();
  copy.traits.append({traits + slots.begin, slots.size()});
  copy.traits.append({newcomers_.traits.data() + arrivals.begin, arrivals.size()});
  copy.clearances.clear();
  copy.clearances.append({clearances + slots.begin, slots.size()});
  copy.clearances.append({newcomers_.clearances.data() + arrivals.begin, arrivals.size()});

  const std::uint32_t* old_slots = sweeps.old_slots.data();
  const BodyTraits* old_traits = copy.traits.data();
  const float* old_clearances = copy.clearances.data();
  std::uint32_t next_newcomer = slots.size();
  for (std::uint32_t slot = slots.begin; slot < slots.end; ++slot) {
    const bool stays = is_within(slots, old_slots[slot]);
    const std::uint32_t from = stays ? old_slots[slot] - slots.begin : next_newcomer;
    next_newcomer += stays ? 0 : 1;
    JOSTLE_ASSERT(!old_traits[from].is(flag::kRemoved | flag::kFixed));
    clearances[slot] = old_clearances[from];
    traits[slot] = old_traits[from];
    traits[slot].set(flag::kOfOneStep, false);
  }
}

}  // namespace jostle::detail
