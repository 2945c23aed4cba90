#pragma once

#include <jostle/core/id.hpp>
#include <jostle/geometry/shape.hpp>

#include <compare>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

namespace jostle {

namespace detail {
class BoxIndex;
}

struct IndexItem;
/// Names an item in a `SpatialIndex`.
using IndexItemId = Id<IndexItem>;

/// One shape in a `SpatialIndex`.
struct IndexItem {
  IndexItemId id{};
  Shape shape = Circle{};
  Pose pose{};
  std::uint64_t tag = 0;  ///< A number of your own.
};

/// Two items, with `a < b`.
struct IndexItemPair {
  IndexItemId a{};
  IndexItemId b{};

  friend constexpr auto operator<=>(const IndexItemPair&, const IndexItemPair&) = default;
};

/// A searchable set of shapes that you add, move and remove without a world. This is the interface of
/// `HashGrid` and `Quadtree`.
///
/// Searches test the exact shapes, and find those that overlap. Touching does not count. If you give
/// `within`, they find those whose gap is at most that distance instead. Results are sorted, so both kinds of
/// index give the same answers.
///
/// A bad pose, a bad `within` or a stale id throws `Error`. Const members may run on many threads at once. An
/// index that was moved from may only be assigned to or destroyed.
class SpatialIndex {
 public:
  /// A forward iterator over the items, in no set order. Its exact type may change.
  using const_iterator = std::vector<IndexItem>::const_iterator;

  virtual ~SpatialIndex();

  /// Adds an item, and returns its id. Searches find it at once. Throws `Error` for more than
  /// `limits::kMaxItems` items.
  IndexItemId insert(Shape shape, const Pose& pose, std::uint64_t tag = 0);
  /// Gives the item a new pose.
  void move(IndexItemId id, const Pose& pose);
  /// Removes an item. Returns false, and does not throw, if it is not there.
  bool remove(IndexItemId id);
  /// Removes every item. Their ids are not used again.
  void clear();

  [[nodiscard]] bool contains(IndexItemId id) const noexcept;
  [[nodiscard]] std::size_t size() const noexcept;
  [[nodiscard]] bool empty() const noexcept { return size() == 0; }

  /// The item with this id. References and iterators are valid until the next `insert`, `remove` or `clear`.
  [[nodiscard]] const IndexItem& item(IndexItemId id) const;
  [[nodiscard]] const_iterator begin() const noexcept;
  [[nodiscard]] const_iterator end() const noexcept;

  /// The items that overlap `shape` at `pose`.
  [[nodiscard]] std::vector<IndexItemId> overlapping(const Shape& shape, const Pose& pose,
                                                     std::optional<double> within = {}) const;
  /// The other items that overlap this one.
  [[nodiscard]] std::vector<IndexItemId> colliding_with(IndexItemId id,
                                                        std::optional<double> within = {}) const;
  /// Every two items that overlap. Throws `Error` for more than `limits::kMaxPairs`.
  [[nodiscard]] std::vector<IndexItemPair> pairs(std::optional<double> within = {}) const;

 private:
  friend class HashGrid;
  friend class Quadtree;

  explicit SpatialIndex(std::unique_ptr<detail::BoxIndex> boxes);
  SpatialIndex(SpatialIndex&& other) noexcept;
  SpatialIndex& operator=(SpatialIndex&& other) noexcept;

  [[nodiscard]] const detail::BoxIndex& boxes() const;

  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace jostle
