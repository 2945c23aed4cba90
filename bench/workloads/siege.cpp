#include "workloads/siege.hpp"

namespace jostle::workloads {
namespace {

constexpr double kBesiegersSpeed = 3;
constexpr double kQuarrysSpeed = 4;
constexpr int kQuarrysLayer = 1;
constexpr int kFramesPerTile = 6;

/// Of twenty bodies, fourteen are small, five are of the usual size and one is large.
double radius_of_besieger(std::size_t number) {
  if (number % 20 == 0) return 0.8;
  return number % 20 <= 5 ? kRadius : 0.3;
}

TileGridDef moved(TileGridDef city, double offset) {
  city.origin += {offset, offset};
  return city;
}

WorldConfig walled(WorldConfig config, const Aabb& bounds) {
  config.bounds = bounds;
  return config;
}

}  // namespace

Siege::Siege(const TileGridDef& city, const Recipe& recipe, const WorldConfig& config)
    : Journey({}, walled(config, moved(city, recipe.offset).bounds())),
      city_(moved(city, recipe.offset)),
      random_(recipe.seed) {
  tiles_ = world.add_tiles(city_);
  for (std::size_t i = 0; i < recipe.bodies; ++i) {
    const double radius = radius_of_besieger(i);
    bodies.push_back(world.add({.shape = Circle{radius}, .position = free_place(radius)}));
  }
  // The crowd cannot hold the quarry, so it never stops for long.
  world.set_rule(0, kQuarrysLayer, Rule::none());
  quarry_ = world.add({.shape = Circle{kRadius}, .position = free_place(kRadius), .layer = kQuarrysLayer});
  navigator.send(bodies, Goal::body(quarry_), kBesiegersSpeed);
}

Vec2 Siege::free_place(double radius) {
  for (;;) {
    const Vec2 place = random_.point_in(expanded(city_.bounds(), -radius));
    if (world.query_shape(Circle{radius}, {place}).empty()) return place;
  }
}

void Siege::disturb() {
  if (navigator.status(quarry_) != NavigationStatus::kMoving)
    navigator.send(quarry_, free_place(kRadius), kQuarrysSpeed);
  if (frames_++ % kFramesPerTile != 0) return;
  const Cell cell{static_cast<int>(random_.below(static_cast<std::uint32_t>(city_.columns))),
                  static_cast<int>(random_.below(static_cast<std::uint32_t>(city_.rows)))};
  world.set_tile(tiles_, cell, !world.tile(tiles_, cell));
}

double Siege::pace() const {
  double sum = 0;
  for (const BodyId id : bodies) sum += length(world.velocity(id));
  return sum / static_cast<double>(bodies.size()) / kBesiegersSpeed;
}

}  // namespace jostle::workloads
