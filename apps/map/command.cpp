#include "map/command.hpp"

#include <jostle/core/error.hpp>
#include <jostle/formats/tiled.hpp>

#include "map/plot.hpp"
#include "map/summary.hpp"
#include "output/output.hpp"

#include <algorithm>
#include <optional>
#include <system_error>

namespace jostle::cli {
namespace {

void print_warnings(const formats::TiledMap& map) {
  for (const std::string& warning : map.warnings) fmt::print(stderr, "jostle: warning: {}\n", warning);
  const auto has_solids = [](const formats::TiledLayer& layer) { return layer.solid_count > 0; };
  if (!map.layers.empty() && std::none_of(map.layers.begin(), map.layers.end(), has_solids)) {
    fmt::print(stderr, "jostle: name a layer with --solid, or give it a true \"solid\" property in Tiled\n");
  }
}

}  // namespace

void run_map(const MapArguments& arguments) {
  const formats::TiledMap map =
      formats::read_tiled_map(arguments.file, {.solid_layers = arguments.solid_layers});
  Output out;
  std::optional<Output> picture;
  if (!arguments.png.empty()) {
    std::error_code is_new;
    if (std::filesystem::equivalent(arguments.file, arguments.png, is_new)) {
      throw Error("--png is " + arguments.png + ", which would replace the map");
    }
    picture.emplace(arguments.png);
    if (picture->clashes_with(out)) throw Error("--png must name a file other than standard output");
    picture->write(plot_map(map, arguments.file));
    picture->commit();
  }
  out.write(arguments.json ? summary_as_json(map) : summary_as_text(map));
  out.commit();
  print_warnings(map);
}

}  // namespace jostle::cli
