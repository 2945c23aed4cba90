#pragma once

#include <jostle/core/random.hpp>

#include "core/buffer.hpp"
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
    const auto [low, high] = std::minmax(event.src.index, event.dst.index);
    for (std::size_t at = mix_bits((std::uint64_t{low} << 35U) + (std::uint64_t{high} << 3U) + feature);;
         ++at) {
      Note*& note = cells_[at & mask_];
      if (note == nullptr || (note->feature == feature && same_pair(note->event, event))) return note;
    }
  }

 private:
  static bool same_pair(const CollisionEvent& a, const CollisionEvent& b) {
    return (a.src == b.src && a.dst == b.dst) || (a.src == b.dst && a.dst == b.src);
  }

  Buffer<Note*>& cells_;
  std::size_t mask_;
};

}  // namespace jostle::detail
