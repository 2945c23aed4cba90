#include "spatial/size_levels.hpp"

#include <bit>
#include <limits>
#include <numeric>

namespace jostle::detail {
namespace {

/// The exponent and the first three bits of the mantissa: eight bins for each doubling.
constexpr std::size_t kBinsPerDoubling = 8;
std::size_t bin_of(double size) { return std::bit_cast<std::uint64_t>(size) >> 49U; }

/// Where the level that starts at bin `first` should end. Wider cells slow the search of every disc in the
/// level, while each disc left for a coarser level costs a search of its own. The sizes of a level stay
/// within a factor of four, which keeps the work linear however tightly the smallest are packed.
std::size_t end_of_level(std::span<const std::uint32_t> totals, std::size_t first, double remaining) {
  constexpr double kAreaPerBin = 1.189207115002721;  // The fourth root of 2.
  constexpr double kCostOfWidth = 0.6;
  constexpr double kCostOfCoarser = 5;
  std::size_t best_end = first + 1;
  double best_cost = std::numeric_limits<double>::infinity();
  double members = 0;
  double total_area = 0;
  double area = 1;
  for (std::size_t bin = first; bin < std::min(totals.size(), first + 2 * kBinsPerDoubling); ++bin) {
    members += totals[bin];
    total_area += totals[bin] * area;
    const double cost =
        members * (1 + kCostOfWidth * area * members / total_area) + (remaining - members) * kCostOfCoarser;
    if (cost < best_cost) {
      best_cost = cost;
      best_end = bin + 1;
    }
    area *= kAreaPerBin;
  }
  return best_end;
}

}  // namespace

void SizeLevels::split(Circles discs, double within, double smallest, double largest, Executor& executor) {
  const std::size_t size = discs.radii.size();
  const std::size_t block_size = std::max<std::size_t>(8192, size / 32);
  const std::size_t blocks = block_count(size, block_size);
  const std::size_t first_bin = bin_of(smallest);
  const std::size_t bins = block_count(bin_of(largest) - first_bin + 1, 16) * 16;  // Whole cache lines.

  bin_of_disc_.resize(size);
  counts_.assign(blocks * bins, 0);
  parallel_blocks(executor, size, block_size, [&](std::size_t block, Range range) {
    for (std::uint32_t i = range.begin; i < range.end; ++i) {
      const std::size_t bin =
          bin_of(half_cell(discs.radii[i], within, magnitude(discs.centers[i]))) - first_bin;
      bin_of_disc_[i] = static_cast<std::uint16_t>(bin);
      ++counts_[block * bins + bin];
    }
  });
  choose_levels(blocks, bins);
  place_levels(blocks, bins);

  centers_.resize(size);
  radii_.resize(size);
  labels_.resize(size);
  parallel_blocks(executor, size, block_size, [&](std::size_t block, Range range) {
    for (std::uint32_t i = range.begin; i < range.end; ++i) {
      const std::uint32_t at = cursors_[block * bins + level_of_bin_[bin_of_disc_[i]]]++;
      centers_[at] = discs.centers[i];
      radii_[at] = discs.radii[i];
      labels_[at] = i;
    }
  });
}

Circles SizeLevels::discs(std::size_t level) const {
  const std::size_t size = starts_[level + 1] - starts_[level];
  return {{&centers_[starts_[level]], size}, {&radii_[starts_[level]], size}};
}

void SizeLevels::choose_levels(std::size_t blocks, std::size_t bins) {
  totals_.assign(bins, 0);
  for (std::size_t block = 0; block < blocks; ++block) {
    for (std::size_t bin = 0; bin < bins; ++bin) totals_[bin] += counts_[block * bins + bin];
  }
  level_of_bin_.assign(bins, 0);
  starts_.assign(1, 0);
  constexpr std::uint32_t kTooFewToSplit = 16;
  const auto size = static_cast<std::uint32_t>(bin_of_disc_.size());
  for (std::size_t bin = 0; starts_.back() < size;) {
    while (totals_[bin] == 0) ++bin;
    const std::uint32_t remaining = size - starts_.back();
    const std::size_t end = remaining <= kTooFewToSplit ? bins : end_of_level(totals_, bin, remaining);
    std::fill(level_of_bin_.data() + bin, level_of_bin_.data() + end, count());
    starts_.push_back(std::accumulate(totals_.data() + bin, totals_.data() + end, starts_.back()));
    bin = end;
  }
}

void SizeLevels::place_levels(std::size_t blocks, std::size_t bins) {
  cursors_.assign(blocks * bins, 0);
  std::copy_n(starts_.data(), count(), cursors_.data());
  for (std::size_t block = 1; block < blocks; ++block) {
    std::uint32_t* row = &cursors_[block * bins];
    std::copy_n(row - bins, count(), row);
    for (std::size_t bin = 0; bin < bins; ++bin) row[level_of_bin_[bin]] += counts_[(block - 1) * bins + bin];
  }
}

}  // namespace jostle::detail
