#include "spatial/cell_sort.hpp"

#include "core/parallel.hpp"
#include "core/prefetch.hpp"
#include "spatial/cell_kernels.hpp"

#include <algorithm>
#include <array>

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

  cursors_.assign(job.blocks * job.row_size, 0);
  if (job.bands > 1 || job.blocks > 1) {
    for_each_key(job,
                 [](std::uint32_t* counts, std::uint32_t, std::uint32_t key) { ++counts[key >> kBandBits]; });
  }
  place_bands(job);
  for_each_key(job,
               [discs, labels, order, x = table.x.data(), y = table.y.data(), radius = table.radius.data(),
                keys = table.keys.data()](std::uint32_t* cursors, std::uint32_t i, std::uint32_t key) {
                 const std::uint32_t at = cursors[key >> kBandBits]++;
                 // The bands are more streams than the processor follows by itself.
                 for (const double* column : {x, y, radius}) prefetch_line(column, at + 8);
                 for (const std::uint32_t* column : {keys, order}) prefetch_line(column, at + 16);
                 x[at] = discs.centers[i].x;
                 y[at] = discs.centers[i].y;
                 radius[at] = discs.radii[i];
                 keys[at] = key;
                 order[at] = labels != nullptr ? labels[i] : i;
               });

  band_copies_.resize(worker_count_of(executor));
  parallel_for_workers(executor, band_copies_.size(), job.bands, [&](std::size_t band, std::size_t worker) {
    sort_band(band, job, band_copies_[worker]);
  });
}

template <class Visit>
void CellSorter::for_each_key(const Job& job, const Visit& visit) {
  parallel_blocks(job.executor, job.count, job.block_size, [&](std::size_t block, Range range) {
    constexpr std::uint32_t kKeysAtOnce = 512;
    std::array<std::uint32_t, kKeysAtOnce> keys;  // NOLINT(*-member-init): written before it is read
    std::uint32_t* cursors = &cursors_[block * job.row_size];
    const Visit own = visit;  // A local copy, which the compiler knows that no store can change.
    for (std::uint32_t first = range.begin; first < range.end; first += kKeysAtOnce) {
      const std::uint32_t count = std::min(kKeysAtOnce, range.end - first);
      compute_keys(job.table.layout, job.discs.centers.subspan(first, count), keys.data());
      for (std::uint32_t i = 0; i < count; ++i) own(cursors, first + i, keys[i]);
    }
  });
}

/// Turns the counts into cursors.
void CellSorter::place_bands(const Job& job) {
  band_starts_.resize(job.bands + 1);
  std::uint32_t start = 0;
  for (std::size_t band = 0; band < job.bands; ++band) {
    band_starts_[band] = start;
    for (std::size_t block = 0; block < job.blocks; ++block) {
      start += std::exchange(cursors_[block * job.row_size + band], start);
    }
  }
  band_starts_[job.bands] = static_cast<std::uint32_t>(job.count);
}

void CellSorter::sort_band(std::size_t band, const Job& job, Buffer<Entry>& entries) const {
  double* x = job.table.x.data();
  double* y = job.table.y.data();
  double* radius = job.table.radius.data();
  std::uint32_t* keys = job.table.keys.data();
  std::uint32_t* order = job.order;
  const Range members{band_starts_[band], band_starts_[band + 1]};
  const auto first_key = static_cast<std::uint32_t>(band << kBandBits);
  const std::uint32_t key_count = std::min(kBandKeys, job.table.layout.key_count - first_key);

  std::array<std::uint32_t, kBandKeys> cursors;  // NOLINT(*-member-init): a small table uses few
  std::fill_n(cursors.begin(), key_count, 0);
  for (std::uint32_t i = members.begin; i < members.end; ++i) ++cursors[keys[i] - first_key];
  std::uint32_t* starts = &job.table.starts[first_key];
  for (std::uint32_t key = 0, start = 0; key < key_count; ++key) {
    starts[key] = members.begin + start;
    start += std::exchange(cursors[key], start);
  }

  entries.clear();
  entries.resize(members.size());
  Entry* sorted = entries.data();
  for (std::uint32_t i = members.begin; i < members.end; ++i) {
    sorted[cursors[keys[i] - first_key]++] = {{x[i], y[i]}, radius[i], keys[i], order[i]};
  }
  for (std::uint32_t i = members.begin; i < members.end; ++i, ++sorted) {
    x[i] = sorted->center.x;
    y[i] = sorted->center.y;
    radius[i] = sorted->radius;
    keys[i] = sorted->key;
    order[i] = sorted->label;
  }
}

}  // namespace jostle::detail
