#pragma once

#include <jostle/world/terrain.hpp>

#include <cstdint>

namespace jostle::outbreak {

/// Avenues, streets, blocks, squares and parks.
[[nodiscard]] TileGridDef generate_city(int columns, int rows, std::uint64_t seed);

/// Open country on the left two fifths, and then a town behind a wall with one gate.
[[nodiscard]] TileGridDef generate_fort(int columns, int rows, std::uint64_t seed);

}  // namespace jostle::outbreak
