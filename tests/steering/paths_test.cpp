// Paths, against brute force and formulas.

#include "workloads/journeys.hpp"
#include "world/fixtures.hpp"

#include <functional>

namespace jostle::workloads {
namespace {

void expect_clear(const World& world, const Path& path, double radius) {
  for (std::size_t i = 1; i < path.points.size(); ++i) {
    ASSERT_FALSE(
        world.shape_cast(Circle{0.96 * radius}, {path.points[i - 1]}, path.points[i] - path.points[i - 1]))
        << "leg " << i << " from " << path.points[i - 1] << " to " << path.points[i];
  }
}

TEST(Paths, GoRoundAWallByNearlyTheShortestWay) {
  for (const double scale : {0.01, 1.0, 32.0}) {
    for (const double offset : {0.0, 1e7}) {
      World world;
      const auto place = [&](double x, double y) { return Vec2{x + offset, y - offset} * scale; };
      world.add_outline({.points = {place(0, -40), place(0, 30)}, .closed = false});
      const Path path = Navigator(world).find_path(place(-40, 0), place(40, 0), 0.5 * scale);
      // Two tangents, and the arc between them.
      const double shortest = 2 * std::sqrt(2500 - 0.25) + std::asin(0.6) + std::asin(0.01);
      EXPECT_TRUE(path.reaches);
      EXPECT_NEAR(path.length() / scale, shortest, 0.01 * shortest);
      expect_clear(world, path, 0.5 * scale);
    }
  }
}

TEST(Paths, PassAGapAtAnyAngleOnlyIfTheBodyFits) {
  Random random(4);
  for (int trial = 0; trial < 150; ++trial) {
    const double radius = random.uniform(0.2, 2);
    const double angle = random.uniform(0, 7);
    const Vec2 middle = random.point_in({{0, 0}, {20, 20}});
    const double thickness = radius * std::array{0.02, 1.0, 9.0}[random.below(3)];
    for (const double slack : {1.06, 0.95}) {
      World world;
      for (const double side : {-1.0, 1.0}) {
        world.add({.type = PhysicsType::kStatic,
                   .shape = Box{thickness, 60 * radius},
                   .position = middle + rotated({0, side * (30 + slack) * radius}, angle),
                   .angle = angle});
      }
      const Vec2 across = rotated(Vec2{10, 3} * radius, angle);
      const Path path = Navigator(world).find_path(middle - across, middle + across, radius);
      ASSERT_TRUE(path.reaches);
      ASSERT_EQ(path.length() < 40 * radius, slack > 1) << "trial " << trial;
      expect_clear(world, path, radius);
    }
  }
}

/// For each tile, the number of the area that side steps join it to, or 0 if it is solid.
std::vector<int> areas_of(const TileGridDef& grid) {
  std::vector<int> areas(grid.solid.size());
  int count = 0;
  const std::function<void(int, int)> fill = [&](int column, int row) {
    if (column < 0 || row < 0 || column >= grid.columns || row >= grid.rows || grid.tile({column, row}))
      return;
    int& area = areas[static_cast<std::size_t>(row) * static_cast<std::size_t>(grid.columns) +
                      static_cast<std::size_t>(column)];
    if (std::exchange(area, area == 0 ? count : area) != 0) return;
    for (const auto [x, y] : {Cell{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) fill(column + x, row + y);
  };
  for (int tile = 0; tile < grid.columns * grid.rows; ++tile) {
    ++count;
    fill(tile % grid.columns, tile / grid.columns);
  }
  return areas;
}

void expect_walks_where_a_flood_goes(double radius, Random& random) {
  TileGridDef grid{.columns = 30, .rows = 30, .origin = {0.37, -5.2}};
  for (int tile = 0; tile < 900; ++tile) grid.solid.push_back(random.uniform() < 0.33 ? 1 : 0);
  const std::vector<int> areas = areas_of(grid);
  Journey journey({}, {.bounds = grid.bounds()});
  journey.world.add_tiles(grid);
  journey.world.set_rule(0, 0, kIgnored);
  std::vector<std::array<Vec2, 2>> tasks;
  std::vector<NavigationStatus> expected;
  while (tasks.size() < 40) {
    const std::array ends{random.below(900), random.below(900)};
    if (areas[ends[0]] == 0 || areas[ends[1]] == 0) continue;
    const auto center = [&](std::uint32_t tile) {
      return grid.cell_box({static_cast<int>(tile % 30), static_cast<int>(tile / 30)}).center();
    };
    const Path path = journey.navigator.find_path(center(ends[0]), center(ends[1]), radius);
    ASSERT_EQ(path.reaches, areas[ends[0]] == areas[ends[1]])
        << radius << ' ' << center(ends[0]) << center(ends[1]);
    expect_clear(journey.world, path, radius);
    tasks.push_back({center(ends[0]), center(ends[1])});
    expected.push_back(path.reaches ? NavigationStatus::kArrived : NavigationStatus::kUnreachable);
  }
  for (const auto& [from, to] : tasks)
    journey.navigator.send(journey.add_block(from, 1, 1, 0, radius), to, 3);
  while (journey.time < 60) journey.step();
  for (std::size_t i = 0; i < tasks.size(); ++i)
    EXPECT_EQ(journey.navigator.status(journey.bodies[i]), expected[i])
        << radius << " at " << journey.world.position(journey.bodies[i]) << " for " << tasks[i][1];
}

TEST(Paths, ReachAndAreWalkedExactlyWhereAFloodOfTheTilesGoes) {
  Random random(9);
  for (const double radius : {0.12, 0.3, 0.45, 0.5}) expect_walks_where_a_flood_goes(radius, random);
}

TEST(SlowPaths, AreWalkedToTheirEndsInManyMazes) {
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    Random random(seed);
    expect_walks_where_a_flood_goes(std::array{0.2, 0.3, 0.45, 0.49, 0.5}[seed % 5], random);
  }
}

TEST(Paths, AvoidCostlyGroundOnlyIfTheWayRoundIsCheaper) {
  constexpr int kMud = 3;
  World world;
  world.set_rule(0, kMud, kIgnored);
  world.add(on_layer(kMud, block(-10, -30, 10, 30)));
  Navigator navigator(world);
  const auto length_for = [&](double cost) {
    navigator.set_cost(kMud, cost);
    return navigator.find_path({-40, 0}, {40, 0}, 0.5).length();
  };
  const double round = 20 + 2 * std::sqrt(1800);
  EXPECT_NEAR(length_for(1), 80, 1e-9);
  EXPECT_NEAR(length_for(1.5), 80, 2);
  EXPECT_NEAR(length_for(4), round, 0.04 * round);
}

TEST(Paths, EndAsNearAsTheyCanToAGoalInAWall) {
  World world;
  world.add_outline({.points = {{10, -20}, {60, -20}, {60, 20}, {10, 20}}});
  const Path path = Navigator(world).find_path({-10, 5}, {55, 0}, 0.5);
  EXPECT_FALSE(path.reaches);
  EXPECT_LT(length(path.points.back() - Vec2{55, 0}), 7);
  expect_clear(world, path, 0.5);
}

/// Changes a world at random, in every way that moves a wall.
class Builder {
 public:
  explicit Builder(World& world) : world_(world), grid_(world.add_tiles({.columns = 40, .rows = 40})) {}

  void build() {
    const Vec2 place = random_.point_in({{0, 0}, {40, 40}});
    std::erase_if(things_, [&](BodyId id) { return !world_.contains(id); });
    const BodyId thing =
        things_.empty() ? grid_ : things_[random_.below(static_cast<std::uint32_t>(things_.size()))];
    const bool is_body = !world_.is_terrain(thing);
    const std::uint32_t choice = random_.below(12);
    if (choice < 3) {
      for (int i = 0; i < 6; ++i)
        world_.set_tile(grid_, {static_cast<int>(place.x * 0.85) + i, static_cast<int>(place.y)}, choice > 0);
    } else if (choice < 5) {
      things_.push_back(world_.add({.type = choice == 3 ? PhysicsType::kStatic : PhysicsType::kKinematic,
                                    .shape = Box{12, 1},
                                    .position = place,
                                    .angle = place.x}));
    } else if (choice == 5) {
      things_.push_back(world_.add_outline({.points = {place, place + Vec2{9, 2}, place + Vec2{3, 7}}}));
    } else if (choice == 6 && thing != grid_) {
      world_.remove(thing);
    } else if (choice == 7 && is_body) {
      // A mirrored body has the same bounds.
      place.x < 20 ? world_.set_position(thing, place) : world_.set_angle(thing, -world_.angle(thing));
    } else if (choice == 8) {
      world_.set_layer(thing, world_.layer(thing) == 2 ? kTerrainLayer : 2);
    } else if (choice == 9) {
      world_.set_rule(0, 2, {.solid = place.x < 10});
    } else if (choice == 10) {
      save_ = world_.save();
    } else if (save_) {
      world_.rollback(save_);
    }
  }

 private:
  World& world_;
  BodyId grid_;
  Random random_{6};
  std::vector<BodyId> things_;
  WorldSave save_;
};

TEST(Paths, AfterAnyChangeAreThoseOfAFreshNavigator) {
  World world;
  Builder builder(world);
  Navigator old(world);
  Random random(1);
  int bent = 0;
  for (int change = 0; change < 300; ++change) {
    builder.build();
    const Vec2 from = random.point_in({{-3, 0}, {-1, 40}});
    const Vec2 to = random.point_in({{20, 0}, {45, 40}});
    const Path fresh = Navigator(world).find_path(from, to, 0.5);
    ASSERT_EQ(old.find_path(from, to, 0.5).points, fresh.points) << "change " << change;
    bent += fresh.points.size() > 2 ? 1 : 0;
  }
  EXPECT_GT(bent, 150);
}

}  // namespace
}  // namespace jostle::workloads
