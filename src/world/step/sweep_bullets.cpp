#include "core/prefetch.hpp"
#include "world/step/meetings.hpp"
#include "world/step/phases.hpp"
#include "world/step/trajectory.hpp"

#include <algorithm>

// Bullets are swept against the paths that the bodies really took, so no push on either can hide a hit.
// Targets lie scattered in memory, so the work goes in stages, each of which asks for what the next will
// read.

namespace jostle::detail {
namespace {

constexpr std::uint32_t kPathsAtOnce = 512;
constexpr std::uint32_t kPairsAtOnce = 32;

/// Takes bullets from the front of `slots`, until there are enough paths for one search.
void list_paths(const WorldState& world, Range& slots, PathSearch& search) {
  world.index.begin(search);
  while (slots.size() > 0 && search.paths.size() < kPathsAtOnce) {
    const std::uint32_t slot = slots.begin++;
    const Traits& bullet = world.bodies.moving.traits[slot];
    const LayerBits layers = world.rules.report(bullet.layer) & layers_of(world.step.census.groups);
    if (!bullet.is(flag::kBullet) || layers == 0) continue;
    Trajectory(world, slot).for_each_leg([&](const Trajectory& leg) {
      const double reach = bullet.radius + tolerance(2 * bullet.radius, leg.start());
      world.index.add_path({{leg.start(), leg.end() - leg.start(), reach, slot}, layers}, search);
    });
  }
}

void prefetch_targets(const WorldState& world, std::span<const Pair> pairs) {
  for (const Pair pair : pairs) {
    prefetch(&world.bodies.moving.traits[pair.b]);
    prefetch(&world.step.starts[pair.b]);
    prefetch(&world.bodies.moving.motions[pair.b]);
  }
}

/// Of two bullets, the first in its slot finds the other.
bool is_target(const WorldState& world, Pair pair) {
  const Traits& target = world.bodies.moving.traits[pair.b];
  return !(target.is(flag::kBullet) && pair.b <= pair.a) &&
         rule_in_step(world, world.bodies.moving.traits[pair.a], target).report;
}

void find_hits(const WorldState& world, std::span<const Pair> pairs, Meetings& meetings) {
  const Traits* traits = world.bodies.moving.traits.data();
  meetings.pairs.size = 0;
  for (const Pair pair : pairs) {
    if (!is_target(world, pair)) continue;
    world.bodies.prefetch_identity(traits[pair.a].handle);
    world.bodies.prefetch_identity(traits[pair.b].handle);
    meetings.pairs.set(meetings.pairs.size++,
                       is_source(traits[pair.a], traits[pair.b]) ? pair : Pair{pair.b, pair.a});
  }
  meetings.find();
}

/// Notes are built in place: a copy would read back its own narrow stores, and stall on them.
void note_hits(const WorldState& world, const Meetings& meetings, Buffer<Note>& notes) {
  const std::size_t first = notes.size();
  notes.resize(first + static_cast<std::size_t>(std::popcount(meetings.met())));
  Note* next = notes.data() + first;
  for_each_bit(meetings.met(), [&](std::uint32_t i) {
    const Traits& a = world.bodies.moving.traits[meetings.pairs.pair(i).a];
    const Traits& b = world.bodies.moving.traits[meetings.pairs.pair(i).b];
    prefetch_all(next, 8);
    new (next++) Note{
        make_event(world, a, identity_of(world.bodies, a), b, identity_of(world.bodies, b), meetings[i])};
  });
}

void sweep_some(WorldState& world, Range& slots, Chunk& chunk, PathSearch& search) {
  list_paths(world, slots, search);
  world.index.find_near_paths(search);
  Meetings meetings(world);
  const auto block_at = [&](std::size_t block) {
    const Range range = block_range(block, search.pairs.size(), kPairsAtOnce);
    return std::span<const Pair>(search.pairs.data() + range.begin, range.size());
  };
  for (std::size_t block = 0; !block_at(block).empty(); ++block) {
    find_hits(world, block_at(block), meetings);
    prefetch_targets(world, block_at(block + 1));
    note_hits(world, meetings, chunk.notes);
    chunk.bullet_tests += meetings.pairs.size;
  }
}

}  // namespace

void sweep_bullets(WorldState& world) {
  if ((world.step.census.groups >> 32U) == 0) return;
  for_each_chunk(world, [&](Chunk& chunk, Worker& worker) {
    chunk.bullet_tests = 0;
    for (const Crowd& crowd : world.index.crowds()) {
      Range slots = common_part(chunk.slots, crowd.slots);
      while ((crowd.groups >> 32U) != 0 && slots.size() > 0) sweep_some(world, slots, chunk, worker.search);
    }
  });
  for (const Chunk& chunk : world.step.chunks()) world.stats.candidates += chunk.bullet_tests;
}

}  // namespace jostle::detail
