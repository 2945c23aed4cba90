#pragma once

#include <jostle/formats/town.hpp>

#include <cstdint>
#include <optional>
#include <string_view>

namespace jostle::detail::geojson {

/// What a file's coordinates mean.
struct CoordinateSystem {
  enum class Kind : std::uint8_t { kUnknown, kDegrees, kWebMercator, kWorldMercator, kUtm };
  Kind kind = Kind::kUnknown;
  formats::TownProjection zone{};  ///< For UTM. Its corner is where the zone's coordinates are (0, 0).
};

/// The system of a name such as "EPSG:4326" or "urn:ogc:def:crs:EPSG::25832".
[[nodiscard]] CoordinateSystem system_named(std::string_view name);

/// The longitude and latitude of a position in degrees or in either Mercator projection.
[[nodiscard]] Vec2 to_degrees(CoordinateSystem::Kind kind, Vec2 position);

}  // namespace jostle::detail::geojson
