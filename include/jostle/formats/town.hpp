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

/// Where a town lies: a transverse Mercator projection of the WGS 84 ellipsoid.
struct TownProjection {
  double meridian = 0;  ///< The central one, in degrees.
  double scale = 1;     ///< On that meridian.
  Vec2 corner{};        ///< The town's (0, 0), in metres east of the meridian and north of the equator.

  [[nodiscard]] LonLat to_lon_lat(Vec2 point) const;
  [[nodiscard]] Vec2 to_point(LonLat place) const;

  friend bool operator==(const TownProjection&, const TownProjection&) = default;
};

/// The walls of a GeoJSON file.
struct Town {
  /// A closed outline for each polygon, and a chain for each line. A courtyard is part of its building's
  /// outline, to which a cut of no width joins it. A tag is the number of the feature, from 1.
  std::vector<OutlineDef> outlines{};
  Aabb bounds{};  ///< The walls, and a street around them.
  /// There is none if the file's coordinates cannot be turned into longitudes and latitudes.
  std::optional<TownProjection> projection{};
  std::size_t feature_count = 0;        ///< In the file.
  std::size_t solid_count = 0;          ///< The features that gave walls.
  std::vector<std::string> warnings{};  ///< What was repaired, skipped or assumed. Each names the file.
};

/// The area that closed outlines cover. Where they overlap, it counts once. Throws `Error` for a point that
/// is not finite, or if they are tangled past `limits::kMaxTownEffort`.
[[nodiscard]] double solid_area(std::span<const OutlineDef> outlines);

/// How a town's walls enter a world.
struct TownWorldOptions {
  int layer = kTerrainLayer;
  Material material{};
};

/// Adds `town.outlines`, and returns their ids in the same order. Throws `Error`, and changes nothing, if the
/// world refuses one.
std::vector<BodyId> add_town(World& world, const Town& town, const TownWorldOptions& options = {});

}  // namespace jostle::formats
