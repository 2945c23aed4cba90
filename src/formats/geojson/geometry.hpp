#pragma once

#include "formats/geojson/json_items.hpp"
#include "formats/geojson/walls.hpp"

namespace jostle::detail::geojson {

/// Why a feature is read, which decides what becomes of its lines and points.
struct Purpose {
  bool is_building = false;  ///< A line that ends where it starts is then a polygon.
  bool is_chosen = false;    ///< Any other line is then a wall.
};

/// Adds the walls of a geometry, and notes its flaws. Throws `Error`, with the cause alone, if it is
/// malformed.
void add_geometry(const Json& geometry, Purpose purpose, const Source& source, Walls& walls);

}  // namespace jostle::detail::geojson
