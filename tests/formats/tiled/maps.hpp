#pragma once

#include <jostle/formats/tiled.hpp>

#include "support/expect.hpp"

#include <algorithm>
#include <map>
#include <sstream>
#include <string>
#include <vector>

// Small maps to test with, and their geometry as text.

namespace jostle::formats {

using Files = std::map<std::string, std::string>;

inline constexpr const char* kSquare = R"(width="3" height="2" tilewidth="16" tileheight="16")";

inline std::string tmx(const std::string& body, const std::string& header = kSquare) {
  return "<map " + header + ">\n" + body + "</map>";
}

inline TiledMap parse(const std::string& text, const Files& files = {},
                      std::vector<std::string> solid_layers = {}) {
  const auto read_file = [&](const std::filesystem::path& path) {
    const auto found = files.find(path.generic_string());
    if (found == files.end()) throw Error(path.generic_string() + " is missing");
    return TextFile{found->first, found->second};
  };
  return parse_tiled_map({"level", text}, {std::move(solid_layers), read_file});
}

inline std::string tileset(const std::string& body = "",
                           const std::string& attributes = R"(tilewidth="16" tileheight="16")") {
  return R"(<tileset firstgid="1" name="set" tilecount="400" )" + attributes + '>' + body + "</tileset>";
}

/// A tile with collision shapes.
inline std::string tile(int id, const std::string& objects) {
  return "<tile id='" + std::to_string(id) + "'><objectgroup>" + objects + "</objectgroup></tile>";
}

inline std::string layer(const std::string& name, const std::string& csv, const std::string& more = "") {
  return "<layer name='" + name + "'>" + more + "<data encoding='csv'>" + csv + "</data></layer>";
}

inline std::string objects(const std::string& name, const std::string& body) {
  return "<objectgroup name='" + name + "'>" + body + "</objectgroup>";
}

inline std::string property(const std::string& name, const std::string& value,
                            const std::string& type = "bool") {
  return "<properties><property name='" + name + "' type='" + type + "' value='" + value + "'/></properties>";
}

inline std::string text_of(const Aabb& box) {
  const auto round = [](double value) { return std::round(value * 1000) / 1000 + 0.0; };
  std::ostringstream text;
  text.precision(15);
  text << '[' << round(box.min.x) << ',' << round(box.min.y) << ',' << round(box.max.x) << ','
       << round(box.max.y) << ']';
  return text.str();
}

/// The box of each body and outline, and of each solid cell of a grid.
inline std::vector<Aabb> boxes_of(const TiledPart& part) {
  if (const auto* body = std::get_if<BodyDef>(&part.definition))
    return {bounding_box(body->shape, {body->position, body->angle})};
  if (const auto* outline = std::get_if<OutlineDef>(&part.definition)) {
    Aabb box{outline->points[0], outline->points[0]};
    for (const Vec2 point : outline->points) box = merged(box, {point, point});
    return {box};
  }
  const auto& grid = std::get<TileGridDef>(part.definition);
  std::vector<Aabb> cells;
  for (int i = 0; i < grid.columns * grid.rows; ++i) {
    const int row = i / grid.columns;
    const Vec2 corner = grid.origin + Vec2{i % grid.columns * grid.cell_size.x, row * grid.cell_size.y};
    if (grid.solid[static_cast<std::size_t>(i)] != 0) cells.push_back({corner, corner + grid.cell_size});
  }
  return cells;
}

/// "[0,0,16,16][16,0,32,16]"
inline std::string geometry(const TiledMap& map, TiledRole role = TiledRole::kSolid) {
  std::string text;
  for (const TiledPart& part : map.parts) {
    for (const Aabb& box : boxes_of(part)) text += part.role == role ? text_of(box) : "";
  }
  return text;
}

}  // namespace jostle::formats
