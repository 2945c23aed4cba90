#pragma once

#include <jostle/core/random.hpp>

#include "core/buffer.hpp"
#include "core/prefetch.hpp"
#include "world/step/step_data.hpp"

#include <algorithm>
#include <bit>

namespace jostle::detail {

/// Finds a note by its contact: the two ids, either way round, and the feature.
class NoteTable {
 public:
  NoteTable(Buffer<Note*>& cells, std::size_t most_notes)
      : cells_(cells), mask_(std::bit_ceil(3 * most_notes + 1) - 1) {
    cells_.assign(mask_ + 1, nullptr);
  }

  /// The contact's cell, which holds null if it has no note yet.
  Note*& cell(const CollisionEvent& event, std::uint8_t feature) {
    for (std::size_t at = home_of(event, feature);; ++at) {
      Note*& note = cells_[at & mask_];
      if (note == nullptr || (note->feature == feature && same_pair(note->event, event))) return note;
    }
  }

  /// Lookups go in three stages, each some way ahead of the next, as the cells and the notes lie in no order.
  void prefetch_cell(const CollisionEvent& event, std::uint8_t feature) const {
    prefetch(&cells_[home_of(event, feature)]);
  }
  void prefetch_note(const CollisionEvent& event, std::uint8_t feature) const {
    const Note* note = cells_[home_of(event, feature)];
    prefetch(note);
    if (note != nullptr) prefetch(&note->feature);
  }

 private:
  [[nodiscard]] std::size_t home_of(const CollisionEvent& event, std::uint8_t feature) const {
    const std::uint64_t low = std::min(event.src.index, event.dst.index);
    const std::uint64_t high = event.src.index ^ event.dst.index ^ low;
    return mix_bits((low << 35U) + (high << 3U) + feature) & mask_;
  }

  static bool same_pair(const CollisionEvent& a, const CollisionEvent& b) {
    return (a.src == b.src && a.dst == b.dst) || (a.src == b.dst && a.dst == b.src);
  }

  Buffer<Note*>& cells_;
  std::size_t mask_;
};

}  // namespace jostle::detail
