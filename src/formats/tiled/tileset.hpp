#pragma once

#include "formats/tiled/figure.hpp"
#include "formats/tiled/node.hpp"
#include "formats/tiled/properties.hpp"
#include "formats/tiled/role.hpp"

#include <cstdint>
#include <map>
#include <optional>

namespace jostle::detail::tiled {

class Assets;

// The top bits of a tile's id. On a hexagonal map, the last two turn it by 60 and 120 degrees.
inline constexpr std::uint32_t kFlipAcross = 0x80000000;
inline constexpr std::uint32_t kFlipUpright = 0x40000000;
inline constexpr std::uint32_t kFlipDiagonal = 0x20000000;
inline constexpr std::uint32_t kTurnHexagon = 0x10000000;
inline constexpr std::uint32_t kFlipBits = 0xf0000000;

struct CollisionShape {
  Figure figure;
  Affine place;  ///< To the tile's picture, from its top left corner.
  Marks marks;
};

struct Tile {
  Vec2 size;
  Marks marks;  ///< With its tileset's.
  std::string type;
  PropertySet properties;
  std::vector<CollisionShape> shapes;
};

struct Tileset {
  std::string name;
  std::map<std::uint32_t, Tile> tiles;  ///< Those that the file describes.
  Tile plain;                           ///< Stands for the others.
  std::int64_t plain_count = 0;         ///< The others have ids below this, if the file is up to date.
  Tile stray;                           ///< Stands for ids past those, which Tiled lets a map keep.
  Vec2 offset;
  std::optional<Vec2> alignment;  ///< A tile object's origin, as a part of its size.
  bool fits_cell = false;
  bool keeps_aspect = false;
};

/// A tile as a cell or an object uses it.
struct TileUse {
  const Tileset* tileset = nullptr;
  const Tile* tile = nullptr;
  std::uint32_t local_id = 0;
  std::uint32_t flips = 0;
};

[[nodiscard]] Tileset read_tileset(const Node& node, Assets& assets);

/// The tilesets of a map or a template.
class TilesetTable {
 public:
  TilesetTable() = default;
  TilesetTable(const Node& owner, Assets& assets);

  /// Throws `Error` if no tileset starts at or before the id. Warns about `line` if that tileset lacks the
  /// tile.
  [[nodiscard]] TileUse find(std::uint32_t id, std::size_t line, Ledger& ledger) const;
  /// A tile's id in this table, without flip bits; 0 if its tileset is not here.
  [[nodiscard]] std::uint32_t global_id(const TileUse& use) const;
  /// The tiles that have a class or properties.
  [[nodiscard]] std::map<std::uint32_t, formats::TiledTile> descriptions(Allowance& result) const;

 private:
  std::map<std::uint32_t, const Tileset*> by_first_id_;
  std::map<const Tileset*, std::uint32_t> first_ids_;  // Only looked up, so its order does not matter.
};

}  // namespace jostle::detail::tiled
