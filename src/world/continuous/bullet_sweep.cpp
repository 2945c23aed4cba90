#include "world/continuous/bullet_sweep.hpp"

#include "core/prefetch.hpp"
#include "world/bodies/trajectory.hpp"
#include "world/narrow_phase/contact_block.hpp"
#include "world/narrow_phase/pair_approach.hpp"

#include <algorithm>
#include <atomic>

// Targets lie scattered in memory. So the work is done in small batches, and each loop starts loading what
// the next will read.

namespace jostle::detail {
namespace {

/// Enough paths for the index to search them together, and few enough that their pairs stay in the cache.
constexpr std::uint32_t kPathsAtOnce = 512;
/// About as many pairs as the processor can be loading at once.
constexpr std::uint32_t kPairsAtOnce = 32;

/// Takes bullets from the front of `slots`, until there are enough paths for one search.
void list_paths(const SweptBodies& bodies, const BodyIndex& index, Range& slots, PathSearch& search) {
  index.begin(search);
  while (slots.size() > 0 && search.paths.size() < kPathsAtOnce) {
    const std::uint32_t slot = slots.begin++;
    const BodyTraits& bullet = bodies[slot];
    const LayerBits layers = bodies.layers().report(bullet.layer) & layers_of(bodies.census().groups);
    if (!bullet.is(flag::kBullet) || layers == 0) continue;
    Trajectory(bodies, slot).for_each_leg([&](const Trajectory& leg) {
      const double reach = bullet.radius + tolerance(2 * bullet.radius, leg.start());
      index.add_path({{leg.start(), leg.end() - leg.start(), reach, slot}, layers}, search);
    });
  }
}

void prefetch_targets(const SweptBodies& bodies, std::span<const Pair> pairs) {
  for (const Pair pair : pairs) {
    prefetch(&bodies[pair.b]);
    prefetch(&bodies.start(pair.b));
    prefetch(&bodies.end(pair.b));
  }
}

/// Of two bullets, the one in the lower slot finds the other.
bool is_target(const SweptBodies& bodies, Pair pair) {
  return !(bodies[pair.b].is(flag::kBullet) && pair.b <= pair.a) &&
         rule_in_step(bodies, pair.a, pair.b).report;
}

void find_hits(const SweptBodies& bodies, std::span<const Pair> pairs, ContactBlock& contacts) {
  contacts.pairs.size = 0;
  for (const Pair pair : pairs) {
    if (!is_target(bodies, pair)) continue;
    bodies.store().prefetch_identity(bodies[pair.a].handle);
    bodies.store().prefetch_identity(bodies[pair.b].handle);
    contacts.pairs.set(contacts.pairs.size++,
                       is_source(bodies[pair.a], bodies[pair.b]) ? pair : Pair{pair.b, pair.a});
  }
  contacts.find();
}

/// Each hit is built in place. A copy would read back its own narrow stores, and stall on them.
void list_hits(const SweptBodies& bodies, const ContactBlock& contacts, TouchingPairs& touching) {
  constexpr std::size_t kHitsPrefetched = 8;
  const ContactDescriber describer{bodies.filter(), bodies.context()};
  const std::size_t first = touching.size();
  touching.resize(first + static_cast<std::size_t>(std::popcount(contacts.met())));
  TouchingPair* next = touching.data() + first;
  for_each_bit(contacts.met(), [&](std::uint32_t i) {
    const Pair pair = contacts.pairs.pair(i);
    prefetch_all(next, kHitsPrefetched);
    new (next++) TouchingPair{describer.event(bodies[pair.a], bodies[pair.b], contacts[i])};
  });
}

/// Tests the pairs of bullets and bodies that a search has found. Returns how many took the exact test.
std::size_t test_pairs(const SweptBodies& bodies, std::span<const Pair> pairs, TouchingPairs& touching) {
  ContactBlock contacts(bodies);
  const auto block_at = [&](std::size_t block) {
    const Range range = block_range(block, pairs.size(), kPairsAtOnce);
    return pairs.subspan(range.begin, range.size());
  };
  std::size_t tests = 0;
  for (std::size_t block = 0; !block_at(block).empty(); ++block) {
    find_hits(bodies, block_at(block), contacts);
    prefetch_targets(bodies, block_at(block + 1));
    list_hits(bodies, contacts, touching);
    tests += contacts.pairs.size;
  }
  return tests;
}

}  // namespace

const BulletHits& BulletSweep::sweep(const SweptBodies& bodies, const BodyIndex& index) {
  hits_.touching.resize(bodies.chunk_count());
  for (TouchingPairs& touching : hits_.touching) touching.clear();
  hits_.tests = 0;
  if (bullet_layers_of(bodies.census().groups) == 0) return hits_;

  searches_.resize(bodies.context().worker_count);
  std::atomic<std::size_t> tests = 0;
  bodies.for_each_chunk([&](const Chunk& chunk) {
    PathSearch& search = searches_[chunk.worker];
    for (const Partition& partition : index.partitions()) {
      if (bullet_layers_of(partition.groups) == 0) continue;
      for (Range slots = common_part(chunk.slots, partition.slots); slots.size() > 0;) {
        list_paths(bodies, index, slots, search);
        index.find_near_paths(search);
        tests += test_pairs(bodies, search.pairs, hits_.touching[chunk.index]);
      }
    }
  });
  hits_.tests = tests;
  return hits_;
}

}  // namespace jostle::detail
