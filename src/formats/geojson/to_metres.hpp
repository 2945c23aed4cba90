#pragma once

#include "formats/geojson/walls.hpp"

namespace jostle::detail::geojson {

/// Moves the walls from the file's coordinates to the town's. Returns that town without outlines: its bounds,
/// its projection and the warnings about them. Throws `Error` for a position that is not on the Earth, or for
/// too wide a town.
[[nodiscard]] formats::Town convert_to_metres(Walls& walls, const formats::TextFile& file, double unit);

}  // namespace jostle::detail::geojson
