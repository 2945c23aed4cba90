#pragma once

#include <jostle/core/executor.hpp>
#include <jostle/spatial/find_pairs.hpp>

#include "core/buffer.hpp"
#include "spatial/cell_table.hpp"

#include <cstdint>

namespace jostle::detail {

/// Fills a `CellTable` by a stable counting sort in two passes: into bands of keys, then within each band,
/// which fits the cache.
class CellSorter {
 public:
  /// Sorts `discs` by `table.layout`. `order[place]` gets the disc's label: `labels[i]`, or i without labels.
  void sort(Circles discs, const std::uint32_t* labels, CellTable& table, std::uint32_t* order,
            Executor& executor);

 private:
  struct Job;
  struct Reference {
    std::uint32_t key;
    std::uint32_t index;
  };
  /// For input in no order, carrying the disc along is faster than fetching it afterwards.
  struct Copy : Reference {
    Vec2 center;
    double radius;
  };

  /// Returns whether the input is already about in order.
  bool count_bands(const Job& job);
  template <class Entry>
  void sort_through(Buffer<Entry>& entries, const Job& job);
  template <class Entry>
  void sort_band(const Entry* entries, std::size_t band, const Job& job) const;

  Buffer<Reference> references_;
  Buffer<Copy> copies_;
  Buffer<std::uint32_t> cursors_;  // For each block of the input and each band.
  Buffer<std::uint32_t> band_starts_;
};

}  // namespace jostle::detail
