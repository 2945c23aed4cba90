#include <jostle/spatial/sphere.hpp>

#include "core/parallel.hpp"
#include "spatial/pair_limit.hpp"
#include "spatial/sphere_point.hpp"

#include <algorithm>
#include <atomic>
#include <utility>

// The nearest places by the chord are the nearest on the surface too, so a k-d tree in space finds them.

namespace jostle {
namespace {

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

class SphereTree {
 public:
  /// There must be at least one point.
  explicit SphereTree(std::span<const SpherePoint> points) : nodes_(1) {
    for (std::uint32_t row = 0; row < points.size(); ++row) items_.push_back({points[row], row});
    build(0, {0, static_cast<std::uint32_t>(points.size())});
  }

  void search(const SpherePoint& query, NearestSoFar& best, std::size_t at = 0) const {
    const Node& node = nodes_[at];
    if (node.children == 0) {
      for (const Item& item : std::span(items_).subspan(node.items.begin, node.items.size()))
        best.offer({detail::squared_chord(query, item.point), item.row});
      return;
    }
    std::pair first(best_rank_in(nodes_[node.children], query), node.children);
    std::pair second(best_rank_in(nodes_[node.children + 1], query), node.children + 1);
    if (second < first) std::swap(first, second);
    if (best.would_take(first.first)) search(query, best, first.second);
    if (best.would_take(second.first)) search(query, best, second.second);
  }

 private:
  static constexpr std::uint32_t kLeafSize = 12;

  struct Item {
    SpherePoint point{};
    std::uint32_t row = 0;
  };

  struct Node {
    SpherePoint low{};
    SpherePoint high{};
    std::uint32_t least_row = 0;  // With it, a search need not visit all of a pile on one spot.
    detail::Range items;
    std::size_t children = 0;  // The first of two, or 0 for a leaf.
  };

  static ChordRank best_rank_in(const Node& node, const SpherePoint& query) {
    SpherePoint nearest{};
    for (std::size_t k = 0; k < 3; ++k) nearest[k] = std::clamp(query[k], node.low[k], node.high[k]);
    return {detail::squared_chord(query, nearest), node.least_row};
  }

  void build(std::size_t at, detail::Range range) {
    const std::span<Item> items = std::span(items_).subspan(range.begin, range.size());
    Node node{items[0].point, items[0].point, items[0].row, range};
    for (const Item& item : items) {
      node.least_row = std::min(node.least_row, item.row);
      for (std::size_t k = 0; k < 3; ++k) {
        node.low[k] = std::min(node.low[k], item.point[k]);
        node.high[k] = std::max(node.high[k], item.point[k]);
      }
    }
    if (range.size() > kLeafSize) node.children = nodes_.size();
    nodes_[at] = node;
    if (node.children == 0) return;
    const auto extent = [&](std::size_t k) { return node.high[k] - node.low[k]; };
    std::size_t axis = extent(1) > extent(0) ? 1 : 0;
    if (extent(2) > extent(axis)) axis = 2;
    const std::uint32_t half = range.size() / 2;
    std::nth_element(items.begin(), items.begin() + half, items.end(), [axis](const Item& a, const Item& b) {
      return ChordRank(a.point[axis], a.row) < ChordRank(b.point[axis], b.row);
    });
    nodes_.resize(nodes_.size() + 2);
    build(node.children, {range.begin, range.begin + half});
    build(node.children + 1, {range.begin + half, range.end});
  }

  std::vector<Item> items_;
  std::vector<Node> nodes_;
};

}  // namespace

std::vector<SphereNeighbor> nearest_on_sphere(std::span<const Vec2> queries, std::span<const Vec2> places,
                                              std::size_t count, Executor& executor, double max_distance) {
  constexpr std::size_t kQueriesPerTask = 1024;
  if (!(max_distance >= 0)) detail::reject("max_distance", detail::to_text(max_distance), "be 0 or more");
  const std::vector<SpherePoint> from = detail::sphere_points("queries", queries);
  const std::vector<SpherePoint> to = detail::sphere_points("places", places);
  if (count == 0 || to.empty()) return {};
  const SphereTree tree(to);
  std::vector<std::vector<SphereNeighbor>> parts(detail::block_count(from.size(), kQueriesPerTask));
  std::atomic<std::size_t> total{0};
  detail::parallel_blocks(executor, from.size(), kQueriesPerTask, [&](std::size_t part, detail::Range range) {
    NearestSoFar best{count, detail::squared_chord_of_arc(max_distance)};
    for (std::uint32_t query = range.begin; query < range.end; ++query) {
      best.ranks.clear();
      tree.search(from[query], best);
      detail::check_pair_count(total += best.ranks.size());
      std::sort_heap(best.ranks.begin(), best.ranks.end());
      for (const ChordRank& rank : best.ranks) {
        const double arc = detail::arc_between(from[query], to[rank.second]);
        parts[part].push_back({query, rank.second, std::min(arc, max_distance)});
      }
    }
  });
  std::vector<SphereNeighbor> found;
  found.reserve(total);
  for (const auto& part : parts) found.insert(found.end(), part.begin(), part.end());
  return found;
}

}  // namespace jostle
