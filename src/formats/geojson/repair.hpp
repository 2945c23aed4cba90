#pragma once

#include "formats/geojson/rings.hpp"

#include <vector>

namespace jostle::detail::geojson {

/// The rings of a polygon as closed outlines that a world takes, and what was wrong with them.
struct RepairedPolygon {
  std::vector<Ring> outlines;
  bool had_flat_ring = false;
  bool had_crossing = false;
  bool had_stray_hole = false;
  bool is_beyond_repair = false;
};

/// The first of `rings` is the outer one. Throws `Error` past a limit.
[[nodiscard]] RepairedPolygon repair_polygon(std::vector<Ring> rings, Effort& effort);

/// Leaves one of each run of equal points.
void drop_repeats(std::vector<Vec2>& points);

}  // namespace jostle::detail::geojson
