#include "formats/tiled/tileset.hpp"

#include <jostle/core/limits.hpp>

#include "formats/strings.hpp"
#include "formats/tiled/assets.hpp"
#include "formats/tiled/fault.hpp"
#include "formats/tiled/projection.hpp"

#include <algorithm>
#include <utility>

namespace jostle::detail::tiled {
namespace {

Vec2 read_size(const Node& node, const char* width, const char* height, Vec2 fallback) {
  const auto side = [&](const char* key, double otherwise) {
    const std::int64_t pixels = node.whole(key, 0, limits::kMaxTiledSide, 0);
    return pixels > 0 ? static_cast<double>(pixels) : otherwise;
  };
  return {side(width, fallback.x), side(height, fallback.y)};
}

bool has_image(const Node& node) { return node.part("image") != nullptr || node.value("image") != nullptr; }

Vec2 image_size(const Node& node, Vec2 fallback) {
  const Node* image = node.part("image");
  return image != nullptr ? read_size(*image, "width", "height", fallback)
                          : read_size(node, "imagewidth", "imageheight", fallback);
}

/// Old files have no count, and some do not give their image's size either.
std::int64_t count_tiles(const Node& node, Vec2 tile_size) {
  if (const std::int64_t count = node.whole("tilecount", 0, kMaxId, 0); count > 0) return count;
  const Vec2 image = image_size(node, {});
  if (image.x == 0 || image.y == 0) return kMaxId;
  const auto spacing = static_cast<double>(node.whole("spacing", 0, limits::kMaxTiledSide, 0));
  const auto margin = static_cast<double>(node.whole("margin", 0, limits::kMaxTiledSide, 0));
  const auto fit = [&](double pixels, double tile) {
    return std::max<std::int64_t>(0,
                                  static_cast<std::int64_t>((pixels - margin + spacing) / (tile + spacing)));
  };
  return fit(image.x, tile_size.x) * fit(image.y, tile_size.y);
}

std::optional<Vec2> read_alignment(const Node& node) {
  const std::size_t index =
      node.choice("objectalignment", {"unspecified", "topleft", "top", "topright", "left", "center", "right",
                                      "bottomleft", "bottom", "bottomright"});
  if (index == 0) return std::nullopt;
  const std::size_t row = (index - 1) / 3;
  return Vec2{static_cast<double>((index - 1) % 3), static_cast<double>(row)} / 2;
}

/// Collision shapes may be drawn on an isometric cell at the foot of the picture.
Affine shape_projection(const Node* grid, Vec2 tile_size) {
  if (grid == nullptr || grid->text("orientation") != "isometric") return {};
  const Vec2 cell = read_size(*grid, "width", "height", tile_size);
  return translation({0, tile_size.y - cell.y}) * isometric_objects(cell, 1);
}

class TileReader {
 public:
  TileReader(const Node& tileset, const Tile& plain, Assets& assets)
      : grid_(tileset.part("grid")), plain_(plain), assets_(assets), ledger_(assets.ledger()) {}

  Tile read(const Node& node) {
    ledger_.result.spend(sizeof(Tile));
    Tile tile{.size = read_size(node, "width", "height", image_size(node, plain_.size)),
              .type = class_of(node),
              .properties = read_properties(node, ledger_)};
    if (const Node* group = node.part("objectgroup")) {
      // Tiled moves the properties of a tile's group of shapes to the tile, where the tile's own win.
      tile.properties.by_name.merge(read_properties(*group, ledger_).by_name);
      add_shapes(*group, tile);
    }
    tile.marks = read_marks(tile.properties, node.line, ledger_).over(plain_.marks);
    return tile;
  }

 private:
  void add_shapes(const Node& group, Tile& tile) {
    const Affine projection = shape_projection(grid_, tile.size);
    for (const Node* node : group.items("object", "objects")) {
      ObjectSpec object = read_object(*node, {}, assets_);
      // Points and texts on a tile mark places, such as where a sword is held.
      if (object.figure.kind == FigureKind::kPoint || object.figure.kind == FigureKind::kText) continue;
      const Affine place = placement_of(object, projection);
      tile.shapes.push_back(
          {std::move(object.figure), place, read_marks(object.properties, node->line, ledger_)});
    }
  }

  const Node* grid_;
  const Tile& plain_;
  Assets& assets_;
  Ledger& ledger_;
};

/// Before Tiled 1.2, JSON had the id as the tile's key.
std::uint32_t id_of(const Node& tile) {
  const std::optional<std::size_t> key = whole_number(tile.name);
  return static_cast<std::uint32_t>(key && *key <= kMaxId ? *key : tile.whole("id", 0, kMaxId));
}

void read_tiles(const Node& node, Tileset& tileset, Assets& assets) {
  TileReader reader(node, tileset.plain, assets);
  for (const Node* tile : node.items("tile", "tiles")) {
    const std::uint32_t id = id_of(*tile);
    tileset.tiles[id] = within(tile->line, "tile " + std::to_string(id), [&] { return reader.read(*tile); });
    if (!has_image(*tile)) continue;
    // A collection of images has only the tiles that it lists. Tiled gives any other the size of a cell.
    tileset.plain_count = 0;
    tileset.stray.size = assets.cell_size();
  }
}

/// Before Tiled 1.2, JSON had the tiles' properties apart from the tiles, and their types apart from those.
void read_early_properties(const Node& node, Tileset& tileset, Ledger& ledger) {
  std::map<std::string_view, const Node*> types;
  for (const Node* each : node.items("", "tilepropertytypes")) types[each->name] = each;
  for (const Node* list : node.items("", "tileproperties")) {
    Tile& tile = tileset.tiles.try_emplace(id_of(*list), tileset.plain).first->second;
    PropertySet own = read_property_list(*list, types[list->name], ledger);
    tile.marks = read_marks(own, list->line, ledger).over(tile.marks);
    own.by_name.merge(tile.properties.by_name);
    tile.properties = std::move(own);
  }
}

}  // namespace

Tileset read_tileset(const Node& node, Assets& assets) {
  Ledger& ledger = assets.ledger();
  Tileset tileset{.name = node.text("name"),
                  .alignment = read_alignment(node),
                  .fits_cell = node.choice("tilerendersize", {"tile", "grid"}) == 1,
                  .keeps_aspect = node.choice("fillmode", {"stretch", "preserve-aspect-fit"}) == 1};
  if (const Node* offset = node.part("tileoffset")) tileset.offset = offset->vector("x", "y");
  tileset.plain.size = read_size(node, "tilewidth", "tileheight", assets.cell_size());
  tileset.plain.marks = read_marks(read_properties(node, ledger), node.line, ledger);
  tileset.plain_count = count_tiles(node, tileset.plain.size);
  tileset.stray = tileset.plain;
  read_tiles(node, tileset, assets);
  read_early_properties(node, tileset, ledger);
  return tileset;
}

}  // namespace jostle::detail::tiled
