#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <functional>

namespace jostle {

/// Names one thing in a container. A removed thing's id never names another, because the generation of its
/// index moves on. A default id names nothing.
template <class Kind>
struct Id {
  std::uint32_t index = 0;  ///< Small, and unique among the living: suits indexing your own arrays.
  std::uint32_t generation = 0;

  /// False only for a default id. Ask the container whether the thing still exists.
  constexpr explicit operator bool() const { return generation != 0; }
  /// The id as one number, to store or to use as a key. Numbers sort as their ids do, and a default id is 0.
  [[nodiscard]] constexpr std::uint64_t bits() const { return (std::uint64_t{index} << 32U) | generation; }
  /// The id whose `bits()` are these.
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
