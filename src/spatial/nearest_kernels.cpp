#include "spatial/nearest_kernels.hpp"

#include "core/assert.hpp"

#include <cmath>
#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "spatial/nearest_kernels.cpp"
#include <hwy/foreach_target.h>  // Must come before highway.h.

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace jostle::detail::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// The search of a few points at once. Labels are held as doubles, so that they compare as distances do.
class LaneSearch {
 public:
  static constexpr std::size_t kMostLanes = 8;
  using Tag = hn::CappedTag<double, kMostLanes>;

  /// The lanes after the last of `points` repeat it.
  // NOLINTNEXTLINE(*-member-init): only the lists in use are written
  HWY_INLINE LaneSearch(std::span<const NearestTree::Item> points, std::size_t count, double most_squared)
      : count_(count) {
    for (std::size_t lane = 0; lane < kMostLanes; ++lane) {
      const NearestTree::Item& item = points[std::min(lane, points.size() - 1)];
      x_[lane] = item.point.x;
      y_[lane] = item.point.y;
      own_labels_[lane] = item.label;
    }
    for (std::size_t place = 0; place < count; ++place) {
      squares_[place].fill(most_squared);
      labels_[place].fill(Neighbor::kNone);
    }
  }

  /// It starts from the points' own leaf, and then looks at what branches off at each level above that.
  HWY_INLINE void run(const NearestTree& tree, std::size_t leaf) {
    offer(tree.items_of_leaf(leaf));
    for (std::size_t node = tree.first_leaf() + leaf; node > 0; node = (node - 1) / 2)
      search_below(tree, ((node - 1) ^ 1U) + 1);
  }

  /// Returns the part of `out` that it has filled.
  [[nodiscard]] HWY_INLINE std::span<const Neighbor> found_by(std::size_t lane,
                                                              std::span<Neighbor> out) const {
    std::size_t found = 0;
    for (; found < count_ && labels_[found][lane] != Neighbor::kNone; ++found)
      out[found] = {squares_[found][lane], static_cast<std::uint32_t>(labels_[found][lane])};
    return out.first(found);
  }

 private:
  using Values = hn::Vec<Tag>;
  struct alignas(64) Row : std::array<double, kMostLanes> {};

  [[nodiscard]] static HWY_INLINE Values load(const Row& row) { return hn::Load(Tag(), row.data()); }
  [[nodiscard]] static HWY_INLINE Values all(double value) { return hn::Set(Tag(), value); }

  [[nodiscard]] HWY_INLINE auto comes_before(std::size_t place, Values squared, Values label) const {
    const Values held = load(squares_[place]);
    return hn::Or(hn::Lt(squared, held), hn::And(hn::Eq(squared, held), hn::Lt(label, load(labels_[place]))));
  }

  [[nodiscard]] HWY_INLINE Values squared_distances_to(const NearestTree::Bounds& box) const {
    const auto squared_gap = [&](Values at, std::size_t axis) HWY_ATTR {
      const Values gap =
          hn::Max(hn::Max(hn::Sub(all(box.min[axis]), at), hn::Sub(at, all(box.max[axis]))), all(0));
      return hn::Mul(gap, gap);
    };
    return hn::Add(squared_gap(load(x_), 0), squared_gap(load(y_), 1));
  }

  /// Of two children, it first takes the one that is nearer to the points that still need their parent.
  HWY_INLINE void search_below(const NearestTree& tree, std::size_t root) {
    const std::span nodes = tree.nodes();
    std::array<std::size_t, NearestTree::kMostDepth + 1> waiting;
    waiting[0] = root;
    for (std::size_t count = 1; count > 0;) {
      const std::size_t node = waiting[--count];
      const auto needed =
          comes_before(count_ - 1, squared_distances_to(nodes[node].box), all(nodes[node].least_label));
      if (hn::AllFalse(Tag(), needed)) continue;
      if (node >= tree.first_leaf()) {
        offer(tree.items_of_leaf(node - tree.first_leaf()));
        continue;
      }
      const std::size_t left = 2 * node + 1;
      const auto leans_right =
          hn::Lt(squared_distances_to(nodes[left + 1].box), squared_distances_to(nodes[left].box));
      const std::size_t right_first =
          2 * hn::CountTrue(Tag(), hn::And(needed, leans_right)) > hn::CountTrue(Tag(), needed) ? 1 : 0;
      waiting[count++] = left + 1 - right_first;
      waiting[count++] = left + right_first;
    }
  }

