#include <jostle/formats/tiled.hpp>

#include <jostle/core/error.hpp>
#include <jostle/core/limits.hpp>

#include "formats/tiled/layers.hpp"

#include <algorithm>
#include <system_error>
#include <utility>

namespace jostle::formats {
namespace {

using namespace detail::tiled;

void read_header(const Node& root, Draft& draft) {
  TiledMap& map = draft.map;
  map.infinite = root.flag("infinite", false);
  const std::optional<std::int64_t> unsized = map.infinite ? std::optional<std::int64_t>(0) : std::nullopt;
  map.columns = static_cast<int>(root.whole("width", 0, limits::kMaxTiledSide, unsized));
  map.rows = static_cast<int>(root.whole("height", 0, limits::kMaxTiledSide, unsized));
  const Block cells{{}, map.columns, map.rows};
  if (!map.infinite) check_area(root, cells);
  map.cell_size = {static_cast<double>(root.whole("tilewidth", 1, limits::kMaxTiledSide)),
                   static_cast<double>(root.whole("tileheight", 1, limits::kMaxTiledSide))};
  draft.assets.set_cell_size(map.cell_size);
  draft.projection = Projection(root, map.cell_size, map.rows);
  map.orientation =
      draft.projection.orientation() == Orientation::kOrthogonal ? "orthogonal" : root.text("orientation");
  map.properties = read_properties(root, draft.ledger).flattened();
  if (!map.infinite && cells.area() > 0) draft.cover(draft.projection.bounds(cells));
}

TiledMap read_map(const std::string& path, const TextFile& file, const TiledOptions& options) {
  Ledger ledger;
  Assets assets(options, ledger);
  Draft draft{assets, ledger};
  TiledMap& map = draft.map;
  assets.open(path, file, "map", [&](const Node& root) {
    read_header(root, draft);
    draft.tilesets = TilesetTable(root, assets);
    map.tiles = draft.tilesets.descriptions(ledger.result);
    read_layers(root, options.solid_layers, draft);
  });
  map.bounds = draft.bounds.value_or(Aabb{});
  map.warnings = std::move(ledger.warnings);
  const auto is_solid = [](const TiledPart& part) { return part.role == TiledRole::kSolid; };
  if (std::none_of(map.parts.begin(), map.parts.end(), is_solid)) {
    map.warnings.push_back(file.name + ": nothing is solid; " + list_layers(map));
  }
  return std::move(map);
}

/// A pipe or a device that a map names could keep the reader waiting for ever.
TextFile read_named_file(const std::filesystem::path& path) {
  std::error_code ignored;
  if (std::filesystem::is_other(path, ignored)) throw Error(path.string() + ": is not an ordinary file");
  return read_text_file(path, limits::kMaxTiledTextBytes);
}

TextFile decoded(TextFile file) { return decode_text(std::move(file.name), std::move(file.text)); }

/// The caller's `read_file` may give raw bytes.
TiledOptions with_decoding(const TiledOptions& options) {
  TiledOptions result = options;
  if (options.read_file) {
    result.read_file = [&options](const std::filesystem::path& path) {
      return decoded(options.read_file(path));
    };
  }
  return result;
}

}  // namespace

TiledMap read_tiled_map(const std::filesystem::path& path, const TiledOptions& options) {
  TiledOptions complete = with_decoding(options);
  if (!complete.read_file) complete.read_file = read_named_file;
  const std::u8string name = path.generic_u8string();
  return read_map(
      {name.begin(), name.end()},
      options.read_file ? complete.read_file(path) : read_text_file(path, limits::kMaxTiledTextBytes),
      complete);
}

TiledMap parse_tiled_map(TextFile file, const TiledOptions& options) {
  const TextFile text = decoded(std::move(file));
  return read_map(text.name, text, with_decoding(options));
}

}  // namespace jostle::formats
