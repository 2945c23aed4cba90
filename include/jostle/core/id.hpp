#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <functional>

namespace jostle {

/// Identifies one thing in a container, such as a body in a world. A default id names nothing.
///
/// When the thing is removed, its id becomes stale. The index may be used again, but with a new generation,
/// so a stale id never names another thing.
template <class Kind>
struct Id {
  /// A small number that no other existing thing has, so it can index your own arrays.
  std::uint32_t index = 0;
  std::uint32_t generation = 0;  ///< Tells apart the things that have had the same index.

  /// False only for a default id. Ask the container whether the thing still exists.
  constexpr explicit operator bool() const { return generation != 0; }
  /// The id as one number, to store or to use as a key. Numbers sort as their ids do, and a default id is 0.
  [[nodiscard]] constexpr std::uint64_t bits() const { return (std::uint64_t{index} << 32U) | generation; }
  /// The inverse of `bits`.
  [[nodiscard]] static constexpr Id from_bits(std::uint64_t bits) {
    return {static_cast<std::uint32_t>(bits >> 32U), static_cast<std::uint32_t>(bits)};
  }

  friend constexpr auto operator<=>(const Id&, const Id&) = default;
};

}  // namespace jostle

template <class Kind>
struct std::hash<jostle::Id<Kind>> {
  std::size_t operator()(jostle::Id<Kind> id) const noexcept { return std::hash<std::uint64_t>{}(id.bits()); }
};