  /// It first lists the items that any lane may want, since a branch on each could not be predicted.
  HWY_INLINE void offer(std::span<const NearestTree::Item> items) {
    std::array<Row, NearestTree::kMostInLeaf + 1> squares;
    std::array<double, NearestTree::kMostInLeaf + 1> labels;
    std::size_t count = 0;
    for (const NearestTree::Item& item : items) {
      const Values x = hn::Sub(all(item.point.x), load(x_));
      const Values y = hn::Sub(all(item.point.y), load(y_));
      const Values label = all(item.label);
      const Values squared = hn::IfThenElse(hn::Eq(label, load(own_labels_)), all(HUGE_VAL),
                                            hn::Add(hn::Mul(x, x), hn::Mul(y, y)));
      hn::Store(squared, Tag(), squares[count].data());
      labels[count] = item.label;
      count += hn::AllFalse(Tag(), comes_before(count_ - 1, squared, label)) ? 0 : 1;
    }
    for (std::size_t i = 0; i < count; ++i) insert(load(squares[i]), all(labels[i]));
  }

  /// From the end of the lists, each place takes the entry before it, takes the new one, or stays.
  HWY_INLINE void insert(Values squared, Values label) {
    auto is_displaced = comes_before(count_ - 1, squared, label);
    for (std::size_t place = count_; place-- > 0;) {
      const std::size_t before = place > 0 ? place - 1 : 0;
      const auto shifts = place > 0 ? comes_before(before, squared, label) : hn::FirstN(Tag(), 0);
      const auto update = [&](std::array<Row, kMostNeighborsInLanes>& rows, Values value) HWY_ATTR {
        hn::Store(hn::IfThenElse(shifts, load(rows[before]),
                                 hn::IfThenElse(is_displaced, value, load(rows[place]))),
                  Tag(), rows[place].data());
      };
      update(squares_, squared);
      update(labels_, label);
      is_displaced = shifts;
    }
  }

  Row x_;
  Row y_;
  Row own_labels_;
  std::array<Row, kMostNeighborsInLanes> squares_;  // By place in the lists.
  std::array<Row, kMostNeighborsInLanes> labels_;
  std::size_t count_;
};

void find_neighbors_of_leaf(const NearestTree& tree, std::size_t leaf, std::size_t count, double most_squared,
                            FunctionRef<void(std::uint32_t, std::span<const Neighbor>)> take) {
  // A point is infinitely far from itself here, and that must not count as near enough.
  most_squared = std::min(most_squared, std::numeric_limits<double>::max());
  std::array<Neighbor, kMostNeighborsInLanes> found;
  for (std::span rest = tree.items_of_leaf(leaf); !rest.empty();) {
    const std::span points = rest.first(std::min(rest.size(), hn::Lanes(LaneSearch::Tag())));
    LaneSearch search(points, count, most_squared);
    search.run(tree, leaf);
    for (std::size_t lane = 0; lane < points.size(); ++lane)
      take(points[lane].label, search.found_by(lane, found));
    rest = rest.subspan(points.size());
  }
}

}  // namespace
}  // namespace jostle::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace jostle::detail {

HWY_EXPORT(find_neighbors_of_leaf);

void find_neighbors_of_leaf(const NearestTree& tree, std::size_t leaf, std::size_t count, double most_squared,
                            FunctionRef<void(std::uint32_t, std::span<const Neighbor>)> take) {
  JOSTLE_ASSERT(count > 0 && count <= kMostNeighborsInLanes);
  HWY_DYNAMIC_DISPATCH(find_neighbors_of_leaf)(tree, leaf, count, most_squared, take);
}

}  // namespace jostle::detail
#endif
