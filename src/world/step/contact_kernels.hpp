#pragma once

#include <jostle/spatial/find_pairs.hpp>

#include "world/contact_history.hpp"

#include <array>
#include <cstdint>
#include <span>

// The vector loops that turn pairs into contacts.

namespace jostle::detail {

/// Pairs of circles, few enough to stay in the first cache. The first body is at the origin.
struct CirclePairs {
  static constexpr std::size_t kCapacity = 128;
  template <class T>
  using Column = std::array<T, kCapacity>;

  alignas(64) Column<double> offset_x;
  Column<double> offset_y;
  Column<double> closing_x;  ///< The first body's velocity relative to the second's.
  Column<double> closing_y;
  Column<double> radii;
  Column<double> from_time;  ///< The motion before this time, in the units of `dt`, did not happen.

  Column<float> normal_x;
  Column<float> normal_y;
  Column<float> gap;
};

/// Fills in the plane that `approach` would give each of the first `count` pairs, in the solver's units.
void find_planes(CirclePairs& pairs, std::size_t count, double dt);

/// Gives each pair's entry in the history, or `kNothing`.
void find_entries(const ContactHistory& history, std::span<const Pair> pairs, const std::uint32_t* old_slots,
                  std::uint32_t* entries);

}  // namespace jostle::detail
