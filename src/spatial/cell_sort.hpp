#pragma once

#include <jostle/core/executor.hpp>
#include <jostle/spatial/find_pairs.hpp>

#include "core/buffer.hpp"
#include "spatial/cell_table.hpp"

#include <cstdint>
#include <vector>

namespace jostle::detail {

/// Fills a `CellTable` by a stable counting sort in two passes: into bands of keys, then within each band,
/// which fits the cache. Both work in the table itself, since fresh memory costs more than the sort.
class CellSorter {
 public:
  /// Sorts `discs` by `table.layout`. `order[place]` gets the disc's label: `labels[i]`, or i without labels.
  void sort(Circles discs, const std::uint32_t* labels, CellTable& table, std::uint32_t* order,
            Executor& executor);

 private:
  struct Job;
  struct Entry {
    Vec2 center;
    double radius;
    std::uint32_t key;
    std::uint32_t label;
  };

  /// Calls `visit(cursors, i, key)` for each disc, with the cursors of its block of the input.
  template <class Visit>
  void for_each_key(const Job& job, const Visit& visit);
  void place_bands(const Job& job);
  void sort_band(std::size_t band, const Job& job, Buffer<Entry>& entries) const;

  std::vector<Buffer<Entry>> band_copies_;  // For each worker.
  Buffer<std::uint32_t> cursors_;           // For each block of the input and each band.
  Buffer<std::uint32_t> band_starts_;
};

}  // namespace jostle::detail
