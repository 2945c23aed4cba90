#include "formats/geojson/geometry.hpp"

#include "core/check.hpp"
#include "formats/strings.hpp"

#include <utility>

namespace jostle::detail::geojson {
namespace {

const Json& as_list(const Json& value) {
  if (value.is_array()) return value;
  throw Error(std::string("its geometry has a ") + value.type_name() + " where its type needs a list");
}

// A height, or anything else after the first two numbers, is left out.
Vec2 position_of(const Json& value) {
  if (as_list(value).size() < 2 || !value[0].is_number() || !value[1].is_number())
    throw Error("a position is " + in_quotes(value.dump()) + ", but must be two or three numbers");
  const Vec2 position{value[0].get<double>(), value[1].get<double>()};
  check_vector("a position", position);
  return position;
}

Ring points_of(const Json& list) {
  Ring points;
  points.reserve(as_list(list).size());
  for (const Json& value : list) points.push_back(position_of(value));
  return points;
}

class GeometryReader {
 public:
  GeometryReader(Purpose purpose, const Source& source, Walls& walls)
      : purpose_(purpose), source_(source), walls_(walls) {}

  void read(const Json& geometry) {
    if (geometry.is_null()) return note(Flaw::kNoGeometry);
    const Json& name = member(geometry, "type");
    if (!name.is_string()) throw Error("its geometry has no type");
    const std::string type = lower_case(name.get_ref<const std::string&>());
    const Json& coordinates = member(geometry, "coordinates");
    if (type == "geometrycollection") {
      for (const Json& part : as_list(member(geometry, "geometries"))) read(part);
    } else if (type == "point" || type == "multipoint") {
      skip();
    } else if (type == "polygon" || type == "multipolygon") {
      read_parts(coordinates, type != "polygon", &GeometryReader::read_polygon);
    } else if (type == "linestring" || type == "multilinestring") {
      read_parts(coordinates, type != "linestring", &GeometryReader::read_line);
    } else {
      throw Error("GeoJSON has no geometry of the type " + in_quotes(name.get<std::string>()));
    }
  }

 private:
  void note(Flaw flaw) { walls_.flaws.note(flaw, source_); }

  // Where the walls are just all polygons, nobody expects the other shapes among them.
  void skip() {
    if (purpose_.is_building || purpose_.is_chosen) note(Flaw::kNotAWall);
  }

  void read_parts(const Json& coordinates, bool has_many, void (GeometryReader::*read_part)(const Json&)) {
    if (coordinates.empty()) return note(Flaw::kNoGeometry);
    if (!has_many) return (this->*read_part)(coordinates);
    for (const Json& part : as_list(coordinates)) (this->*read_part)(part);
  }

  void read_polygon(const Json& rings) {
    if (as_list(rings).empty() || rings.front().empty()) return note(Flaw::kFlat);
    Wall wall{.source = source_};
    for (const Json& list : rings) {
      Ring ring = points_of(list);
      if (ring.empty()) continue;
      if (ring.front() != ring.back()) note(Flaw::kUnclosed);
      wall.rings.push_back(std::move(ring));
    }
    walls_.all.push_back(std::move(wall));
  }

  void read_line(const Json& list) {
    if (!purpose_.is_building && !purpose_.is_chosen) return;
    Ring points = points_of(list);
    if (points.empty()) return note(Flaw::kFlat);
    const bool is_area = purpose_.is_building && points.front() == points.back();
    if (!is_area && !purpose_.is_chosen) return skip();
    walls_.all.push_back({{std::move(points)}, !is_area, source_});
  }

  Purpose purpose_;
  Source source_;
  Walls& walls_;
};

}  // namespace

void add_geometry(const Json& geometry, Purpose purpose, const Source& source, Walls& walls) {
  GeometryReader(purpose, source, walls).read(geometry);
}

}  // namespace jostle::detail::geojson
