#include <jostle/formats/geojson.hpp>
#include <jostle/formats/moving_ai.hpp>
#include <jostle/formats/png_map.hpp>
#include <jostle/formats/tiled.hpp>

#include "arrays.hpp"
#include "threads.hpp"
#include "towns.hpp"

// Terrain and maps, and the flow fields that run on them.

namespace jostle::python {
namespace {

using namespace formats;

/// The member of a Python enumeration that is at the same place.
template <class Enum>
nb::object member(nb::handle kind, Enum value) {
  return nb::list(kind)[static_cast<std::size_t>(value)];
}

nb::dict to_dict(const TiledProperties& properties) {
  nb::dict values;
  for (const auto& [name, value] : properties.values) {
    const auto* text = std::get_if<std::string>(&value);
    values[to_text(name)] =
        text != nullptr ? to_text(*text) : std::visit([](const auto& one) { return nb::cast(one); }, value);
  }
  return values;
}

nb::object convert(const TiledPart& part) {
  return make("TiledPart", std::visit([](const auto& def) { return to_python(def); }, part.definition),
              member(python_class("TiledRole"), part.role), part.map_layer, part.gid);
}

nb::object convert(const TiledObject& object) {
  const nb::object kind = member(python_class("TiledObject").attr("Kind"), object.kind);
  return make("TiledObject", object.id, to_text(object.name), to_text(object.type), kind,
              member(python_class("TiledRole"), object.role), object.map_layer, object.position, object.size,
              object.angle, to_list(object.points), object.bounds, object.gid, object.visible,
              to_dict(object.properties));
}

nb::object convert(const TiledLayer& layer) {
  const nb::object kind = member(python_class("TiledLayer").attr("Kind"), layer.kind);
  return make("TiledLayer", to_text(layer.name), to_text(layer.path), kind, layer.count, layer.solid_count,
              layer.sensor_count, layer.visible, to_dict(layer.properties));
}

nb::object convert(const std::string& text) { return to_text(text); }

template <class Item>
nb::list convert_all(const std::vector<Item>& items) {
  nb::list list;
  for (const Item& item : items) list.append(convert(item));
  return list;
}

nb::object tiled_map_object(const nb::bytes& path, const nb::list& solid_layers) {
  TiledOptions options;
  for (const nb::handle name : solid_layers) options.solid_layers.push_back(nb::cast<std::string>(name));
  const std::string file = text_of(path);
  const TiledMap map = without_gil([&] { return read_tiled_map(file, options); });
  nb::dict tiles;
  for (const auto& [id, tile] : map.tiles)
    tiles[nb::int_(id)] = make("TiledTile", to_text(tile.type), to_dict(tile.properties));
  return make("TiledMap", map.orientation, map.infinite, map.columns, map.rows, map.cell_size, map.bounds,
              to_dict(map.properties), convert_all(map.layers), convert_all(map.parts),
              convert_all(map.objects), tiles, map.tile_count, convert_all(map.warnings));
}

TiledPart part_of(nb::handle source) {
  TiledPart part;
  const nb::object kind = python_class("TiledRole");
  const nb::list roles(nb::handle{kind});
  part.role = static_cast<TiledRole>(nb::cast<int>(roles.attr("index")(source.attr("role"))));
  const nb::object def = source.attr("definition");
  if (nb::isinstance(def, python_class("TileGridDef"))) {
    part.definition = nb::cast<TileGridDef>(def);
  } else if (nb::isinstance(def, python_class("OutlineDef"))) {
    part.definition = nb::cast<OutlineDef>(def);
  } else {
    part.definition = nb::cast<BodyDef>(def);
  }
  return part;
}

nb::object add_parts(World& world, const nb::list& parts, int terrain_layer, int sensor_layer,
                     Material material) {
  TiledMap map;
  for (const nb::handle part : parts) map.parts.push_back(part_of(part));
  return to_id_array(map.parts.size(), [&] {
    return without_gil([&] { return add_to_world(world, map, {terrain_layer, sensor_layer, material}); });
  });
}

TileGridDef layout_of(nb::handle grid) {
  TileGridDef layout;
  read_layout(grid, layout);
  return layout;
}

void bind_grid_layout(nb::module_& module) {
  module.def("grid_bounds", [](nb::handle grid) { return layout_of(grid).bounds(); });
  module.def("cell_at", [](nb::handle grid, Vec2 point) { return layout_of(grid).cell_at(point); });
  module.def("nearest_cell", [](nb::handle grid, Vec2 point) { return layout_of(grid).nearest_cell(point); });
  module.def("cell_box", [](nb::handle grid, Cell cell) { return layout_of(grid).cell_box(cell); });
}

void bind_flow_field(nb::module_& module) {
  nb::class_<FlowField>(module, "FlowField")
      .def(nb::init<const TileGridDef&>())
      .def("set_goals",
           [](FlowField& field, Points goals, double max_distance) {
             without_gil([&] { field.set_goals(goals, max_distance); });
           })
      .def("tile", &FlowField::tile)
      .def("set_tile", &FlowField::set_tile)
      .def("distance", &FlowField::distance)
      .def("direction", &FlowField::direction)
      .def("distances",
           [](const FlowField& field, Points points) {
             const NewArray<double> out(points.size(), "f8");
             without_gil([&] { field.distances(points, out.items); });
             return out.array;
           })
      .def("directions", [](const FlowField& field, Points points) {
        const NewArray<Vec2> out(points.size(), "f8", 2);
        without_gil([&] { field.directions(points, out.items); });
        return out.array;
      });
}

}  // namespace

void bind_terrain(nb::class_<World>& world) {
  world.def("add_tiles", &World::add_tiles)
      .def("add_outline", &World::add_outline)
      .def("add_tiled_parts", &add_parts)
      .def("edges", &World::edges)
      .def("terrain", [](const World& self) { return to_array(self.terrain()); })
      .def("is_terrain", &World::is_terrain)
      .def("tile_grid", &World::tile_grid)
      .def("outline", &World::outline)
      .def("tile", &World::tile)
      .def("set_tile", &World::set_tile)
      .def("tile_material", &World::tile_material)
      .def("set_tile_material", &World::set_tile_material, nb::arg(), nb::arg(), nb::arg().none());
}

void bind_maps(nb::module_& module) {
  module.def("read_moving_ai_map", [](const nb::bytes& path) {
    return without_gil([file = text_of(path)] { return read_moving_ai_map(file); });
  });
  module.def("read_png_map", [](const nb::bytes& path) {
    return without_gil([file = text_of(path)] { return read_png_map(file); });
  });
  module.def("read_tiled_map", &tiled_map_object);
  bind_towns(module);
  bind_grid_layout(module);
  bind_flow_field(module);
}

}  // namespace jostle::python
