#include "spatial/cell_layout.hpp"

#include <jostle/core/random.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace jostle::detail {
namespace {

bool is_prime(std::uint32_t number) {
  for (std::uint32_t divisor = 2; divisor * divisor <= number; ++divisor) {
    if (number % divisor == 0) return false;
  }
  return true;
}

std::uint32_t prime_from(std::uint32_t number) {
  while (!is_prime(number)) ++number;
  return number;
}

/// Estimates, from a fixed sample, how many other items share an item's cell.
double crowding(std::span<const Vec2> centers, double cell_size) {
  constexpr std::size_t kMostSamples = 8192;
  const auto count = static_cast<double>(centers.size());
  const std::size_t samples = std::min(kMostSamples, static_cast<std::size_t>(4 * std::sqrt(count)));
  std::array<std::uint32_t, kMostSamples> cells;  // NOLINT(*-member-init): only the samples are read
  Random random(centers.size());
  for (std::size_t i = 0; i < samples; ++i) {
    const Vec2 cell = centers[random.below(static_cast<std::uint32_t>(centers.size()))] / cell_size;
    const auto column = static_cast<std::uint64_t>(floor_to_integer(std::clamp(cell.x, -0x1p62, 0x1p62)));
    const auto row = static_cast<std::uint64_t>(floor_to_integer(std::clamp(cell.y, -0x1p62, 0x1p62)));
    cells[i] = static_cast<std::uint32_t>(mix_bits(mix_bits(row) + column));
  }
  std::sort(cells.data(), cells.data() + samples);
  double shared = 0;
  for (std::size_t i = 1, run = 0; i < samples; ++i) {
    run = cells[i] == cells[i - 1] ? run + 1 : 0;
    shared += static_cast<double>(run);
  }
  // An item drawn twice shares a cell with itself.
  return 2 * shared * count / static_cast<double>(samples * (samples - 1)) - 1;
}

}  // namespace

CellLayout::CellLayout(const Aabb& centers, double cell_size, std::size_t item_count)
    : bounds(centers),
      inverse_cell(1 / cell_size),
      first_column(floor_to_integer(centers.min.x * inverse_cell)),
      first_row(floor_to_integer(centers.min.y * inverse_cell)) {
  // A spare column keeps the end of one row from being a neighbour of the start of the next.
  const std::int64_t columns =
      std::max<std::int64_t>(3, floor_to_integer(centers.max.x * inverse_cell) - first_column + 2);
  const std::int64_t rows = floor_to_integer(centers.max.y * inverse_cell) - first_row + 1;
  folded =
      static_cast<double>(columns) * static_cast<double>(rows) > 4 * static_cast<double>(item_count) + 64;
  if (folded) {
    // With a prime number of keys, no regular spacing of items lands on a few of them.
    key_count = prime_from(static_cast<std::uint32_t>(item_count + item_count / 2 + 64));
    stride = prime_from(static_cast<std::uint32_t>(1.37 * std::sqrt(key_count)));
  } else {
    key_count = static_cast<std::uint32_t>(columns * rows);
    stride = static_cast<std::uint32_t>(columns);
  }
}

double choose_cell_size(std::span<const Vec2> centers, const Aabb& bounds, double smallest) {
  constexpr std::size_t kTooFewToCrowd = 128;
  constexpr double kMostCrowding = 2.5;
  const auto count = static_cast<double>(centers.size());
  const Vec2 size = bounds.size();
  double cell = std::max(std::sqrt(size.x * size.y / count), (size.x + size.y) / count);
  // That suits an even spread. Clumps need smaller cells, unless the items themselves are nearly that big.
  while (cell > 1.5 * smallest && centers.size() > kTooFewToCrowd) {
    const double mates = crowding(centers, cell);
    if (mates <= kMostCrowding) break;
    cell /= std::sqrt(mates);
  }
  return std::max(cell, smallest);
}

}  // namespace jostle::detail
