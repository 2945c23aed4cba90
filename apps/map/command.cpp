#include "map/command.hpp"

#include <jostle/core/error.hpp>
#include <jostle/formats/tiled.hpp>

#include "map/plot.hpp"
#include "map/summary.hpp"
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

}  // namespace

void run_map(const MapArguments& arguments) {
  const formats::TiledMap map =
      formats::read_tiled_map(arguments.file, {.solid_layers = arguments.solid_layers});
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
    out.write(arguments.json ? summary_as_json(map) : summary_as_text(map));
    out.commit();
  } catch (const PipeClosed&) {
    // The reader has seen enough of the summary, but still wants the picture.
  }
  if (picture) picture->commit();
  print_warnings(map);
}

}  // namespace jostle::cli
