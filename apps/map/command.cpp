#include "map/command.hpp"

#include <jostle/core/error.hpp>
#include <jostle/formats/geojson.hpp>
#include <jostle/formats/tiled.hpp>

#include "map/plot.hpp"
#include "map/summary.hpp"
#include "map/town_summary.hpp"
#include "output/file_format.hpp"
#include "output/output.hpp"
#include "output/progress.hpp"

#include <algorithm>
#include <optional>

namespace jostle::cli {
namespace {

void print_warnings(const formats::TiledMap& map) {
  warn(map.warnings);
  const auto has_solids = [](const formats::TiledLayer& layer) { return layer.solid_count > 0; };
  if (!map.layers.empty() && std::none_of(map.layers.begin(), map.layers.end(), has_solids)) {
    tell("name a layer with --solid, or give it a true \"solid\" property in Tiled");
  }
}

// `map` is a Tiled map or a town.
void write_outputs(const MapArguments& arguments, const auto& map, const std::string& summary) {
  Output out;
  std::optional<Output> picture;
  if (!arguments.png.empty()) {
    refuse_to_replace_input(arguments.file, arguments.png, "plot", "map");
    check_png_name(arguments.png);
    picture.emplace(arguments.png);
    if (picture->clashes_with(out))
      throw Error(arguments.png + ": cannot take both the plot and the summary; name a file");
    picture->write(plot_map(map, arguments.file));
    picture->finish();
  }
  try {
    out.write(summary);
    out.commit();
  } catch (const PipeClosed&) {
    // The reader has seen enough of the summary, but still wants the picture.
  }
  if (picture) picture->commit();
}

void describe_town(const MapArguments& arguments) {
  const std::string& name = arguments.file;
  const formats::Town town = formats::read_geojson(name, {arguments.solid_layers, arguments.unit});
  write_outputs(arguments, town, arguments.json ? summary_as_json(town, name) : summary_as_text(town, name));
  warn(town.warnings);
}

}  // namespace

void run_map(const MapArguments& arguments) {
  if (formats::is_geojson_file(arguments.file)) return describe_town(arguments);
  if (arguments.unit != 1) throw Error("--cell-size is only for a GeoJSON file");
  const formats::TiledMap map =
      formats::read_tiled_map(arguments.file, {.solid_layers = arguments.solid_layers});
  write_outputs(arguments, map, arguments.json ? summary_as_json(map) : summary_as_text(map));
  print_warnings(map);
}

}  // namespace jostle::cli
