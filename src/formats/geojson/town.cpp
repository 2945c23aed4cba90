#include <jostle/formats/town.hpp>

#include <jostle/world/world.hpp>

#include "world/addition_mark.hpp"

#include <GeographicLib/TransverseMercator.hpp>

namespace jostle::formats {
namespace {

// Its scale is 1, so that one object serves every town.
const GeographicLib::TransverseMercator& transverse_mercator() {
  static const GeographicLib::TransverseMercator projection(GeographicLib::Constants::WGS84_a(),
                                                            GeographicLib::Constants::WGS84_f(), 1);
  return projection;
}

}  // namespace

LonLat TownProjection::to_lon_lat(Vec2 point) const {
  LonLat place;
  transverse_mercator().Reverse(meridian, (corner.x + point.x) / scale, (corner.y - point.y) / scale,
                                place.lat, place.lon);
  return place;
}

Vec2 TownProjection::to_point(LonLat place) const {
  double east = 0;
  double north = 0;
  transverse_mercator().Forward(meridian, place.lat, place.lon, east, north);
  return {east * scale - corner.x, corner.y - north * scale};
}

std::vector<BodyId> add_town(World& world, const Town& town, const TownWorldOptions& options) {
  std::vector<BodyId> ids;
  ids.reserve(town.outlines.size());
  const detail::AdditionMark mark(world);
  try {
    for (OutlineDef outline : town.outlines) {
      outline.layer = options.layer;
      outline.material = options.material;
      ids.push_back(world.add_outline(outline));
    }
  } catch (...) {
    mark.undo(ids);
    throw;
  }
  return ids;
}

}  // namespace jostle::formats
