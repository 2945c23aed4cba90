#include "workloads/tower_game.hpp"

#include "workloads/crowd.hpp"

#include <cmath>

namespace jostle::workloads {
namespace {

constexpr double kTileSize = 2;
/// The town's area for each body. A quarter of it is houses, so the horde starts on 0.3 of the streets.
constexpr double kAreaPerBody = 3.5;
/// A house and a street are each this many tiles wide.
constexpr int kTilesPerHouse = 6;
constexpr std::size_t kBodiesPerTower = 100;
constexpr double kTowerRange = 15;
constexpr double kHordeSpeed = 3;
constexpr double kHordeAcceleration = 10;
/// The player comes to a new tile about this often, and the field is then searched anew.
constexpr int kFramesPerSearch = 30;

TileGridDef town_for(const Recipe& recipe) {
  const int side =
      1 + static_cast<int>(std::sqrt(kAreaPerBody * static_cast<double>(recipe.bodies)) / kTileSize);
  TileGridDef town{.columns = side,
                   .rows = side,
                   .cell_size = {kTileSize, kTileSize},
                   .origin = {recipe.offset, recipe.offset}};
  for (int row = 0; row < side; ++row) {
    for (int column = 0; column < side; ++column)
      town.solid.push_back(row / kTilesPerHouse % 2 == 1 && column / kTilesPerHouse % 2 == 1 ? 1 : 0);
  }
  return town;
}

std::vector<Vec2> places_in_streets(const TileGridDef& town, std::size_t count, Random& random) {
  std::vector<Vec2> places;
  while (places.size() < count) {
    const Vec2 place = random.point_in(town.bounds());
    if (!town.tile(town.nearest_cell(place))) places.push_back(place);
  }
  return places;
}

}  // namespace

TowerGame::TowerGame(const Recipe& recipe, const WorldConfig& config)
    : world(config),
      town_(town_for(recipe)),
      field_(town_),
      positions_(recipe.bodies),
      wishes_(recipe.bodies) {
  Random random(recipe.seed);
  world.set_rules(0, LayerMask::all(), {.report = false});
  world.add_tiles(town_);
  horde_ = world.add_many(places_in_streets(town_, recipe.bodies, random), {.shape = Circle{kRadius}});
  towers_ = places_in_streets(town_, recipe.bodies / kBodiesPerTower, random);
}

Vec2 TowerGame::player() const {
  constexpr double kRound = 20;  // The radius of the player's walk.
  return town_.bounds().center() + direction(kTileSize / kRound * frames_ / kFramesPerSearch) * kRound;
}

void TowerGame::steer() {
  if (frames_++ % kFramesPerSearch == 0) {
    // A goal deep in a house would draw nobody, so the nearest street along x stands for it.
    Vec2 street = player();
    while (town_.tile(town_.nearest_cell(street)) && street.x > town_.origin.x) street.x -= kTileSize;
    field_.set_goals({street});
  }
  world.positions(horde_, positions_);
  field_.directions(positions_, wishes_);
  for (Vec2& wish : wishes_) wish *= kHordeSpeed;
  world.steer(horde_, wishes_, kHordeAcceleration, kStep);
}

void TowerGame::aim_and_draw() {
  targets_ = world.nearest_batch(towers_, {.max_distance = kTowerRange});
  world.moving_poses(poses_);
}

}  // namespace jostle::workloads
