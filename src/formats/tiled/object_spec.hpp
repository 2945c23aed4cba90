#pragma once

#include "formats/tiled/tileset.hpp"

namespace jostle::detail::tiled {

/// An object as it is saved, with its template applied.
struct ObjectSpec {
  std::uint32_t id = 0;
  std::string name;
  std::string type;
  Figure figure;
  Vec2 position;
  double degrees = 0;
  bool visible = true;
  TileUse tile;  ///< Null unless it is a tile object.
  PropertySet properties;
};

/// `tilesets` are those of the file that the object is in.
[[nodiscard]] ObjectSpec read_object(const Node& node, const TilesetTable& tilesets, Assets& assets);

/// What messages call an object.
[[nodiscard]] std::string object_label(const Node& node);

/// From the object's figure to the screen, where `projection` takes saved coordinates to the screen.
[[nodiscard]] Affine placement_of(const ObjectSpec& object, const Affine& projection);

}  // namespace jostle::detail::tiled
