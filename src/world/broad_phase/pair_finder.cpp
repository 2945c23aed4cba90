#include "world/broad_phase/pair_finder.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <numeric>
#include <string>

namespace jostle::detail {
namespace {

/// Packed discs have three pairs each, so room for this many is seldom outgrown.
constexpr std::size_t kExpectedPairsPerBody = 4;

constexpr auto kPairOrder = [](Pair x, Pair y) { return kPairKey(x) < kPairKey(y); };

std::size_t inner_task_count(const Partition& partition) {
  if (!partition.pairs_with_itself()) return 0;
  return partition.tree ? partition.tree->task_count() : partition.grid.irregular_task_count();
}

/// Cuts a spine up, so that the boxes around the pieces hold few bodies of a typical size. The pieces are a
/// little wider, so that no rounding loses a body.
std::vector<DiscPath> pieces_of(const PairSieve::Spine& spine, Vec2 shift, double typical_size) {
  const int count = region_around({}, spine.radius, spine.displacement, 0).part_count(typical_size);
  const double radius = spine.radius + 2 * (coordinate_noise(spine.start) +
                                            coordinate_noise(spine.displacement) + coordinate_noise(shift));
  std::vector<DiscPath> pieces;
  for (int piece = 0; piece < count; ++piece)
    pieces.push_back({spine.start + shift + spine.displacement * piece / count, spine.displacement / count,
                      radius, spine.label});
  return pieces;
}

/// Notes which slots a chunk's pairs touch.
void note_reach(Range slots, ChunkPairs& chunk) {
  const std::uint32_t near_limit = slots.end + kChunkSize;
  std::uint32_t furthest = slots.end - 1;
  for (const Pair pair : chunk.pairs) furthest = std::max(furthest, pair.b);
  chunk.near_slots = {slots.begin, furthest + 1};
  chunk.far_slots.clear();
  if (furthest < near_limit) return;
  chunk.near_slots = slots;
  for (const Pair pair : chunk.pairs) {
    if (pair.b < near_limit) {
      chunk.near_slots.end = std::max(chunk.near_slots.end, pair.b + 1);
    } else if (chunk.far_slots.empty() || chunk.far_slots.back() / kGranule != pair.b / kGranule) {
      chunk.far_slots.push_back(pair.b);
    }
  }
}

bool any_pair_reports(std::span<const Partition> partitions, const RuleTable& rules) {
  for (const Partition& partition : partitions) {
    for (LayerBits rest = layers_of(partition.groups); rest != 0; rest &= rest - 1) {
      if ((rules.report(std::countr_zero(rest)) & layers_of(partition.partners)) != 0) return true;
    }
  }
  return false;
}

bool is_well_formed(std::span<const Pair> pairs, Range slots) {
  return std::ranges::adjacent_find(pairs, std::not_fn(kPairOrder)) == pairs.end() &&
         std::ranges::all_of(pairs,
                             [&](Pair p) { return p.a >= slots.begin && p.a < std::min(slots.end, p.b); });
}

}  // namespace

/// Stops a pile of bodies from using up the memory.
class PairBudget {
 public:
  explicit PairBudget(std::uint64_t bodies)
      : limit_(std::min<std::uint64_t>(limits::kMaxStepPairs + limits::kMaxStepPairsPerBody * bodies,
                                       kNothing / 2)) {}

  void spend(std::size_t pairs) {
    if ((spent_ += pairs) <= limit_) return;
    throw PairLimitError(
        "more than " + std::to_string(limit_) +
        " pairs of bodies are close enough to collide; spread the bodies out, or make their layers ignore "
        "each other");
  }

 private:
  std::uint64_t limit_;
  std::atomic<std::uint64_t> spent_{0};
};

/// One step's search of the partitions.
class PairFinder::Search {
 public:
  Search(std::span<const Partition> partitions, const PairSieve& sieve, const Torus& torus)
      : partitions_(partitions),
        sieve_(sieve),
        torus_(torus),
        slot_count_(partitions.empty() ? 0 : partitions.back().slots.end),
        probe_tasks_(partitions.size() > 1 || torus.wraps() ? chunk_count(slot_count_) : 0),
        budget_(slot_count_) {}

  [[nodiscard]] std::size_t slot_count() const { return slot_count_; }

  [[nodiscard]] std::size_t irregular_task_count() const {
    std::size_t tasks = probe_tasks_;
    for (const Partition& partition : partitions_) tasks += inner_task_count(partition);
    return tasks;
  }

