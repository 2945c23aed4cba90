#pragma once

#include <jostle/core/aabb.hpp>

#include "core/buffer.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>

namespace jostle::detail {

/// Touches nothing finite, and merging it with a box gives that box.
inline constexpr Aabb kEmptyBox{
    {std::numeric_limits<double>::infinity(), std::numeric_limits<double>::infinity()},
    {-std::numeric_limits<double>::infinity(), -std::numeric_limits<double>::infinity()}};

/// The box's longer side, raised to where doubles can still tell cells of that size apart. Never 0.
[[nodiscard]] inline double filing_size(const Aabb& box) {
  const double magnitude = std::max(std::abs(box.min.x), std::abs(box.min.y));
  return std::max({box.size().x, box.size().y, magnitude * 0x1p-49, 0x1p-100});
}

/// The items of a `BoxIndex`, threaded into lists whose heads the index keeps, so that a cell of any length
/// needs no memory of its own.
class BoxLists {
 public:
  static constexpr std::uint32_t kNone = ~std::uint32_t{0};

  struct Entry {
    Aabb box;
    std::uint32_t next = kNone;
    std::uint32_t previous = kNone;
    std::uint32_t home = kNone;  ///< The level or node that holds the item; `kNone` if it is absent.
    std::uint32_t place = 0;     ///< For the index to use.
  };

  [[nodiscard]] bool contains(std::uint32_t item) const {
    return item < entries_.size() && entries_[item].home != kNone;
  }
  [[nodiscard]] Entry& operator[](std::uint32_t item) { return entries_[item]; }
  [[nodiscard]] const Entry& operator[](std::uint32_t item) const { return entries_[item]; }

  void make_room_for(std::uint32_t item) {
    const std::size_t known = entries_.size();
    if (item < known) return;
    entries_.resize(std::size_t{item} + 1);
    std::fill(entries_.begin() + known, entries_.end(), Entry{});
  }

  void link(std::uint32_t item, std::uint32_t home, std::uint32_t& head) {
    Entry& entry = entries_[item];
    entry.home = home;
    entry.previous = kNone;
    entry.next = head;
    if (head != kNone) entries_[head].previous = item;
    head = item;
  }

  void unlink(std::uint32_t item, std::uint32_t& head) {
    Entry& entry = entries_[item];
    (entry.previous == kNone ? head : entries_[entry.previous].next) = entry.next;
    if (entry.next != kNone) entries_[entry.next].previous = entry.previous;
    entry.home = kNone;
  }

  /// `visit` may move the item that it is given to another list.
  template <class Visit>
  void for_each(std::uint32_t head, const Visit& visit) const {
    while (head != kNone) {
      const std::uint32_t item = head;
      head = entries_[item].next;
      visit(item);
    }
  }

 private:
  Buffer<Entry> entries_;
};

}  // namespace jostle::detail
