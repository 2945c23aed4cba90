#pragma once

#include "formats/tiled/assets.hpp"
#include "formats/tiled/projection.hpp"
#include "formats/tiled/tile_pieces.hpp"

#include <optional>

namespace jostle::detail::tiled {

/// A map while its layers are read.
struct Draft {
  Assets& assets;
  Ledger& ledger;
  formats::TiledMap map;
  Projection projection;
  TilesetTable tilesets;
  std::optional<Aabb> bounds;

  /// Widens the bounds. Throws `Error` if `box` is past the limit of coordinates.
  void cover(const Aabb& box);
  void add_part(formats::TiledPart part, std::uint64_t tag);
};

/// One layer, with what it inherits from its groups.
struct Scope {
  std::size_t index = 0;  ///< In the map's layers.
  std::string path;
  Vec2 offset;
  bool visible = true;
  LayerRule rule;

  [[nodiscard]] std::string label() const;
};

/// Counts `count` cells or objects with this role.
void tally(formats::TiledLayer& layer, TiledRole role, std::size_t count);

void read_tile_layer(const Node& node, const Scope& scope, Draft& draft);
void read_object_layer(const Node& node, const Scope& scope, Draft& draft);
/// Reads the map's layers and groups. Throws `Error` if one of `solid_layers` is not among them.
void read_layers(const Node& map, const std::vector<std::string>& solid_layers, Draft& draft);

/// "its layers are "A", "B/C"", for messages.
[[nodiscard]] std::string list_layers(const formats::TiledMap& map);

}  // namespace jostle::detail::tiled
