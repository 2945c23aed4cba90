#include "formats/geojson/coordinate_system.hpp"

#include "formats/strings.hpp"

#include <GeographicLib/Ellipsoid.hpp>

#include <algorithm>
#include <array>

namespace jostle::detail::geojson {
namespace {

// A run of EPSG codes for consecutive zones of UTM, on a datum within a metre or two of WGS 84.
struct UtmCodes {
  std::size_t zone_zero = 0;
  std::size_t first_zone = 0;
  std::size_t last_zone = 0;
  bool is_south = false;
};

constexpr std::array kUtmCodes{
    UtmCodes{32600, 1, 60, false},   // WGS 84
    UtmCodes{32700, 1, 60, true},    // WGS 84
    UtmCodes{25800, 28, 37, false},  // ETRS89
    UtmCodes{26900, 1, 23, false},   // NAD83
    UtmCodes{28300, 48, 58, true},   // GDA94
    UtmCodes{7800, 46, 59, true},    // GDA2020
};
// WGS 84 with and without heights, ETRS89, NAD83, GDA94 and GDA2020.
constexpr std::array<std::size_t, 6> kDegreeCodes{4326, 4979, 4258, 4269, 4283, 7844};
constexpr std::array<std::size_t, 4> kWebMercatorCodes{3857, 3785, 900913, 102100};
constexpr std::size_t kWorldMercatorCode = 3395;

formats::TownProjection utm_zone(std::size_t zone, bool is_south) {
  constexpr double kZoneWidth = 6;
  constexpr double kMeridianOfZoneZero = -183;
  constexpr double kFalseEasting = 500'000;
  constexpr double kFalseNorthing = 10'000'000;
  return {kMeridianOfZoneZero + kZoneWidth * static_cast<double>(zone),
          GeographicLib::Constants::UTM_k0(),
          {-kFalseEasting, is_south ? -kFalseNorthing : 0}};
}

}  // namespace

CoordinateSystem system_named(std::string_view name) {
  using Kind = CoordinateSystem::Kind;
  const std::string text = lower_case(trimmed(name));
  if (text.ends_with("crs84") || text.ends_with("crs:84")) return {Kind::kDegrees};
  if (text.find("epsg") == std::string::npos && text.find("esri") == std::string::npos) return {};
  const std::size_t code = whole_number(text.substr(text.find_last_not_of("0123456789") + 1)).value_or(0);
  if (std::ranges::count(kDegreeCodes, code) > 0) return {Kind::kDegrees};
  if (std::ranges::count(kWebMercatorCodes, code) > 0) return {Kind::kWebMercator};
  if (code == kWorldMercatorCode) return {Kind::kWorldMercator};
  for (const UtmCodes& codes : kUtmCodes) {
    if (code >= codes.zone_zero + codes.first_zone && code <= codes.zone_zero + codes.last_zone)
      return {Kind::kUtm, utm_zone(code - codes.zone_zero, codes.is_south)};
  }
  return {};
}

// In a Mercator projection, y is the isometric latitude. The web's takes the Earth for a sphere.
Vec2 to_degrees(CoordinateSystem::Kind kind, Vec2 position) {
  using GeographicLib::Ellipsoid;
  if (kind == CoordinateSystem::Kind::kDegrees) return position;
  static const Ellipsoid sphere(GeographicLib::Constants::WGS84_a(), 0);
  const Ellipsoid& earth = kind == CoordinateSystem::Kind::kWebMercator ? sphere : Ellipsoid::WGS84();
  const Vec2 angles = position / (earth.EquatorialRadius() * GeographicLib::Math::degree());
  return {angles.x, earth.InverseIsometricLatitude(angles.y)};
}

}  // namespace jostle::detail::geojson
