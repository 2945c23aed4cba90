#include "steering/crowd/rota.hpp"

namespace jostle::detail {

void Rota::start(std::uint64_t step, double dt, double typical_radius, std::size_t count) {
  // An agent chooses again before it has gone this share of its radius, and at least in every fourth step.
  // One that was clear waits twice as long, or four times in a large crowd.
  constexpr double kMostTravel = 0.6;
  constexpr double kMostTravelInLargeCrowd = 1;
  // A row is from 4 to 8 typical radii high. It is a power of two, so that the stripes stay where they are.
  constexpr double kRowInRadii = 8;
  constexpr std::size_t kLargeCrowd = 4096;
  constexpr std::size_t kVeryLargeCrowd = 16384;
  step_ = static_cast<std::uint32_t>(step);
  is_large_ = count > kLargeCrowd;
  is_striped_ = count > kVeryLargeCrowd;
  time_per_share_ = dt / (is_large_ ? kMostTravelInLargeCrowd : kMostTravel);
  per_row_ = std::ldexp(1, -std::ilogb(kRowInRadii * typical_radius));
  reaches_.fill(0);
}

void Rota::finish() {
  if (!is_striped_) return;
  is_seen_.fill(false);
  for (std::uint32_t row = 0; row < kRows; ++row) {
    if (reaches_[row] == 0) continue;
    // One row more is for the radius of the body that is seen, and another for rounding up.
    const auto rows = static_cast<std::uint32_t>(std::min<double>(reaches_[row] * per_row_ + 2, kRows));
    for (std::uint32_t near = kRows + row - rows; near <= kRows + row + rows; ++near)
      is_seen_[near % kRows] = true;
  }
}

}  // namespace jostle::detail
