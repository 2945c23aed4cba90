#include <jostle/spatial/sphere.hpp>

#include "core/parallel.hpp"
#include "spatial/nearest_tree.hpp"
#include "spatial/pair_limit.hpp"
#include "spatial/sphere_point.hpp"

#include <algorithm>
#include <atomic>
#include <utility>

// The nearest places by the chord are the nearest on the surface too, so a k-d tree in space finds them.

namespace jostle {
namespace {

using detail::SpaceTree;
using detail::SpherePoint;

/// A squared chord and a row. The row breaks ties.
using ChordRank = std::pair<double, std::uint32_t>;

/// The best few places so far, as a heap with the worst on top.
struct NearestSoFar {
  std::size_t room = 0;
  double farthest = 0;
  std::vector<ChordRank> ranks{};

  [[nodiscard]] bool would_take(ChordRank rank) const {
    return ranks.size() < room ? rank.first <= farthest : rank < ranks.front();
  }

  void offer(ChordRank rank) {
    if (!would_take(rank)) return;
    if (ranks.size() == room) {
      std::pop_heap(ranks.begin(), ranks.end());
      ranks.pop_back();
    }
    ranks.push_back(rank);
    std::push_heap(ranks.begin(), ranks.end());
  }
};

SpaceTree tree_of_places(std::span<const SpherePoint> points, Executor& executor) {
  std::vector<SpaceTree::Item> items(points.size());
  for (std::uint32_t row = 0; row < items.size(); ++row) items[row] = {points[row], row};
  return {std::move(items), &executor};
}

void find_nearest_places(const SpaceTree& tree, const SpherePoint& query, NearestSoFar& best) {
  tree.search(
      query,
      [&](const SpaceTree::Summary& node, double squared) {
        return best.would_take({squared, node.least_label});
      },
      [&](std::span<const SpaceTree::Item> items) {
        for (const SpaceTree::Item& item : items)
          best.offer({detail::squared_chord(query, item.point), item.label});
      });
}

}  // namespace

std::vector<NearPoint> nearest_on_sphere(std::span<const Vec2> first, std::span<const Vec2> second,
                                         const NearestPointOptions& options) {
  constexpr std::size_t kQueriesPerTask = 1024;
  const double max_distance = options.max_distance;
  const std::shared_ptr executor = options.executor ? options.executor : make_executor(options.threads);
  if (!(max_distance >= 0)) detail::reject("max_distance", detail::to_text(max_distance), "be 0 or more");
  const std::vector<SpherePoint> from = detail::sphere_points("first", first);
  const std::vector<SpherePoint> to = detail::sphere_points("second", second);
  if (options.count == 0 || to.empty()) return {};
  const SpaceTree tree = tree_of_places(to, *executor);
  std::vector<std::vector<NearPoint>> parts(detail::block_count(from.size(), kQueriesPerTask));
  std::atomic<std::size_t> total{0};
  detail::parallel_blocks(*executor, from.size(), kQueriesPerTask,
                          [&](std::size_t part, detail::Range range) {
                            NearestSoFar best{options.count, detail::squared_chord_of_arc(max_distance)};
                            for (std::uint32_t query = range.begin; query < range.end; ++query) {
                              best.ranks.clear();
                              find_nearest_places(tree, from[query], best);
                              detail::check_pair_count(total += best.ranks.size());
                              std::sort_heap(best.ranks.begin(), best.ranks.end());
                              for (const ChordRank& rank : best.ranks) {
                                const double arc = detail::arc_between(from[query], to[rank.second]);
                                parts[part].push_back({query, rank.second, std::min(arc, max_distance)});
                              }
                            }
                          });
  std::vector<NearPoint> found;
  found.reserve(total);
  for (const auto& part : parts) found.insert(found.end(), part.begin(), part.end());
  return found;
}

}  // namespace jostle
