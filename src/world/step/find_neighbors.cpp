#include "core/check.hpp"
#include "world/step/discs.hpp"
#include "world/step/phases.hpp"
#include "world/step/waves.hpp"

#include <algorithm>
#include <atomic>
#include <numeric>

// The grid gives most of a chunk's pairs already sorted. The others (across sizes, crowds or the edges of a
// wrapping world, and all of the quadtree's) are irregular, and are sorted in. The result is the same list.

namespace jostle::detail {
namespace {

/// Stops a pile of bodies from using up the memory.
class PairBudget {
 public:
  explicit PairBudget(std::size_t bodies)
      : limit_(std::min<std::size_t>(limits::kMaxStepPairs + limits::kMaxStepPairsPerBody * bodies,
                                     kNothing / 2)) {}

  void spend(std::size_t pairs) {
    if ((spent_ += pairs) <= limit_) return;
    throw Error(
        "more than " + std::to_string(limit_) +
        " pairs of bodies are close enough to collide; spread the bodies out, or make their layers ignore "
        "each other");
  }

 private:
  std::size_t limit_;
  std::atomic<std::size_t> spent_{0};
};

class NeighborSearch {
 public:
  explicit NeighborSearch(WorldState& world)
      : world_(world), step_(world.step), budget_(step_.starts.size()) {}

  void run() {
    find_irregular_pairs();
    for_each_chunk(world_, [&](Chunk& chunk, Worker& worker) {
      find_forward_pairs(chunk);
      if (!chunk.irregular_pairs.empty()) merge_irregular_pairs(chunk, worker);
      note_reach(chunk);
    });
  }

 private:
  static bool meets_itself(const Crowd& crowd) { return (crowd.groups & crowd.partners) != 0; }

  static std::size_t inner_task_count(const Crowd& crowd) {
    if (!meets_itself(crowd)) return 0;
    return crowd.tree ? crowd.tree->task_count() : crowd.grid.irregular_task_count();
  }

  void find_irregular_pairs() {
    const std::span crowds = world_.index.crowds();
    const std::size_t probe_tasks = crowds.size() > 1 || world_.torus.wraps() ? step_.chunk_count : 0;
    std::size_t tasks = probe_tasks;
    for (const Crowd& crowd : crowds) tasks += inner_task_count(crowd);
    if (step_.irregular_pairs.size() < tasks) step_.irregular_pairs.resize(tasks);
    parallel_for(*world_.executor, tasks, [&](std::size_t task) {
      Buffer<Pair>& found = step_.irregular_pairs[task];
      found.clear();
      if (task < probe_tasks) return probe_from(step_.all_chunks[task].slots, found);
      task -= probe_tasks;
      const Crowd* crowd = crowds.data();
      for (; task >= inner_task_count(*crowd); ++crowd) task -= inner_task_count(*crowd);
      search_within(*crowd, task, found);
    });

    for (Chunk& chunk : step_.chunks()) chunk.irregular_pairs.clear();
    for (std::size_t task = 0; task < tasks; ++task) {
      for (const Pair pair : step_.irregular_pairs[task])
        step_.all_chunks[pair.a / kChunkSize].irregular_pairs.push_back(pair);
    }
  }

  static void keep(std::uint32_t a, std::uint32_t b, Buffer<Pair>& found) {
    if (a != b) found.push_back({std::min(a, b), std::max(a, b)});
  }

  void search_within(const Crowd& crowd, std::size_t task, Buffer<Pair>& found) {
    const auto receive = [&](std::span<Pair> batch) {
      budget_.spend(batch.size());
      for (const Pair pair : batch) keep(crowd.slot_at(pair.a), crowd.slot_at(pair.b), found);
    };
    PairBuffer out(receive);
    crowd.index().find_pairs(task, out);
    out.flush();
  }

  /// Of two crowds, the smaller searches the larger.
  void probe_from(Range slots, Buffer<Pair>& found) {
    for (const Crowd& from : world_.index.crowds()) {
      if (from.slots.end <= slots.begin || from.slots.begin >= slots.end) continue;
      for (const Crowd& to : world_.index.crowds()) {
        if ((from.partners & to.groups) == 0) continue;
        const auto probe_image = [&](Vec2 shift) { probe(from, slots, to, shift, found); };
        if (&from == &to) {
          world_.torus.for_each_forward_neighbor(probe_image);
        } else if (std::pair(from.slots.size(), from.slots.begin) <
                   std::pair(to.slots.size(), to.slots.begin)) {
          probe_image({});
          world_.torus.for_each_neighbor(probe_image);
        }
      }
    }
  }

