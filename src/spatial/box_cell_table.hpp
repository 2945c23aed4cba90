#pragma once

#include <jostle/core/random.hpp>

#include "core/buffer.hpp"
#include "core/prefetch.hpp"
#include "spatial/box_lists.hpp"

#include <cstddef>
#include <cstdint>

namespace jostle::detail {

/// The occupied cells of a `BoxGrid`, by key: one flat array with linear probing, at most half full.
class BoxCellTable {
 public:
  struct Cell {
    std::uint64_t key = 0;
    std::uint32_t head = BoxLists::kNone;
    std::uint32_t count = 0;  ///< 0 marks a free slot.
  };

  BoxCellTable() { slots_.assign(kFirstSize, {}); }

  /// An empty cell if there is none with this key.
  [[nodiscard]] const Cell& find(std::uint64_t key) const { return slots_[slot_of(key)]; }
  [[nodiscard]] Cell& find(std::uint64_t key) { return slots_[slot_of(key)]; }

  void prefetch(std::uint64_t key) const { detail::prefetch(&slots_[wrapped(mix_bits(key))]); }

  /// Makes room for one more cell.
  void reserve_cell() {
    if (2 * used_ >= slots_.size()) grow();
  }
  /// Counts one more item in the cell, which it creates if need be. Call `reserve_cell` first.
  Cell& enter(std::uint64_t key);
  /// Counts one item fewer in a cell from `find`, and drops the cell with its last.
  void leave(Cell& cell);

 private:
  static constexpr std::size_t kFirstSize = 16;

  [[nodiscard]] std::size_t wrapped(std::uint64_t slot) const { return slot & (slots_.size() - 1); }
  [[nodiscard]] std::size_t slot_of(std::uint64_t key) const {
    std::size_t slot = wrapped(mix_bits(key));
    while (slots_[slot].count != 0 && slots_[slot].key != key) slot = wrapped(slot + 1);
    return slot;
  }
  void grow();

  Buffer<Cell> slots_;
  std::size_t used_ = 0;
};

}  // namespace jostle::detail
