#include "spatial/box_cell_table.hpp"

namespace jostle::detail {

BoxCellTable::Cell& BoxCellTable::enter(std::uint64_t key) {
  JOSTLE_ASSERT(2 * used_ < slots_.size());
  Cell& cell = find(key);
  if (cell.count == 0) ++used_;
  cell.key = key;
  ++cell.count;
  return cell;
}

void BoxCellTable::leave(Cell& cell) {
  if (--cell.count != 0) return;
  --used_;
  // Later cells move back into the hole. Tombstones would slow the table down as items keep moving.
  auto hole = static_cast<std::size_t>(&cell - slots_.data());
  for (std::size_t slot = wrapped(hole + 1); slots_[slot].count != 0; slot = wrapped(slot + 1)) {
    const std::size_t displacement = wrapped(slot - mix_bits(slots_[slot].key));
    if (displacement < wrapped(slot - hole)) continue;
    slots_[hole] = slots_[slot];
    hole = slot;
  }
  slots_[hole] = {};
}

void BoxCellTable::grow() {
  Buffer<Cell> other;
  other.assign(2 * slots_.size(), {});
  slots_.swap(other);
  for (const Cell& cell : other) {
    if (cell.count != 0) find(cell.key) = cell;
  }
}

}  // namespace jostle::detail