  void find_irregular_pairs(std::size_t task, Buffer<Pair>& found) {
    found.clear();
    if (task < probe_tasks_) return probe_from(chunk_slots(task, slot_count_), found);
    task -= probe_tasks_;
    const Partition* partition = partitions_.data();
    for (; task >= inner_task_count(*partition); ++partition) task -= inner_task_count(*partition);
    search_within(*partition, task, found);
  }

  void find_regular_pairs(Range slots, Buffer<Pair>& found) {
    found.clear();
    found.reserve(kExpectedPairsPerBody * slots.size());
    for (const Partition& partition : partitions_) {
      if (partition.tree || !partition.pairs_with_itself() || partition.slots.begin >= slots.end) continue;
      const std::uint32_t first = partition.slots.begin;
      const auto receive = [&](std::span<Pair> batch) {
        if (first > 0) {
          for (Pair& pair : batch) pair = {pair.a + first, pair.b + first};
        }
        if (sieve_.is_active()) batch = sifted(batch, {});
        budget_.spend(batch.size());
        found.append(batch);
      };
      PairBuffer out(receive);
      partition.grid.find_forward_pairs({std::max(slots.begin, first) - first, slots.end - first}, out);
      out.flush();
    }
  }

  /// Merges `irregular` into the sorted `pairs`, and leaves it spoilt.
  void merge(Buffer<Pair>& irregular, Range slots, SortScratch& scratch, Buffer<Pair>& pairs) const {
    sort_into(scratch, irregular, slots);
    irregular.resize_for_overwrite(pairs.size() + scratch.pairs.size());
    Pair* end = std::merge(pairs.begin(), pairs.end(), scratch.pairs.begin(), scratch.pairs.end(),
                           irregular.begin(), kPairOrder);
    // In a small wrapping world, two images of a body can both be near another. So can two pieces of a spine.
    if (torus_.wraps() || sieve_.is_active())
      irregular.resize(static_cast<std::size_t>(std::unique(irregular.begin(), end) - irregular.begin()));
    pairs.swap(irregular);
  }

 private:
  [[nodiscard]] std::span<Pair> sifted(std::span<Pair> batch, Vec2 shift) const {
    std::size_t kept = 0;
    for (const Pair pair : batch) {
      batch[kept] = pair;
      kept += sieve_.keeps(pair.a, pair.b, shift) ? 1 : 0;
    }
    return batch.first(kept);
  }

  /// Takes pairs of slots, either way round. `shift` is as for `PairSieve::keeps`.
  void keep(std::span<Pair> batch, Vec2 shift, Buffer<Pair>& found) {
    if (sieve_.is_active()) batch = sifted(batch, shift);
    budget_.spend(batch.size());
    for (const auto [a, b] : batch) {
      if (a != b) found.push_back({std::min(a, b), std::max(a, b)});
    }
  }

  void search_within(const Partition& partition, std::size_t task, Buffer<Pair>& found) {
    if (const std::optional across = partition.tree ? std::nullopt : partition.grid.levels_of_task(task)) {
      const std::uint32_t first = partition.slots.begin + across->coarse->first_place;
      if (sieve_.has_spines_in({first, first + across->coarse->size()})) {
        if (across->is_first) search_from_long_bodies(partition, *across->coarse, *across->fine, found);
        return;
      }
    }
    const auto receive = [&](std::span<Pair> batch) {
      for (Pair& pair : batch) pair = {partition.slot_at(pair.a), partition.slot_at(pair.b)};
      keep(batch, {}, found);
    };
    PairBuffer out(receive);
    partition.index().find_pairs(task, out);
    out.flush();
  }

  /// Pairs two levels of a grid, of which the coarser has long bodies.
  void search_from_long_bodies(const Partition& partition, const CellTable& coarse, const CellTable& fine,
                               Buffer<Pair>& found) {
    const auto receive = [&](std::span<Pair> batch) {
      for (Pair& pair : batch) pair.b += partition.slots.begin;
      keep(batch, {}, found);
    };
    PairBuffer out(receive);
    for (std::uint32_t i = 0; i < coarse.size(); ++i) {
      const std::uint32_t slot = partition.slots.begin + coarse.first_place + i;
      if (const PairSieve::Spine* spine = sieve_.spine_of(slot)) {
        pair_paths(pieces_of(*spine, {}, 1 / fine.layout.inverse_cell), fine, out);
      } else {
        pair_disc({{coarse.x[i], coarse.y[i]}, coarse.radius[i], slot}, fine, kTouchingDiscs, out);
      }
    }
    out.flush();
  }

