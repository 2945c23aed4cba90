#pragma once

#include <jostle/core/aabb.hpp>
#include <jostle/core/vec2.hpp>
#include <jostle/world/body.hpp>
#include <jostle/world/terrain.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

// What a Tiled map holds, as plain values. Places are pixels on the editor's screen, with y pointing down.

namespace jostle::formats {

/// The world's layer that a map's sensors are on by default.
inline constexpr int kSensorLayer = 30;

/// Custom properties. Colours and files are text, and an object reference is that object's id. Members of
/// classes and items of lists have names such as `stats.speed` and `route.0`.
struct TiledProperties {
  using Value = std::variant<bool, double, std::string>;
  std::map<std::string, Value, std::less<>> values{};

  /// A boolean property, or `fallback` if there is none. Throws `Error` if it has another type.
  [[nodiscard]] bool flag(std::string_view name, bool fallback = false) const;
  /// A numeric property, or `fallback` if there is none. Throws `Error` if it has another type.
  [[nodiscard]] double number(std::string_view name, double fallback = 0) const;
  /// A text property, or `fallback` if there is none. Throws `Error` if it has another type.
  [[nodiscard]] std::string text(std::string_view name, std::string_view fallback = {}) const;
};

/// How a part or an object collides.
enum class TiledRole : std::uint8_t {
  kData,    ///< Nothing collides with it: a spawn point, a coin, a route.
  kSolid,   ///< It blocks, perhaps from one side only.
  kSensor,  ///< It reports what touches it, and blocks nothing.
};

/// One piece of collision geometry, ready for a `World`.
struct TiledPart {
  using Def = std::variant<TileGridDef, OutlineDef, BodyDef>;

  /// Tiles that fill their cells become grids, convex shapes become static bodies, and the rest become
  /// outlines. The tag is the id of the object that the part comes from, or 0 if it comes from a tile layer.
  Def definition{};
  TiledRole role = TiledRole::kSolid;  ///< Never `kData`.
  std::size_t map_layer = 0;           ///< An index into `TiledMap::layers`.
  std::uint32_t gid = 0;               ///< The global id of its tile; 0 for a grid or a drawn shape.
};

/// An object of an object layer, with what it inherits from its template and its tile.
struct TiledObject {
  /// The tool of the editor that made it. `kTile` is a tile that was placed as an object.
  enum class Kind : std::uint8_t {
    kRectangle,
    kEllipse,
    kCapsule,
    kPoint,
    kPolygon,
    kPolyline,
    kText,
    kTile
  };

  std::uint32_t id = 0;
  std::string name{};
  std::string type{};  ///< Its class.
  Kind kind = Kind::kRectangle;
  TiledRole role = TiledRole::kData;
  std::size_t map_layer = 0;  ///< An index into `TiledMap::layers`.
  Vec2 position{};   ///< The point that it turns about: a rectangle's top left, or a tile's bottom left.
  Vec2 size{};       ///< Its width and height in the editor.
  double angle = 0;  ///< Radians, clockwise on the screen.
  /// Its corners, in map coordinates. A curve has about 32, and a point has one.
  std::vector<Vec2> points{};
  Aabb bounds{};          ///< The box around `points`. To put a body at the object, use `bounds.center()`.
  std::uint32_t gid = 0;  ///< A tile object's global id, without the flip bits.
  bool visible = true;
  TiledProperties properties{};
};

/// A layer or a group of the map.
struct TiledLayer {
  /// What a layer holds.
  enum class Kind : std::uint8_t { kTiles, kObjects, kImage, kGroup };

  std::string name{};
  std::string path{};  ///< Its name after those of its groups, as in "Level/Front/Walls".
  Kind kind = Kind::kTiles;
  std::size_t count = 0;         ///< The number of its non-empty cells or its objects. It is 0 for a group.
  std::size_t solid_count = 0;   ///< How many of those are solid.
  std::size_t sensor_count = 0;  ///< How many of those are sensors.
  bool visible = true;           ///< Hidden layers collide like any other.
  TiledProperties properties{};
};

/// What a tileset says about one tile.
struct TiledTile {
  std::string type{};  ///< Its class.
  TiledProperties properties{};
};

/// A whole Tiled map. It owns its data, and no longer needs the files.
struct TiledMap {
  std::string orientation{};  ///< "orthogonal", "isometric", "staggered", "hexagonal" or "oblique".
  bool infinite = false;
  int columns = 0;  ///< The width in cells that the file declares. An infinite map may be larger.
  int rows = 0;     ///< The height in cells that the file declares.
  Vec2 cell_size{};
  Aabb bounds{};  ///< Holds every tile, object and part, and all the cells of a finite map.
  TiledProperties properties{};

  std::vector<TiledLayer> layers{};            ///< In the file's order, each group before what it holds.
  std::vector<TiledPart> parts{};              ///< The solids and the sensors.
  std::vector<TiledObject> objects{};          ///< Every object, whatever its role.
  std::map<std::uint32_t, TiledTile> tiles{};  ///< The tiles that have a class or properties, by global id.
  std::size_t tile_count = 0;                  ///< Non-empty cells over all tile layers.
  std::vector<std::string> warnings{};         ///< For the map's author. Each names the file.

  /// The first object with this name or, if there is none, the first of this class. Throws `Error` if there
  /// is neither.
  [[nodiscard]] const TiledObject& object(std::string_view name) const;
  /// The object with this id, such as an event's tag, or null.
  [[nodiscard]] const TiledObject* find_object(std::uint64_t id) const;
};

}  // namespace jostle::formats
