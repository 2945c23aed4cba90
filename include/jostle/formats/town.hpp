#pragma once

#include <jostle/core/aabb.hpp>
#include <jostle/core/vec2.hpp>
#include <jostle/world/body.hpp>
#include <jostle/world/layers.hpp>
#include <jostle/world/terrain.hpp>

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

// A town is measured in metres from its north-west corner. x points east and y south, so north is up.

namespace jostle {
class World;
}

namespace jostle::formats {

/// A place on the Earth, in degrees.
struct LonLat {
  double lon = 0;
  double lat = 0;

  friend bool operator==(const LonLat&, const LonLat&) = default;
};

/// Converts between a town's metres and longitude and latitude. It is a transverse Mercator projection of the
/// WGS 84 ellipsoid.
struct TownProjection {
  double meridian = 0;  ///< The central meridian, in degrees.
  double scale = 1;     ///< The scale factor on that meridian.
  Vec2 corner{};        ///< The town's (0, 0), in metres east of the meridian and north of the equator.

  /// The longitude and latitude of a point of the town.
  [[nodiscard]] LonLat to_lon_lat(Vec2 point) const;
  /// The point of the town at a longitude and latitude.
  [[nodiscard]] Vec2 to_point(LonLat place) const;

  friend bool operator==(const TownProjection&, const TownProjection&) = default;
};

/// The walls of a GeoJSON file.
struct Town {
  /// A closed outline for each polygon, and a chain for each line. Each one's tag is the number of its
  /// feature, counted from 1.
  ///
  /// A courtyard is part of its building's outline, and is joined to the outer wall by a cut of no width.
  std::vector<OutlineDef> outlines{};
  Aabb bounds{};  ///< The box around the walls, with room for a street on each side.
  /// The projection is empty if the file's coordinates cannot be converted to longitude and latitude.
  std::optional<TownProjection> projection{};
  std::size_t feature_count = 0;        ///< The number of features in the file.
  std::size_t solid_count = 0;          ///< How many of those became walls.
  std::vector<std::string> warnings{};  ///< What was repaired, skipped or assumed. Each names the file.
};

/// The area that the closed outlines cover. Overlaps count once. Throws `Error` for a point that is not
/// finite, or if the work would exceed `limits::kMaxTownEffort`.
[[nodiscard]] double solid_area(std::span<const OutlineDef> outlines);

/// The layer and the material that `add_town` gives to a town's walls.
struct TownWorldOptions {
  int layer = kTerrainLayer;
  Material material{};
};

/// Adds `town.outlines`, and returns their ids in the same order. Throws `Error`, and changes nothing, if the
/// world refuses one.
std::vector<BodyId> add_town(World& world, const Town& town, const TownWorldOptions& options = {});

}  // namespace jostle::formats
