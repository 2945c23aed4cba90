#include "towns.hpp"

#include <jostle/formats/geojson.hpp>
#include <jostle/world/world.hpp>

#include "arrays.hpp"
#include "threads.hpp"

namespace jostle::python {
namespace {

formats::TownProjection projection_of(nb::handle source) {
  formats::TownProjection projection;
  read_field(source, "meridian", projection.meridian);
  read_field(source, "scale", projection.scale);
  read_field(source, "corner", projection.corner);
  return projection;
}

std::vector<OutlineDef> outlines_of(nb::handle source) {
  std::vector<OutlineDef> outlines;
  for (const nb::handle outline : source) outlines.push_back(nb::cast<OutlineDef>(outline));
  return outlines;
}

// `source` is the file's text if it has a `name`, and otherwise its path.
nb::object read_town(const nb::bytes& source, const std::string& name, const nb::list& solid, double unit) {
  formats::GeoJsonOptions options{.unit = unit};
  for (const nb::handle choice : solid) options.solid.push_back(nb::cast<std::string>(choice));
  std::string bytes(source.c_str(), source.size());
  return town_object(without_gil([&] {
    return name.empty() ? formats::read_geojson(bytes, options)
                        : formats::parse_geojson({name, std::move(bytes)}, options);
  }));
}

nb::object project_points(nb::handle source, Points points, bool is_to_lon_lat) {
  const formats::TownProjection projection = projection_of(source);
  const NewArray<Vec2> out(points.size(), "f8", 2);
  std::ranges::transform(points, out.items.begin(), [&](Vec2 point) {
    if (!is_to_lon_lat) return projection.to_point({point.x, point.y});
    const formats::LonLat place = projection.to_lon_lat(point);
    return Vec2{place.lon, place.lat};
  });
  return out.array;
}

}  // namespace

formats::Town town_of(nb::handle source) {
  formats::Town town{.outlines = outlines_of(source.attr("outlines"))};
  read_field(source, "bounds", town.bounds);
  if (const nb::object projection = source.attr("projection"); !projection.is_none())
    town.projection = projection_of(projection);
  return town;
}

nb::object town_object(const formats::Town& town) {
  nb::object projection = nb::none();
  if (town.projection)
    projection =
        make("TownProjection", town.projection->meridian, town.projection->scale, town.projection->corner);
  nb::list warnings;
  for (const std::string& text : town.warnings)
    warnings.append(nb::bytes(text.data(), text.size()).attr("decode")("utf-8", "replace"));
  return make("Town", to_list(town.outlines), town.bounds, projection, town.feature_count, town.solid_count,
              warnings);
}

void bind_towns(nb::module_& module) {
  module.def("read_town", &read_town);
  module.def("project_points", &project_points);
  module.def("solid_area", [](nb::handle source) {
    return without_gil([outlines = outlines_of(source)] { return formats::solid_area(outlines); });
  });
  module.def("add_town", [](World& world, nb::handle source, int layer, Material material) {
    const formats::Town town = town_of(source);
    return to_id_array(town.outlines.size(), [&] {
      return without_gil([&] { return formats::add_town(world, town, {layer, material}); });
    });
  });
}

}  // namespace jostle::python
