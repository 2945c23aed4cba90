#include "spatial/nearest_tree.hpp"

#include "core/assert.hpp"
#include "core/parallel.hpp"

namespace jostle::detail {
namespace {

/// The nodes of this level are shared out among the threads.
constexpr unsigned kSharedLevel = 4;

template <class Bounds>
Bounds bounds_around(Bounds a, const Bounds& b) {
  for (std::size_t axis = 0; axis < a.min.size(); ++axis) {
    a.min[axis] = std::min(a.min[axis], b.min[axis]);
    a.max[axis] = std::max(a.max[axis], b.max[axis]);
  }
  return a;
}

template <class Bounds, class Item>
Bounds bounds_of(std::span<const Item> items) {
  Bounds box{coordinates_of(items[0].point), coordinates_of(items[0].point)};
  for (const Item& item : items)
    box = bounds_around(box, {coordinates_of(item.point), coordinates_of(item.point)});
  return box;
}

template <class Bounds>
std::size_t longest_axis(const Bounds& box) {
  std::size_t longest = 0;
  for (std::size_t axis = 1; axis < box.min.size(); ++axis) {
    if (box.max[axis] - box.min[axis] > box.max[longest] - box.min[longest]) longest = axis;
  }
  return longest;
}

/// Does what `std::nth_element` does. Half of that one's comparisons would be mispredicted, and this has no
/// branch for them. Equal coordinates go by label, which keeps the least labels together among points that
/// coincide.
template <std::size_t Axis, class Item>
void select(Item* begin, Item* middle, Item* end) {
  constexpr std::ptrdiff_t kFew = 8;
  constexpr int kMostRounds = 40;
  const auto is_before = [](const Item& a, const Item& b) {
    const double first = coordinates_of(a.point)[Axis];
    const double second = coordinates_of(b.point)[Axis];
    return static_cast<int>(first < second) |
           (static_cast<int>(first == second) & static_cast<int>(a.label < b.label));
  };
  for (int round = 0; end - begin > kFew && round < kMostRounds; ++round) {
    const std::ptrdiff_t quarter = (end - begin) / 4;
    std::array trio{begin + quarter, begin + 2 * quarter, begin + 3 * quarter};
    std::ranges::sort(trio, [&](const Item* a, const Item* b) { return is_before(*a, *b) != 0; });
    std::swap(*trio[1], end[-1]);
    const Item pivot = end[-1];
    Item* border = begin;
    for (Item* at = begin; at < end - 1; ++at) {
      const int goes_first = is_before(*at, pivot);
      std::swap(*at, *border);
      border += goes_first;
    }
    std::swap(*border, end[-1]);
    if (border == middle) return;
    (border < middle ? begin : end) = border < middle ? border + 1 : border;
  }
  std::nth_element(begin, middle, end, is_before);
}

/// Makes the axis a constant, which keeps it out of the inner loop.
template <std::size_t LastAxis, class Item>
void select_along(std::size_t axis, Item* begin, Item* middle, Item* end) {
  if constexpr (LastAxis > 0) {
    if (axis < LastAxis) return select_along<LastAxis - 1>(axis, begin, middle, end);
  }
  select<LastAxis>(begin, middle, end);
}

}  // namespace

template <class Point>
KdTree<Point>::KdTree(std::vector<Item> items, Executor* executor) : items_(std::move(items)) {
  if (items_.empty()) return;
  while ((items_.size() - 1) >> depth_ >= kMostInLeaf) ++depth_;
  JOSTLE_ASSERT(depth_ < kMostDepth);
  first_leaf_ = (std::size_t{1} << depth_) - 1;
  nodes_.resize(2 * first_leaf_ + 1);
  const bool is_shared = executor != nullptr && depth_ > 2 * kSharedLevel;
  split(0, 0, is_shared ? kSharedLevel : depth_, bounds_of<Bounds, Item>(items_));
  if (is_shared) {
    const std::size_t count = std::size_t{1} << kSharedLevel;
    parallel_for(*executor, count, [&](std::size_t i) {
      split(count - 1 + i, kSharedLevel, depth_, nodes_[count - 1 + i].box);
    });
  }
  summarize();
}

template <class Point>
void KdTree<Point>::split(std::size_t node, unsigned level, unsigned end_level, const Bounds& cell) {
  // A cell may be far larger than what it holds. It is measured again at every so many levels.
  constexpr unsigned kLevelsPerMeasuring = 3;
  nodes_[node].box = cell;
  if (level == end_level) return;
  const std::size_t leaves = std::size_t{1} << (depth_ - level);
  const std::size_t first = (node + 1 - (std::size_t{1} << level)) * leaves;
  Item* const begin = items_.data() + start_of_leaf(first);
  Item* const middle = items_.data() + start_of_leaf(first + leaves / 2);
  Item* const end = items_.data() + start_of_leaf(first + leaves);
  Bounds low =
      level % kLevelsPerMeasuring == kLevelsPerMeasuring - 1 ? bounds_of<Bounds, Item>({begin, end}) : cell;
  Bounds high = low;
  const std::size_t axis = longest_axis(low);
  select_along<kDimensions - 1>(axis, begin, middle, end);
  low.max[axis] = high.min[axis] = coordinates_of(middle->point)[axis];
  split(2 * node + 1, level + 1, end_level, low);
  split(2 * node + 2, level + 1, end_level, high);
}

template <class Point>
void KdTree<Point>::summarize() {
  for (std::size_t node = nodes_.size(); node-- > first_leaf_;) {
    const std::span items = items_of_leaf(node - first_leaf_);
    nodes_[node] = {bounds_of<Bounds>(items), std::ranges::min(items, {}, &Item::label).label,
                    std::ranges::max(items, {}, &Item::radius).radius};
  }
  for (std::size_t node = first_leaf_; node-- > 0;) {
    const Summary& left = nodes_[2 * node + 1];
    const Summary& right = nodes_[2 * node + 2];
    nodes_[node] = {bounds_around(left.box, right.box), std::min(left.least_label, right.least_label),
                    std::max(left.most_radius, right.most_radius)};
  }
}

template class KdTree<Vec2>;
template class KdTree<std::array<double, 3>>;

}  // namespace jostle::detail