  /// Of two partitions, the smaller searches the larger. A partition searches its own images.
  void probe_from(Range slots, Buffer<Pair>& found) {
    for (const Partition& from : partitions_) {
      if (common_part(from.slots, slots).size() == 0) continue;
      for (const Partition& to : partitions_) {
        if ((from.partners & to.groups) == 0) continue;
        const auto probe_image = [&](Vec2 shift) { probe(from, slots, to, shift, found); };
        if (&from == &to) {
          torus_.for_each_forward_neighbor(probe_image);
        } else if (std::pair(from.slots.size(), from.slots.begin) <
                   std::pair(to.slots.size(), to.slots.begin)) {
          probe_image({});
          torus_.for_each_neighbor(probe_image);
        }
      }
    }
  }

  void probe(const Partition& from, Range slots, const Partition& to, Vec2 shift, Buffer<Pair>& found) {
    const auto receive = [&](std::span<Pair> batch) {
      for (Pair& pair : batch) pair.b = to.slot_at(pair.b);
      keep(batch, shift, found);
    };
    PairBuffer out(receive);
    Aabb reach = to.grid.levels().front().layout.bounds;
    for (const CellTable& level : to.grid.levels())
      reach = merged(reach, expanded(level.layout.bounds, 2 * level.max_radius));
    from.for_each_disc(slots, [&](std::uint32_t slot, Vec2 center, double radius) {
      if (!expanded(reach, 2 * radius).contains(center + shift)) return;
      if (const PairSieve::Spine* spine = sieve_.spine_of(slot))
        return to.index().probe_paths(pieces_of(*spine, shift, to.typical_size()), out);
      to.index().probe(center + shift, radius, slot, out);
    });
    out.flush();
  }

  /// Sorts by counting on `a`, which leaves each body only a few pairs to put in order.
  static void sort_into(SortScratch& sorted, std::span<const Pair> pairs, Range slots) {
    Buffer<std::uint32_t>& ends = sorted.ends;
    ends.assign(slots.size() + 1, 0);
    for (const Pair pair : pairs) ++ends[pair.a - slots.begin + 1];
    std::partial_sum(ends.begin(), ends.end(), ends.begin());
    sorted.pairs.resize_for_overwrite(pairs.size());
    for (const Pair pair : pairs) sorted.pairs[ends[pair.a - slots.begin]++] = pair;
    for (std::uint32_t i = 0, begin = 0; i < slots.size(); begin = ends[i++]) {
      if (ends[i] - begin > 1)
        std::sort(sorted.pairs.data() + begin, sorted.pairs.data() + ends[i], kPairOrder);
    }
  }

  std::span<const Partition> partitions_;
  const PairSieve& sieve_;
  const Torus& torus_;
  std::size_t slot_count_;
  std::size_t probe_tasks_;
  PairBudget budget_;
};

CandidatePairs& PairFinder::find(const BodyIndex& index, const PairSieve& sieve, const RuleTable& rules,
                                 const StepContext& context) {
  Search search(index.partitions(), sieve, context.torus);
  const std::size_t tasks = search.irregular_task_count();
  if (irregular_by_task_.size() < tasks) irregular_by_task_.resize(tasks);
  parallel_for(*context.executor, tasks,
               [&](std::size_t task) { search.find_irregular_pairs(task, irregular_by_task_[task]); });

  irregular_by_chunk_.resize(chunk_count(search.slot_count()));
  for (Buffer<Pair>& irregular : irregular_by_chunk_) irregular.clear();
  for (const Buffer<Pair>& found : std::span(irregular_by_task_).first(tasks)) {
    for (const Pair pair : found) irregular_by_chunk_[pair.a / kChunkSize].push_back(pair);
  }

  pairs_.chunks.resize(irregular_by_chunk_.size());
  scratch_.resize(context.worker_count);
  for_each_chunk(context, search.slot_count(), [&](const Chunk& chunk) {
    ChunkPairs& own = pairs_.chunks[chunk.index];
    Buffer<Pair>& irregular = irregular_by_chunk_[chunk.index];
    search.find_regular_pairs(chunk.slots, own.pairs);
    if (!irregular.empty()) search.merge(irregular, chunk.slots, scratch_[chunk.worker], own.pairs);
    JOSTLE_ASSERT(is_well_formed(own.pairs, chunk.slots));
    note_reach(chunk.slots, own);
  });

  pairs_.any_reports = any_pair_reports(index.partitions(), rules);
  return pairs_;
}

}  // namespace jostle::detail
