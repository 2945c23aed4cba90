#include "workloads/army.hpp"

#include <utility>

namespace jostle::workloads {
namespace {

double marching_speed(const Shape& shape) {
  constexpr double kSpeedOfAPoint = 9;
  constexpr double kLossPerWidth = 1.25;
  return kSpeedOfAPoint - kLossPerWidth * bounding_box(shape, {}).size().x;
}

}  // namespace

Army::Army(World& world, std::vector<BodyId> units, BodyId walls)
    : home_(&world), navigator_(world), units_(std::move(units)), walls_(walls) {
  navigator_.stop(units_);
}

void Army::select(const World& world, Vec2 corner, Vec2 opposite) {
  marquee_ = merged({corner, corner}, {opposite, opposite});
  selected_ = world.query_box(*marquee_);
  std::erase_if(selected_, [&](BodyId id) { return world.is_terrain(id); });
}

void Army::send(World& world, Vec2 goal) {
  if (selected_.empty()) return;
  std::vector<double> speeds;
  speeds.reserve(selected_.size());
  for (const BodyId id : selected_) speeds.push_back(marching_speed(world.shape(id)));
  navigator_in(world).send(selected_, Goal::point(goal), speeds);
  flag_ = goal;
}

void Army::set_walls(World& world, Vec2 from, Vec2 to, bool solid) const {
  const std::optional<TileGridDef> grid = world.tile_grid(walls_);
  if (!grid) return;
  // Several samples in each cell leave no gap in the line, however far the mouse went in a frame.
  constexpr double kSamplesPerCell = 4;
  const int samples = 1 + static_cast<int>(kSamplesPerCell * length(to - from) / grid->cell_size.x);
  for (int i = 0; i <= samples; ++i) {
    if (const std::optional<Cell> cell = grid->cell_at(from + (to - from) * (1.0 * i / samples)))
      world.set_tile(walls_, *cell, solid);
  }
}

void Army::steer(World& world, double dt) { navigator_in(world).steer(dt); }

// A navigator holds its world's address, so a world that has moved needs a new one with the same orders.
Navigator& Army::navigator_in(World& world) {
  if (home_ == &world) return navigator_;
  Navigator moved(world);
  moved.rollback(navigator_.save());
  navigator_ = std::move(moved);
  home_ = &world;
  return navigator_;
}

}  // namespace jostle::workloads
