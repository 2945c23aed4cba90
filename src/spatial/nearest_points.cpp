#include <jostle/spatial/nearest_points.hpp>

#include "core/buffer.hpp"
#include "core/check.hpp"
#include "core/parallel.hpp"
#include "spatial/nearest_kernels.hpp"
#include "spatial/pair_limit.hpp"

#include <atomic>
#include <cmath>
#include <numeric>

namespace jostle {
namespace {

using detail::NearestTree;

using detail::Neighbor;
using TakeNeighbors = FunctionRef<void(std::uint32_t, std::span<const Neighbor>)>;

/// The nearest points found so far, in order.
class Shortlist {
 public:
  Shortlist(std::size_t count, double most_squared) : count_(count), most_squared_(most_squared) {}

  /// `own` is the label to leave out.
  std::span<const Neighbor> find(const NearestTree& tree, Vec2 from, std::uint32_t own) {
    last_ = {most_squared_, Neighbor::kNone};
    entries_.clear();
    tree.search(
        from,
        [&](const NearestTree::Summary& node, double squared) {
          return Neighbor{squared, node.least_label} < last_;
        },
        [&](std::span<const NearestTree::Item> items) {
          for (const NearestTree::Item& item : items) {
            const double squared = length_squared(item.point - from);
            if (squared <= last_.squared_distance && item.label != own) offer({squared, item.label});
          }
        });
    return entries_;
  }

 private:
  void offer(Neighbor entry) {
    if (!(entry < last_)) return;
    if (entries_.size() < count_) entries_.push_back(entry);
    Neighbor* place = &entries_.back();
    for (; place > entries_.data() && entry < place[-1]; --place) *place = place[-1];
    *place = entry;
    if (entries_.size() == count_) last_ = entries_.back();
  }

  std::size_t count_;
  double most_squared_;
  detail::Buffer<Neighbor> entries_;
  Neighbor last_{};  // Only what comes before this is of use.
};

/// The points of one tree ask for their neighbours in another, or in the same. They ask in the order of their
/// own tree, so that each finds in the cache what the last has read.
struct Search {
  const NearestTree& askers;
  const NearestTree& tree;
  std::size_t count;
  double max_distance;

  void ask_from(detail::Range leaves, TakeNeighbors take) const {
    // Its root decides whether a point is within the distance, so the square errs wide.
    constexpr double kRounding = 1 + 1e-15;
    const double most_squared = max_distance * max_distance * kRounding;
    const bool is_own = &askers == &tree;
    Shortlist shortlist(count, most_squared);
    for (std::size_t leaf = leaves.begin; leaf < leaves.end; ++leaf) {
      if (is_own && count <= detail::kMostNeighborsInLanes) {
        detail::find_neighbors_of_leaf(tree, leaf, count, most_squared, take);
        continue;
      }
      for (const NearestTree::Item& from : askers.items_of_leaf(leaf))
        take(from.label, shortlist.find(tree, from.point, is_own ? from.label : Neighbor::kNone));
    }
  }

