#include <jostle/spatial/nearest_points.hpp>

#include "core/buffer.hpp"
#include "core/check.hpp"
#include "core/parallel.hpp"
#include "spatial/nearest_tree.hpp"
#include "spatial/pair_limit.hpp"

#include <atomic>
#include <cmath>
#include <numeric>

namespace jostle {
namespace {

using detail::NearestTree;

constexpr std::uint32_t kNoPoint = ~std::uint32_t{0};

/// The nearest points found so far, in order.
class Shortlist {
 public:
  Shortlist(std::size_t count, double max_distance) : count_(count), max_distance_(max_distance) {}

  /// Appends the neighbours of a point to `out`. `own` is the label to leave out.
  void find(const NearestTree& tree, const NearestTree::Item& from, std::uint32_t own,
            std::vector<NearPoint>& out) {
    // Its root decides whether a point is within the distance, so the square errs wide.
    constexpr double kRounding = 1 + 1e-15;
    last_ = {max_distance_ * max_distance_ * kRounding, kNoPoint};
    entries_.clear();
    tree.search(
        from.point,
        [&](const NearestTree::Summary& node, double squared) {
          return Entry{squared, node.least_label} < last_;
        },
        [&](std::span<const NearestTree::Item> items) {
          for (const NearestTree::Item& item : items) {
            const double squared = length_squared(item.point - from.point);
            if (squared <= last_.squared && item.label != own) offer({squared, item.label});
          }
        });
    const std::size_t first = out.size();
    for (const auto& [squared, label] : entries_) {
      if (std::sqrt(squared) <= max_distance_) out.push_back({from.label, label, std::sqrt(squared)});
    }
    // Different squares may have one root.
    const auto key = [](const NearPoint& one) { return std::pair(one.distance, one.b); };
    const std::span found = std::span(out).subspan(first);
    if (!std::ranges::is_sorted(found, {}, key)) std::ranges::sort(found, {}, key);
  }

 private:
  struct Entry {
    double squared;
    std::uint32_t label;

    friend bool operator<(const Entry& a, const Entry& b) {
      return a.squared < b.squared || (a.squared == b.squared && a.label < b.label);
    }
  };

  void offer(Entry entry) {
    if (!(entry < last_)) return;
    if (entries_.size() < count_) entries_.push_back(entry);
    Entry* place = &entries_.back();
    for (; place > entries_.data() && entry < place[-1]; --place) *place = place[-1];
    *place = entry;
    if (entries_.size() == count_) last_ = entries_.back();
  }

  std::size_t count_;
  double max_distance_;
  detail::Buffer<Entry> entries_;
  Entry last_{};  // Only what comes before this is of use.
};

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
  std::vector<NearPoint> all;
  all.reserve(starts.back());
  detail::prefer_huge_pages(all.data(), all.capacity() * sizeof(NearPoint));
  all.resize(starts.back());
  for (const std::vector<NearPoint>& part : parts) {
    for (const NearPoint& one : part) all[starts[one.a]++] = one;
  }
  return all;
}

/// The points ask in the order of their own tree, so that each finds in the cache what the last has read.
std::vector<NearPoint> search(const NearestTree& askers, const NearestTree& tree,
                              const NearestPointOptions& options, Executor& executor) {
  constexpr std::size_t kPointsPerTask = 4096;
  if (!(options.max_distance >= 0))
    detail::reject("max_distance", detail::to_text(options.max_distance), "be 0 or more");
  const std::size_t count = std::min(options.count, tree.items().size());
  const std::span points = askers.items();
  if (count == 0 || points.empty()) return {};
  if (std::isinf(options.max_distance)) detail::check_pair_count(std::uint64_t{count} * points.size());
  std::vector<std::vector<NearPoint>> parts(detail::block_count(points.size(), kPointsPerTask));
  std::atomic<std::size_t> total = 0;
  detail::parallel_blocks(
      executor, points.size(), kPointsPerTask, [&](std::size_t block, detail::Range range) {
        Shortlist shortlist(count, options.max_distance);
        if (std::isinf(options.max_distance)) parts[block].reserve(count * range.size());
        for (const NearestTree::Item& from : points.subspan(range.begin, range.size())) {
          shortlist.find(tree, from, &askers == &tree ? from.label : kNoPoint, parts[block]);
          detail::check_pair_count(total.load(std::memory_order_relaxed) + parts[block].size());
        }
        detail::check_pair_count(total += parts[block].size());
      });
  return in_order(parts, points.size());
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
