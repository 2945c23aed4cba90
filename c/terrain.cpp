// Tile grids and outlines.

#include "errors.hpp"
#include "handles.hpp"
#include "values.hpp"

using namespace jostle;
using namespace jostle::c;

namespace {

TileGridDef read_tile_grid(const jostle_tile_grid_def* given, std::span<const std::uint8_t> solid) {
  const auto def = read_struct("def", given);
  return {.columns = def.columns,
          .rows = def.rows,
          .solid = {solid.begin(), solid.end()},
          .cell_size = from_c(def.cell_size),
          .origin = from_c(def.origin),
          .material = from_c(def.material),
          .layer = def.layer,
          .tag = def.tag,
          .one_way = one_way_side(def.one_way)};
}

OutlineDef read_outline(const jostle_outline_def* given, std::vector<Vec2> points) {
  if (given == nullptr) return {.points = std::move(points)};
  const auto def = read_struct("def", given);
  return {.points = std::move(points),
          .closed = def.closed,
          .material = from_c(def.material),
          .layer = def.layer,
          .tag = def.tag,
          .one_way = one_way_side(def.one_way)};
}

}  // namespace

jostle_status jostle_tile_grid_def_init(jostle_tile_grid_def* def, size_t struct_size) {
  return guarded([&] {
    const TileGridDef usual;
    write_struct("def", def, struct_size,
                 {.layer = usual.layer, .cell_size = to_c(usual.cell_size), .one_way = to_c(usual.one_way)});
  });
}

jostle_status jostle_outline_def_init(jostle_outline_def* def, size_t struct_size) {
  return guarded([&] {
    const OutlineDef usual;
    write_struct("def", def, struct_size,
                 {.layer = usual.layer, .one_way = to_c(usual.one_way), .closed = usual.closed});
  });
}

jostle_status jostle_tiles_add(jostle_world* world, const jostle_tile_grid_def* def, const uint8_t* solid,
                               size_t count, jostle_body* out) {
  return guarded(
      [&] { write_new_id(open(world).add_tiles(read_tile_grid(def, array("solid", solid, count))), out); });
}

jostle_status jostle_outline_add(jostle_world* world, const jostle_outline_def* def,
                                 const jostle_vec2* points, size_t count, jostle_body* out) {
  return guarded([&] {
    write_new_id(open(world).add_outline(read_outline(def, vector_of<Vec2>("points", points, count))), out);
  });
}

jostle_status jostle_tiles_get(const jostle_world* world, jostle_body grid, int32_t column, int32_t row,
                               bool* solid) {
  return guarded([&] { required("solid", solid) = open(world).tile(body(grid), {column, row}); });
}

jostle_status jostle_tiles_set(jostle_world* world, jostle_body grid, int32_t column, int32_t row,
                               bool solid) {
  return guarded([&] { open(world).set_tile(body(grid), {column, row}, solid); });
}

jostle_status jostle_tiles_material(const jostle_world* world, jostle_body grid, int32_t column, int32_t row,
                                    jostle_material* out) {
  return guarded([&] { required("out", out) = to_c(open(world).tile_material(body(grid), {column, row})); });
}

jostle_status jostle_tiles_set_material(jostle_world* world, jostle_body grid, int32_t column, int32_t row,
                                        const jostle_material* material) {
  return guarded([&] {
    const auto own = unless_null(material, [](const jostle_material& m) { return from_c(m); });
    open(world).set_tile_material(body(grid), {column, row}, own);
  });
}