  /// Writes the neighbours that are within the distance to `out`, and returns how many they are.
  std::size_t write(std::uint32_t asker, std::span<const Neighbor> neighbors, NearPoint* out) const {
    NearPoint* end = out;
    for (const auto& [squared, label] : neighbors) {
      if (std::sqrt(squared) <= max_distance) *end++ = {asker, label, std::sqrt(squared)};
    }
    // Different squares may have one root.
    const auto key = [](const NearPoint& one) { return std::pair(one.distance, one.b); };
    if (!std::ranges::is_sorted(out, end, {}, key)) std::ranges::sort(out, end, {}, key);
    return static_cast<std::size_t>(end - out);
  }
};

constexpr std::size_t kLeavesPerTask = 256;

std::vector<NearPoint> room_for(std::size_t count) {
  std::vector<NearPoint> all;
  all.reserve(count);
  detail::prefer_huge_pages(all.data(), all.capacity() * sizeof(NearPoint));
  all.resize(count);
  return all;
}

NearestTree tree_of(const char* name, std::span<const Vec2> points, Executor& executor) {
  detail::check_count("the number of points", points.size(), limits::kMaxItems);
  for (std::size_t i = 0; i < points.size(); ++i) detail::check_vector({name, i}, points[i]);
  std::vector<NearestTree::Item> items(points.size());
  for (std::uint32_t i = 0; i < items.size(); ++i) items[i] = {points[i], i};
  return {std::move(items), &executor};
}

/// Puts the lists of all the points in order of `a`.
std::vector<NearPoint> in_order(std::span<const std::vector<NearPoint>> parts, std::size_t point_count) {
  std::vector<std::uint32_t> starts(point_count + 1);
  for (const std::vector<NearPoint>& part : parts) {
    for (const NearPoint& one : part) ++starts[one.a + 1];
  }
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<NearPoint> all = room_for(starts.back());
  for (const std::vector<NearPoint>& part : parts) {
    for (const NearPoint& one : part) all[starts[one.a]++] = one;
  }
  return all;
}

/// With no limit on the distance, each list is full, so its place is known beforehand.
std::vector<NearPoint> find_full_lists(const Search& search, Executor& executor) {
  detail::check_pair_count(std::uint64_t{search.count} * search.askers.items().size());
  std::vector<NearPoint> all = room_for(search.count * search.askers.items().size());
  detail::parallel_blocks(
      executor, search.askers.leaf_count(), kLeavesPerTask, [&](std::size_t, detail::Range leaves) {
        search.ask_from(leaves, [&](std::uint32_t asker, std::span<const Neighbor> neighbors) {
          JOSTLE_ASSERT(neighbors.size() == search.count);
          search.write(asker, neighbors, &all[asker * search.count]);
        });
      });
  return all;
}

std::vector<NearPoint> find_lists_within_distance(const Search& search, Executor& executor) {
  std::vector<std::vector<NearPoint>> parts(detail::block_count(search.askers.leaf_count(), kLeavesPerTask));
  std::atomic<std::size_t> total = 0;
  detail::parallel_blocks(
      executor, search.askers.leaf_count(), kLeavesPerTask, [&](std::size_t block, detail::Range leaves) {
        std::vector<NearPoint>& part = parts[block];
        search.ask_from(leaves, [&](std::uint32_t asker, std::span<const Neighbor> neighbors) {
          const std::size_t first = part.size();
          part.resize(first + neighbors.size());
          part.resize(first + search.write(asker, neighbors, part.data() + first));
          detail::check_pair_count(total.load(std::memory_order_relaxed) + part.size());
        });
        detail::check_pair_count(total += part.size());
      });
  return in_order(parts, search.askers.items().size());
}

std::vector<NearPoint> search(const NearestTree& askers, const NearestTree& tree,
                              const NearestPointOptions& options, Executor& executor) {
  if (!(options.max_distance >= 0))
    detail::reject("max_distance", detail::to_text(options.max_distance), "be 0 or more");
  if (askers.items().empty()) return {};
  const std::size_t others = tree.items().size() - (&askers == &tree ? 1 : 0);
  const Search search{askers, tree, std::min(options.count, others), options.max_distance};
  if (search.count == 0) return {};
  return std::isinf(search.max_distance) ? find_full_lists(search, executor)
                                         : find_lists_within_distance(search, executor);
}

std::shared_ptr<Executor> executor_for(const NearestPointOptions& options) {
  return options.executor ? options.executor : make_executor(options.threads);
}

}  // namespace

std::vector<NearPoint> nearest_points(std::span<const Vec2> points, const NearestPointOptions& options) {
  const std::shared_ptr executor = executor_for(options);
  const NearestTree tree = tree_of("points", points, *executor);
  return search(tree, tree, options, *executor);
}

std::vector<NearPoint> nearest_points_between(std::span<const Vec2> first, std::span<const Vec2> second,
                                              const NearestPointOptions& options) {
  const std::shared_ptr executor = executor_for(options);
  return search(tree_of("first", first, *executor), tree_of("second", second, *executor), options, *executor);
}

}  // namespace jostle