  void probe(const Crowd& from, Range slots, const Crowd& to, Vec2 shift, Buffer<Pair>& found) {
    const auto receive = [&](std::span<Pair> batch) {
      budget_.spend(batch.size());
      for (const Pair pair : batch) keep(pair.a, to.slot_at(pair.b), found);
    };
    PairBuffer out(receive);
    Aabb reach = to.grid.levels().front().layout.bounds;
    for (const CellTable& level : to.grid.levels())
      reach = merged(reach, expanded(level.layout.bounds, 2 * level.max_radius));
    for_each_disc(from, slots, [&](std::uint32_t slot, Vec2 center, double radius) {
      if (expanded(reach, 2 * radius).contains(center + shift))
        to.index().probe(center + shift, radius, slot, out);
    });
    out.flush();
  }

  void find_forward_pairs(Chunk& chunk) {
    chunk.pairs.clear();
    chunk.pairs.reserve(4 * std::size_t{chunk.slots.size()});  // Packed discs have three each.
    for (const Crowd& crowd : world_.index.crowds()) {
      if (crowd.tree || !meets_itself(crowd) || crowd.slots.begin >= chunk.slots.end) continue;
      const std::uint32_t first = crowd.slots.begin;
      const auto receive = [&](std::span<Pair> batch) {
        budget_.spend(batch.size());
        if (first > 0) {
          for (Pair& pair : batch) pair = {pair.a + first, pair.b + first};
        }
        chunk.pairs.append(batch);
      };
      PairBuffer out(receive);
      crowd.grid.find_forward_pairs({std::max(chunk.slots.begin, first) - first, chunk.slots.end - first},
                                    out);
      out.flush();
    }
  }

  static bool precedes(Pair x, Pair y) {
    return (std::uint64_t{x.a} << 32U | x.b) < (std::uint64_t{y.a} << 32U | y.b);
  }

  /// Sorts by counting on `a`, which leaves each body a few pairs to put in order.
  static void sort_irregular_pairs(const Chunk& chunk, Worker& worker) {
    Buffer<std::uint32_t>& ends = worker.numbers;
    ends.assign(chunk.slots.size() + 1, 0);
    for (const Pair pair : chunk.irregular_pairs) ++ends[pair.a - chunk.slots.begin + 1];
    std::partial_sum(ends.begin(), ends.end(), ends.begin());
    worker.pairs.resize(chunk.irregular_pairs.size());
    for (const Pair pair : chunk.irregular_pairs) worker.pairs[ends[pair.a - chunk.slots.begin]++] = pair;
    for (std::uint32_t i = 0, begin = 0; i < chunk.slots.size(); begin = ends[i++]) {
      if (ends[i] - begin > 1)
        std::sort(worker.pairs.data() + begin, worker.pairs.data() + ends[i], precedes);
    }
  }

  void merge_irregular_pairs(Chunk& chunk, Worker& worker) const {
    sort_irregular_pairs(chunk, worker);
    Buffer<Pair>& all = chunk.irregular_pairs;
    all.resize(chunk.pairs.size() + worker.pairs.size());
    Pair* end = std::merge(chunk.pairs.begin(), chunk.pairs.end(), worker.pairs.begin(), worker.pairs.end(),
                           all.begin(), [](Pair x, Pair y) { return precedes(x, y); });
    // In a small wrapping world, two images of a body can both be near another.
    if (world_.torus.wraps())
      all.resize(static_cast<std::size_t>(std::unique(all.begin(), end) - all.begin()));
    chunk.pairs.swap(all);
  }

  WorldState& world_;
  StepData& step_;
  PairBudget budget_;
};

/// The crowds now speak of an order that will not come, so the overlay must hold every body.
void abandon_step(WorldState& world) {
  world.index.set_crowd_count(0);
  for (const Traits& body : world.bodies.moving.traits) {
    if (!body.is(flag::kRemoved)) world.index.overlay(body.handle);
  }
}

}  // namespace

void find_neighbors(WorldState& world) {
  StepData& step = world.step;
  try {
    NeighborSearch(world).run();
  } catch (...) {
    abandon_step(world);
    throw;
  }
  step.entry_count = 0;
  for (Chunk& chunk : step.chunks()) {
    chunk.first_entry = step.entry_count;
    step.entry_count += static_cast<std::uint32_t>(chunk.pairs.size());
    chunk.notes.clear();
  }
  world.stats = {.candidates = step.entry_count};
  world.index.clear_overlay();
  adopt_sorted_order(world);
}

}  // namespace jostle::detail
