#include <jostle/world/world.hpp>

#include "world/bodies/checks.hpp"
#include "world/world_editing.hpp"

namespace jostle {

using namespace detail;

namespace {

/// Checks the properties of a tile grid or an outline, and returns them as those of its owner.
template <class Def>
BodyDef checked_owner(const Def& def) {
  check_material(def.material);
  check_layer("layer", def.layer);
  if (def.one_way) check_side("one_way", *def.one_way);
  return {.type = PhysicsType::kStatic,
          .material = def.material,
          .layer = def.layer,
          .tag = def.tag,
          .one_way = def.one_way};
}

/// `def`, with the properties that its owner has now.
template <class Def>
Def with_properties(Def def, const World& world, BodyId owner) {
  def.material = world.material(owner);
  def.layer = world.layer(owner);
  def.tag = world.tag(owner);
  def.one_way = world.one_way(owner);
  return def;
}

const TileGrid& checked_grid(const WorldState& world, BodyId id) {
  const TileGrid* grid = world.terrain.tiles(checked_handle(world.bodies, id, "grid"));
  if (grid == nullptr) reject_id("grid", id, "name a tile grid");
  return *grid;
}

void check_cell(const TileGrid& grid, Cell cell) {
  check_range("cell.column", cell.column, 0, grid.size().column - 1);
  check_range("cell.row", cell.row, 0, grid.size().row - 1);
}

void disturb_tile(WorldState& world, BodyId grid, Cell cell) {
  world.islands.disturb(world.terrain.tiles(grid.index)->box({cell.row, cell.column, cell.column}));
}

}  // namespace

BodyId World::add_tiles(const TileGridDef& def) {
  TileGrid grid(def);
  return add_terrain(state(), checked_owner(def),
                     [&](std::uint32_t owner) { state().terrain.add_tiles(owner, std::move(grid)); });
}

BodyId World::add_outline(const OutlineDef& def) {
  Outline outline(def);
  return add_terrain(state(), checked_owner(def),
                     [&](std::uint32_t owner) { state().terrain.add_outline(owner, std::move(outline)); });
}

BodyId World::edges() const noexcept {
  const std::uint32_t handle = state_->terrain.edges();
  return handle == kNothing ? BodyId{} : state_->bodies.id(handle);
}

bool World::is_terrain(BodyId id) const {
  return state().bodies.traits(checked_handle(state().bodies, id)).is(flag::kTerrain);
}

std::optional<TileGridDef> World::tile_grid(BodyId id) const {
  const TileGrid* grid = state().terrain.tiles(checked_handle(state().bodies, id));
  if (grid == nullptr) return std::nullopt;
  TileGridDef def{.columns = grid->size().column,
                  .rows = grid->size().row,
                  .solid = {grid->tiles().begin(), grid->tiles().end()},
                  .cell_size = grid->cell_size(),
                  .origin = grid->bounds().min};
  grid->materials.describe_in(def);
  return with_properties(std::move(def), *this, id);
}

std::optional<OutlineDef> World::outline(BodyId id) const {
  const Outline* line = state().terrain.outline(checked_handle(state().bodies, id));
  if (line == nullptr) return std::nullopt;
  const std::span points = line->points().first(line->points().size() - (line->closed() ? 1 : 0));
  return with_properties(OutlineDef{.points = {points.begin(), points.end()}, .closed = line->closed()},
                         *this, id);
}

bool World::tile(BodyId grid, Cell cell) const { return checked_grid(state(), grid).solid(cell); }

void World::set_tile(BodyId grid, Cell cell, bool solid) {
  check_cell(checked_grid(state(), grid), cell);
  if (solid == tile(grid, cell)) return;
  state().terrain.set_tile(grid.index, cell, solid);
  disturb_tile(state(), grid, cell);
}

Material World::tile_material(BodyId grid, Cell cell) const {
  const TileGrid& tiles = checked_grid(state(), grid);
  check_cell(tiles, cell);
  const Material* own = tiles.own_material(cell);
  return own != nullptr ? *own : material(grid);
}

void World::set_tile_material(BodyId grid, Cell cell, std::optional<Material> material) {
  check_cell(checked_grid(state(), grid), cell);
  if (material) check_material(*material);
  state().terrain.set_tile_material(grid.index, cell, material);
  disturb_tile(state(), grid, cell);
}

}  // namespace jostle
