#include "spatial/cell_sort.hpp"

#include "core/parallel.hpp"
#include "spatial/cell_kernels.hpp"

#include <algorithm>
#include <array>
#include <type_traits>

namespace jostle::detail {
namespace {

constexpr std::uint32_t kBandBits = 13;
constexpr std::uint32_t kBandKeys = 1U << kBandBits;
constexpr std::size_t kCountsPerCacheLine = 16;

}  // namespace

struct CellSorter::Job {
  Circles discs;
  const std::uint32_t* labels;
  CellTable& table;
  std::uint32_t* order;
  Executor& executor;

  std::size_t count = discs.centers.size();
  std::size_t block_size = std::max<std::size_t>(8192, count / 32);
  std::size_t blocks = block_count(count, block_size);
  std::size_t bands = block_count(table.layout.key_count, kBandKeys);
  std::size_t row_size = block_count(bands, kCountsPerCacheLine) * kCountsPerCacheLine;
};

void CellSorter::sort(Circles discs, const std::uint32_t* labels, CellTable& table, std::uint32_t* order,
                      Executor& executor) {
  const Job job{discs, labels, table, order, executor};
  for (Buffer<double>* column : {&table.x, &table.y, &table.radius}) {
    column->clear();
    column->resize(job.count + CellTable::kPadding);
    std::fill_n(column->data() + job.count, CellTable::kPadding, 0.0);
  }
  table.keys.resize(job.count);
  table.starts.clear();
  table.starts.resize(std::size_t{table.layout.key_count} + table.layout.stride + 3);
  std::fill(table.starts.data() + table.layout.key_count, table.starts.end(), table.size());

  constexpr std::size_t kFitsTheCache = 200'000;
  if (count_bands(job) || job.count <= kFitsTheCache) {
    sort_through(references_, job);
  } else {
    sort_through(copies_, job);
  }
}

bool CellSorter::count_bands(const Job& job) {
  cursors_.assign(job.blocks * job.row_size, 0);
  std::uint32_t* keys = job.table.keys.data();
  parallel_blocks(job.executor, job.count, job.block_size, [&](std::size_t block, Range range) {
    compute_keys(job.table.layout, job.discs.centers.subspan(range.begin, range.size()), keys + range.begin);
    std::uint32_t* counts = &cursors_[block * job.row_size];
    for (std::uint32_t i = range.begin; i < range.end; ++i) ++counts[keys[i] >> kBandBits];
  });

  band_starts_.resize(job.bands + 1);
  std::uint32_t start = 0;
  std::size_t pieces = 0;
  for (std::size_t band = 0; band < job.bands; ++band) {
    band_starts_[band] = start;
    for (std::size_t block = 0; block < job.blocks; ++block) {
      const std::uint32_t size = std::exchange(cursors_[block * job.row_size + band], start);
      start += size;
      pieces += size > 0 ? 1 : 0;
    }
  }
  band_starts_[job.bands] = start;
  return pieces <= 4 * (job.bands + job.blocks);
}

template <class Entry>
void CellSorter::sort_through(Buffer<Entry>& entries, const Job& job) {
  entries.clear();
  entries.resize(job.count);
  parallel_blocks(job.executor, job.count, job.block_size, [&](std::size_t block, Range range) {
    std::uint32_t* cursors = &cursors_[block * job.row_size];
    const std::uint32_t* keys = job.table.keys.data();
    const Circles discs = job.discs;
    Entry* out = entries.data();
    for (std::uint32_t i = range.begin; i < range.end; ++i) {
      const Reference reference{keys[i], i};
      const std::uint32_t at = cursors[reference.key >> kBandBits]++;
      if constexpr (std::is_same_v<Entry, Copy>) {
        out[at] = {reference, discs.centers[i], discs.radii[i]};
      } else {
        out[at] = reference;
      }
    }
  });
  parallel_for(job.executor, job.bands, [&](std::size_t band) { sort_band(entries.data(), band, job); });
}

template <class Entry>
void CellSorter::sort_band(const Entry* entries, std::size_t band, const Job& job) const {
  CellTable& table = job.table;
  const std::span members(entries + band_starts_[band], entries + band_starts_[band + 1]);
  const auto first_key = static_cast<std::uint32_t>(band << kBandBits);
  const std::uint32_t key_count = std::min(kBandKeys, table.layout.key_count - first_key);

  std::array<std::uint32_t, kBandKeys> cursors;  // NOLINT(*-member-init): a small table uses few
  std::fill_n(cursors.begin(), key_count, 0);
  for (const Entry& entry : members) ++cursors[entry.key - first_key];
  for (std::uint32_t key = 0, start = band_starts_[band]; key < key_count; ++key) {
    table.starts[first_key + key] = start;
    start += std::exchange(cursors[key], start);
  }

  for (const Entry& entry : members) {
    const std::uint32_t at = cursors[entry.key - first_key]++;
    if constexpr (std::is_same_v<Entry, Copy>) {
      table.x[at] = entry.center.x;
      table.y[at] = entry.center.y;
      table.radius[at] = entry.radius;
    } else {
      table.x[at] = job.discs.centers[entry.index].x;
      table.y[at] = job.discs.centers[entry.index].y;
      table.radius[at] = job.discs.radii[entry.index];
    }
    table.keys[at] = entry.key;
    job.order[at] = job.labels != nullptr ? job.labels[entry.index] : entry.index;
  }
}

}  // namespace jostle::detail
