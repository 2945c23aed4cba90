#pragma once

#include <jostle/core/executor.hpp>
#include <jostle/core/vec2.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <tuple>
#include <vector>

namespace jostle::detail {

/// A point's coordinates, so that one tree serves the plane and space.
[[nodiscard]] constexpr std::array<double, 2> coordinates_of(Vec2 point) { return {point.x, point.y}; }
[[nodiscard]] constexpr std::array<double, 3> coordinates_of(const std::array<double, 3>& point) {
  return point;
}

/// A k-d tree of labelled points, for finding the nearest. A grid finds near neighbours sooner, but must
/// cross all the empty ground to a far one, and suffers where the density varies. Each node is cut in half at
/// its median, along its longest side. Node i has the children 2i + 1 and 2i + 2.
template <class Point>
class KdTree {
 public:
  using Coordinates = decltype(coordinates_of(Point{}));
  static constexpr std::size_t kDimensions = std::tuple_size_v<Coordinates>;

  struct Item {
    Point point{};
    std::uint32_t label = 0;
    float radius = 0;  ///< All of the thing is within this of its point.
  };
  struct Bounds {
    Coordinates min{};
    Coordinates max{};
  };
  /// What a search must know of a node in order to skip it.
  struct Summary {
    Bounds box;
    std::uint32_t least_label = 0;
    float most_radius = 0;

    [[nodiscard]] double squared_distance_to(const Point& point) const {
      const Coordinates at = coordinates_of(point);
      const auto squared_gap = [&](std::size_t axis) {
        const double gap = std::max(std::max(box.min[axis] - at[axis], at[axis] - box.max[axis]), 0.0);
        return gap * gap;
      };
      double sum = squared_gap(0);
      for (std::size_t axis = 1; axis < kDimensions; ++axis) sum += squared_gap(axis);
      return sum;
    }
  };

  /// The result does not depend on the executor, which may be null.
  KdTree(std::vector<Item> items, Executor* executor);

  /// Neighbours in space are mostly neighbours here.
  [[nodiscard]] std::span<const Item> items() const { return items_; }

  /// Calls `visit(items)` for each leaf, roughly from near to far. It skips a node unless `may_hold(summary,
  /// squared distance to its box)`.
  template <class MayHold, class Visit>
  void search(Point point, const MayHold& may_hold, const Visit& visit) const {
    struct Branch {
      std::size_t node;
      double squared_distance;
    };
    std::array<Branch, kMostDepth + 1> waiting;
    waiting[0] = {0, 0};
    for (std::size_t count = items_.empty() ? 0 : 1; count > 0;) {
      Branch at = waiting[--count];
      while (may_hold(nodes_[at.node], at.squared_distance)) {
        if (at.node >= first_leaf_) {
          visit(items_of_leaf(at.node - first_leaf_));
          break;
        }
        const std::size_t left = 2 * at.node + 1;
        const double to_left = nodes_[left].squared_distance_to(point);
        const double to_right = nodes_[left + 1].squared_distance_to(point);
        const std::size_t goes_right = to_right < to_left ? 1 : 0;
        waiting[count++] = {left + 1 - goes_right, std::max(to_left, to_right)};
        at = {left + goes_right, std::min(to_left, to_right)};
      }
    }
  }

  // These are for searches that walk the tree themselves.

  static constexpr std::size_t kMostDepth = 32;
  static constexpr std::size_t kMostInLeaf = 24;
  [[nodiscard]] std::span<const Summary> nodes() const { return nodes_; }
  /// The node of leaf 0. The leaves are the last nodes.
  [[nodiscard]] std::size_t first_leaf() const { return first_leaf_; }
  [[nodiscard]] std::size_t leaf_count() const { return nodes_.size() - first_leaf_; }
  [[nodiscard]] std::span<const Item> items_of_leaf(std::size_t leaf) const {
    return {items_.data() + start_of_leaf(leaf), items_.data() + start_of_leaf(leaf + 1)};
  }

 private:
  /// Where the items of a leaf begin. The leaves share them out evenly.
  [[nodiscard]] std::size_t start_of_leaf(std::size_t leaf) const {
    return static_cast<std::size_t>(std::uint64_t{leaf} * items_.size() >> depth_);
  }
  /// Arranges the items below a node, as far as the level `end_level`. `cell` holds them.
  void split(std::size_t node, unsigned level, unsigned end_level, const Bounds& cell);
  void summarize();

  std::vector<Item> items_;
  unsigned depth_ = 0;
  std::size_t first_leaf_ = 0;
  std::vector<Summary> nodes_;
};

using NearestTree = KdTree<Vec2>;
using SpaceTree = KdTree<std::array<double, 3>>;
extern template class KdTree<Vec2>;
extern template class KdTree<std::array<double, 3>>;

}  // namespace jostle::detail
