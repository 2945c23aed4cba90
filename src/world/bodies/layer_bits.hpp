#pragma once

#include <cstdint>

namespace jostle::detail {

/// A set of layers, as `LayerMask::bits` gives it.
using LayerBits = std::uint32_t;
inline constexpr LayerBits kEveryLayer = ~LayerBits{0};

[[nodiscard]] constexpr LayerBits bit_of(int layer) { return LayerBits{1} << static_cast<unsigned>(layer); }

}  // namespace jostle::detail
