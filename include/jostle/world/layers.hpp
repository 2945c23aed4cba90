#pragma once

#include <cstdint>
#include <initializer_list>

namespace jostle {

inline constexpr int kLayerCount = 32;
/// The layer that terrain is on by default.
inline constexpr int kTerrainLayer = 31;

/// A set of layers, one bit each.
using LayerMask = std::uint32_t;
inline constexpr LayerMask kAllLayers = 0xffffffffU;

/// The mask of the given layers. Throws `Error` for a layer that is not from 0 to 31.
[[nodiscard]] LayerMask layer_mask(std::initializer_list<int> layers);

/// What happens between two layers. `report` without `solid` is a sensor; with neither, the pair costs
/// nothing.
struct Rule {
  bool solid = true;   ///< Push apart.
  bool report = true;  ///< Make events.
  bool stay = true;    ///< Include `Phase::kStay` events.

  friend bool operator==(const Rule&, const Rule&) = default;
};

}  // namespace jostle
