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

struct Item;
using ItemId = Id<Item>;

/// One shape in a `SpatialIndex`.
struct Item {
  ItemId id;
  Shape shape;
  Pose pose;
  std::uint64_t tag = 0;  ///< Yours to use.
};

/// Two items, with `a < b`.
struct ItemPair {
  ItemId a;
  ItemId b;

  friend constexpr auto operator<=>(const ItemPair&, const ItemPair&) = default;
};

/// Shapes that come, move and go, searchable without a world: the interface of `HashGrid` and `Quadtree`.
///
/// Searches test the exact shapes. They find overlap, which exact touching is not; given `within`, they find
/// a gap of at most that instead. Results are sorted, so both kinds of index give the same. Const members
/// change nothing, and may run on many threads at once. A bad pose, a bad `within` or a stale id throws
/// `Error`.
class SpatialIndex {
 public:
  using const_iterator = std::vector<Item>::const_iterator;

  virtual ~SpatialIndex();

  ItemId insert(Shape shape, const Pose& pose, std::uint64_t tag = 0);
  void move(ItemId id, const Pose& pose);
  /// False if the item is not there.
  bool remove(ItemId id);
  /// Removes every item. Their ids never name later ones.
  void clear();

  [[nodiscard]] bool contains(ItemId id) const noexcept;
  [[nodiscard]] std::size_t size() const noexcept;
  [[nodiscard]] bool empty() const noexcept { return size() == 0; }

  /// References and iterators last until the next `insert`, `remove` or `clear`.
  [[nodiscard]] const Item& item(ItemId id) const;
  [[nodiscard]] const_iterator begin() const noexcept;
  [[nodiscard]] const_iterator end() const noexcept;

  /// The items that overlap `shape` at `pose`.
  [[nodiscard]] std::vector<ItemId> overlapping(const Shape& shape, const Pose& pose,
                                                std::optional<double> within = {}) const;
  /// The other items that overlap this one.
  [[nodiscard]] std::vector<ItemId> colliding_with(ItemId id, std::optional<double> within = {}) const;
  /// Every two items that overlap. Throws `Error` for more than `limits::kMaxPairs`.
  [[nodiscard]] std::vector<ItemPair> pairs(std::optional<double> within = {}) const;

 protected:
  explicit SpatialIndex(std::unique_ptr<detail::BoxIndex> boxes);
  /// An index that was moved from may only be assigned to or destroyed.
  SpatialIndex(SpatialIndex&& other) noexcept;
  SpatialIndex& operator=(SpatialIndex&& other) noexcept;

  [[nodiscard]] const detail::BoxIndex& boxes() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace jostle
