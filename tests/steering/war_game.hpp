#pragma once

#include "workloads/journeys.hpp"
#include "world/rigid/playground.hpp"

namespace jostle {

/// Makes random calls of every kind on a navigator and its world. What it does depends only on the seed, the
/// frame and the state of the two.
struct WarGame : workloads::Journey {
  WarGame(std::uint64_t of_game, WorldConfig config, int count = 60)
      : Journey(settings(of_game), with_edges(of_game, std::move(config))), seed(of_game) {
    Random random(seed);
    grid = world.add_tiles({.columns = 40, .rows = 40});
    for (int i = 0; i < 200; ++i) world.set_tile(grid, any_cell(random), true);
    world.set_rule(0, 2, kIgnored);
    world.add(on_layer(2, block(10, 10, 25, 20)));
    for (int i = 0; i < count; ++i) add(random);
    navigator.send(movers(), any_place(random), 3);
  }

  void play(int frame) {
    Random random(seed * 100'003 + static_cast<std::uint64_t>(frame));
    std::vector<BodyId> some = movers();
    const BodyId one = some[random.below(static_cast<std::uint32_t>(some.size()))];
    std::erase_if(some, [&](BodyId) { return random.below(4) > 0; });
    const Vec2 place = any_place(random);
    const std::array goals{
        Goal::point(place),         Goal::area(expanded({place, place}, 3)), Goal::body(one),
        Goal::nearest_of(movers()), Goal::away_from(Goal::body(one), 12),    Goal::point(place * 9, 2)};
    const std::uint32_t choice = random.below(90);
    if (choice < goals.size()) navigator.send(some, goals[choice], random.uniform(1, 8));
    if (choice == 6) navigator.walk(some, std::vector(some.size(), random.direction() * 2));
    if (choice == 7) navigator.stop(some);
    if (choice == 8) navigator.release({&one, 1});
    if (choice == 9) navigator.set_cost(2, random.uniform(1, 5));
    if (choice == 10) world.remove(one);
    if (choice == 11) add(random);
    if (choice == 12) world.set_shape(one, random_rigid_shape(random, random.uniform(0.2, 1.5)));
    if (choice == 13) world.set_type(one, static_cast<PhysicsType>(random.below(4)));
    if (choice == 14) world.set_position(one, place);
    if (choice == 15) world.set_layer(one, static_cast<int>(random.below(3)));
    if (choice == 16 && navigator.status(one) != NavigationStatus::kNone)
      navigator.set_priority({&one, 1}, 1);
    if (choice > 80) world.set_tile(grid, any_cell(random), choice % 2 == 0);
    step();
  }

  std::uint64_t seed;
  BodyId grid;

 private:
  static NavigatorConfig settings(std::uint64_t seed) {
    return seed % 5 == 4 ? NavigatorConfig::weidmann() : NavigatorConfig{.avoid = seed % 5 != 3};
  }
  static WorldConfig with_edges(std::uint64_t seed, WorldConfig config) {
    if (seed % 3 > 0) config.bounds = Aabb{{0, 0}, {40, 40}};
    if (seed % 3 == 2) config.edges_x = EdgeMode::kWrap;
    config.sleep = seed % 2 == 0;
    return config;
  }
  static Vec2 any_place(Random& random) { return random.point_in({{1, 1}, {39, 39}}); }
  static Cell any_cell(Random& random) {
    return {static_cast<int>(random.below(40)), static_cast<int>(random.below(40))};
  }

  void add(Random& random) {
    const double size = random.below(8) == 0 ? 0.9 : 0.3;
    world.add({.shape = random.below(6) == 0 ? random_rigid_shape(random, size) : Shape(Circle{size}),
               .position = any_place(random),
               .rotates = random.below(10) == 0});
  }
  [[nodiscard]] std::vector<BodyId> movers() const {
    std::vector<BodyId> ids = world.bodies();
    std::erase_if(ids, [&](BodyId id) {
      return world.type(id) == PhysicsType::kStatic || world.type(id) == PhysicsType::kNone;
    });
    return ids;
  }
};

}  // namespace jostle
