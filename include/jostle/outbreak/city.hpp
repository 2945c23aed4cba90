#pragma once

#include <jostle/core/aabb.hpp>
#include <jostle/core/vec2.hpp>
#include <jostle/world/terrain.hpp>

#include <cstddef>
#include <cstdint>

// An outbreak takes place on a tile grid, whose solid tiles are buildings and whose border is a wall.

namespace jostle::outbreak {

/// A city of avenues, streets, blocks, squares and parks, with cells of 1 by 1 and room for `people` to walk.
/// Throws `Error` if that takes more than `limits::kMaxTiles` cells.
[[nodiscard]] TileGridDef generate_city(std::size_t people, std::uint64_t seed);

/// A field with no buildings.
[[nodiscard]] TileGridDef open_field(Vec2 size);

/// The area that `city` covers.
[[nodiscard]] Aabb bounds_of(const TileGridDef& city);

/// Whether `point` is in a building or outside the city.
[[nodiscard]] bool is_blocked(const TileGridDef& city, Vec2 point);

}  // namespace jostle::outbreak
