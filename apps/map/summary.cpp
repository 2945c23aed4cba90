#include "map/summary.hpp"

#include "map/json_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace jostle::cli {
namespace {

using formats::TiledLayer;
using formats::TiledMap;

struct Totals {
  std::size_t solid = 0;  // Cells and objects.
  std::size_t sensors = 0;
  std::array<std::size_t, 3> parts{};  // Grids, outlines and bodies.
  std::size_t one_way = 0;
};

Totals totals_of(const TiledMap& map) {
  Totals totals;
  for (const TiledLayer& layer : map.layers) {
    totals.solid += layer.solid_count;
    totals.sensors += layer.sensor_count;
  }
  for (const formats::TiledPart& part : map.parts) {
    ++totals.parts[part.definition.index()];
    if (std::visit([](const auto& def) { return def.one_way.has_value(); }, part.definition))
      ++totals.one_way;
  }
  return totals;
}

const char* kind_name(const TiledLayer& layer) {
  constexpr std::array kNames{"tiles", "objects", "image", "group"};
  return kNames[static_cast<std::size_t>(layer.kind)];
}

std::string on_one_line(std::string text) {
  std::replace_if(text.begin(), text.end(), is_control, ' ');
  return text;
}

std::string layer_as_json(const TiledLayer& layer) {
  return fmt::format(R"({{"path": {}, "kind": "{}", "count": {}, "solid": {}, "sensors": {}}})",
                     json_string(layer.path), kind_name(layer), layer.count, layer.solid_count,
                     layer.sensor_count);
}

}  // namespace

std::string summary_as_text(const TiledMap& map) {
  const Totals totals = totals_of(map);
  const std::string cells = map.infinite ? "infinite, with" : fmt::format("{} x {}", map.columns, map.rows);
  std::string text = fmt::format("map       {}, {} cells of {} x {}\n", map.orientation, cells,
                                 map.cell_size.x, map.cell_size.y);
  text += fmt::format("bounds    ({:.10g}, {:.10g}) to ({:.10g}, {:.10g})\n", map.bounds.min.x,
                      map.bounds.min.y, map.bounds.max.x, map.bounds.max.y);
  text += fmt::format("read      tiles: {}, objects: {}\n", map.tile_count, map.objects.size());
  text += fmt::format("of those  solid: {}, sensors: {}\n", totals.solid, totals.sensors);
  text += fmt::format("made      grids: {}, outlines: {}, bodies: {} (one-way: {})\n", totals.parts[0],
                      totals.parts[1], totals.parts[2], totals.one_way);
  if (!map.layers.empty()) text += "\nkind        count     solid   sensors  layer\n";
  for (const TiledLayer& layer : map.layers) {
    text += fmt::format("{:7} {:9} {:9} {:9}  {}{}\n", kind_name(layer), layer.count, layer.solid_count,
                        layer.sensor_count, on_one_line(layer.path), layer.visible ? "" : " (hidden)");
  }
  return text;
}

std::string summary_as_json(const TiledMap& map) {
  const Totals totals = totals_of(map);
  return fmt::format(
      R"({{"orientation": "{}", "infinite": {}, "columns": {}, "rows": {}, "cell_size": [{}, {}], )"
      R"("bounds": [{}, {}, {}, {}], "tiles": {}, "objects": {}, "solid": {}, "sensors": {}, )"
      R"("grids": {}, "outlines": {}, "bodies": {}, "one_way": {}, "layers": {}, "warnings": {}}})"
      "\n",
      map.orientation, map.infinite, map.columns, map.rows, map.cell_size.x, map.cell_size.y,
      map.bounds.min.x, map.bounds.min.y, map.bounds.max.x, map.bounds.max.y, map.tile_count,
      map.objects.size(), totals.solid, totals.sensors, totals.parts[0], totals.parts[1], totals.parts[2],
      totals.one_way, json_list(map.layers, layer_as_json), json_list(map.warnings, json_string));
}

}  // namespace jostle::cli
