#include <jostle/formats/geojson.hpp>
#include <jostle/formats/moving_ai.hpp>
#include <jostle/formats/png_map.hpp>
#include <jostle/formats/tiled.hpp>

#include "fuzz/targets/answers.hpp"
#include "fuzz/targets/world.hpp"

#include <zlib.h>

namespace jostle::fuzz {
namespace {

/// Larger grids are read and added, but are too slow to copy about.
constexpr std::size_t kMostCellsToExercise = 1 << 16;

/// Gives each whole chunk its CRC.
std::vector<std::byte> repaired_png(Bytes input) {
  std::vector<std::byte> png(input.begin(), input.end());
  for (std::size_t at = 8; at + 12 <= png.size();) {
    std::size_t size = 0;
    for (std::size_t i = 0; i < 4; ++i) size = size << 8U | std::to_integer<std::size_t>(png[at + i]);
    if (size > png.size() - at - 12) break;
    const uLong crc = crc32_z(0, reinterpret_cast<const Bytef*>(&png[at + 4]), size + 4);
    at += size + 12;
    for (std::size_t i = 0; i < 4; ++i) png[at - 1 - i] = static_cast<std::byte>(crc >> (8 * i));
  }
  return png;
}

World empty_world() { return World({.gravity = {0, 100}, .threads = 1}); }

void drop_bodies(World world, Vec2 point, double size) {
  const bool within_limits = accepts([&] {
    world.add({.shape = Circle{size / 2}, .position = point, .velocity = {size, size}});
    world.add({.type = PhysicsType::kKinematic, .shape = Box{size, size}, .position = point});
  });
  if (within_limits) exercise(std::move(world), point);
}

void try_grid(FunctionRef<TileGridDef()> read) {
  TileGridDef grid;
  if (!accepts([&] { grid = read(); })) return;
  World world = empty_world();
  world.add_tiles(grid);
  if (grid.solid.size() <= kMostCellsToExercise) drop_bodies(std::move(world), {1, 1}, 0.5);
}

/// Returns the cells of its grids.
std::size_t check_tiled(const formats::TiledMap& map) {
  Answers finite;
  finite.add(map.bounds.size());
  for (const formats::TiledObject& object : map.objects) {
    expect(object.map_layer < map.layers.size(), "an object is on a layer");
    finite.add(object.points);
    finite.add(object.position + object.size + object.bounds.size() * object.angle);
  }
  std::size_t cells = 0;
  for (const formats::TiledPart& part : map.parts) {
    expect(part.map_layer < map.layers.size() && part.role != formats::TiledRole::kData,
           "a part is on a layer");
    if (const auto* grid = std::get_if<TileGridDef>(&part.definition)) cells += grid->solid.size();
  }
  return cells;
}

/// After a form feed comes the file of every .tsx or .tsj that the map names, and after another that of any
/// other name. Nothing is read from the disk.
void try_tiled(std::string_view text) {
  const auto piece = [&](int number) {
    std::string_view rest = text;
    for (; number > 0; --number) {
      if (rest.find('\f') == std::string_view::npos) throw Error("there is no such file");
      rest.remove_prefix(rest.find('\f') + 1);
    }
    return formats::decode_text("map", std::string(rest.substr(0, rest.find('\f'))));
  };
  formats::TiledOptions options;
  options.read_file = [&](const std::filesystem::path& path) {
    return piece(path.extension() == ".tsx" || path.extension() == ".tsj" ? 1 : 2);
  };
  if (text.find("Chosen") != std::string_view::npos) options.solid_layers = {"Chosen"};
  formats::TiledMap map;
  if (!accepts([&] { map = formats::parse_tiled_map(piece(0), options); })) return;
  const std::size_t cells = check_tiled(map);

  World world = empty_world();
  const std::uint64_t before = world.hash();
  std::vector<BodyId> ids;
  if (!accepts([&] { ids = formats::add_to_world(world, map); })) {
    expect(world.hash() == before, "a map that is refused leaves nothing added");
    return;
  }
  expect(ids.size() == map.parts.size(), "each part gets an id");
  if (cells <= kMostCellsToExercise && !ids.empty())
    drop_bodies(std::move(world), map.bounds.center(), map.cell_size.x / 2);
}

/// What is read must enter a world, cover no more than its bounds, and read back from its copy.
void try_town(std::string_view text) {
  formats::GeoJsonOptions options;
  if (text.find("barrier") != std::string_view::npos) options.solid = {"barrier", "building"};
  formats::Town town;
  if (!accepts([&] { town = formats::parse_geojson({"map", std::string(text)}, options); })) return;
  World world = empty_world();
  expect(formats::add_town(world, town).size() == town.outlines.size(), "each outline gets an id");
  if (double area = 0; accepts([&] { area = formats::solid_area(town.outlines); })) {
    constexpr double kRounding = 1.000001;
    expect(area >= 0 && area <= town.bounds.size().x * town.bounds.size().y * kRounding, "the area fits");
  }
  const std::string copy = formats::to_geojson(town);
  expect(formats::to_geojson(formats::parse_geojson({"copy", copy})) == copy, "a copy reads back");
  drop_bodies(std::move(world), town.outlines.front().points.front(), 0.5);
}

}  // namespace

void try_map(Bytes input) {
  const std::string_view text = text_of(input);
  if (text.starts_with("\x89PNG")) {
    try_grid([&] { return formats::parse_png_map("map", repaired_png(input)); });
  } else if (text.find("\"coordinates\"") != std::string_view::npos) {
    try_town(text);
  } else if (text.substr(0, 8).find_first_of("<{") != std::string_view::npos) {
    try_tiled(text);
  } else {
    try_grid([&] { return formats::parse_moving_ai_map(formats::decode_text("map", std::string(text))); });
  }
}

}  // namespace jostle::fuzz
