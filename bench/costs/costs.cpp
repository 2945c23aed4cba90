#include "costs/costs.hpp"

#include <jostle/core/random.hpp>
#include <jostle/scene/scene.hpp>

#include "workloads/crowd_world.hpp"

#include <fmt/format.h>

#include <stdexcept>

namespace jostle::bench {
namespace {

using workloads::kStep;

WorldConfig config_of(const Options& options) { return {.index = options.index, .threads = options.threads}; }

/// A thousand discs roam the middle of a square of `side` by `side` posts, 8 apart.
double step_among_posts(const Options& options, void (*add_posts)(World&, int), int side) {
  World world(config_of(options));
  add_posts(world, side);
  Random random(options.seed);
  const Vec2 middle = Vec2{4, 4} * side;
  for (int i = 0; i < 1000; ++i)
    world.add({.position = middle + random.point_in({{-100, -100}, {100, 100}}),
               .velocity = random.direction() * 3});
  return median_of(600, [&] { world.step(kStep); });
}

void add_static_posts(World& world, int side) {
  for (int row = 0; row < side; ++row) {
    for (int column = 0; column < side; ++column)
      world.add(
          {.type = PhysicsType::kStatic, .shape = Box{1, 1}, .position = {8 * column + 0.5, 8 * row + 0.5}});
  }
}

void add_tile_posts(World& world, int side) {
  const std::size_t cells = 8 * static_cast<std::size_t>(side);
  TileGridDef grid{8 * side, 8 * side, std::vector<std::uint8_t>(cells * cells)};
  for (std::size_t row = 0; row < cells; row += 8) {
    for (std::size_t column = 0; column < cells; column += 8) grid.solid[row * cells + column] = 1;
  }
  world.add_tiles(grid);
}

/// A hundred characters run and jump all over a map with one tile in six solid.
double thousand_moves(const Options& options, int side) {
  Random random(options.seed);
  const Aabb map{{}, Vec2{16, 16} * side};
  WorldConfig config = config_of(options);
  config.bounds = map;
  World world(config);
  TileGridDef grid{side, side, {}, {16, 16}};
  for (int i = 0; i < side * side; ++i) grid.solid.push_back(random.below(6) == 0 ? 1 : 0);
  world.add_tiles(grid);
  world.set_rule(0, 0, {.solid = false, .report = false});
  std::vector<std::pair<BodyId, Vec2>> runners(100);
  for (auto& [id, motion] : runners)
    id = world.add({.type = PhysicsType::kKinematic, .shape = Box{10, 14}, .position = random.point_in(map)});
  return median_of(200, [&] {
    for (std::size_t move = 0; move < 1000; ++move) {
      auto& [id, motion] = runners[move % runners.size()];
      const MoveResult result = world.move_and_slide(id, motion + Vec2{0, 0.25}, {.step_height = 4});
      motion = result.onward;
      if (result.on_floor && random.below(16) == 0) motion = {random.uniform(-3, 3), random.uniform(-6, 2)};
    }
  });
}

/// The time to save a scene of 1,000 entities on a map of tiles, and to roll it back.
double scene_rollback(const Options& options, int side) {
  Scene scene({.world = config_of(options)});
  Random random(1);
  TileGridDef map{.columns = side, .rows = side};
  map.solid.resize(static_cast<std::size_t>(side) * static_cast<std::size_t>(side));
  for (auto& tile : map.solid) tile = random.below(20) == 0 ? 1 : 0;
  scene.world().add_tiles(map);
  for (int i = 0; i < 1000; ++i)
    scene.add("", {.position = random.point_in({{0, 0}, {64, 64}})}).on_update([](Entity&, double) {});
  scene.step();
  return median_of(31, [&] { scene.rollback(scene.save()); });
}

}  // namespace

std::vector<Cost> costs_of_static_geometry(const Options& options) {
  const double bare = step_among_posts(options, add_static_posts, 0);
  std::vector<Cost> costs;
  for (const auto& [name, add] :
       {std::pair("static bodies", &add_static_posts), {"solid tiles", &add_tile_posts}}) {
    const std::string what = fmt::format("1,000 bodies among a million {}", name);
    const double time = step_among_posts(options, add, 1000);
    costs.push_back({what, time, "with only those in reach", step_among_posts(options, add, 34)});
    costs.push_back({what, time, "with nothing to hit", bare});
  }
  return costs;
}

std::vector<Cost> costs_of_writes(const Options& options) {
  const workloads::Crowd crowd = workloads::horde({1'000'000, options.seed, options.offset});
  workloads::CrowdWorld scene(crowd, config_of(options));
  const auto query_everywhere = [&](bool moving) {
    scene.world.step(kStep);
    Random random(options.seed);
    std::size_t found = 0;
    const double time = median_of(1, [&] {
      for (const BodyId id : std::span(scene.bodies).first(100'000)) {
        const Vec2 place = random.point_in(crowd.walls);
        if (moving) scene.world.set_position(id, place);
        found += scene.world.query_shape(Circle{1}, {place}).size();
      }
    });
    if (found < 100'000) throw std::runtime_error("the queries found too little");
    return time;
  };
  const double alone = query_everywhere(false);
  return {{"100,000 of a million moved, a query after each", query_everywhere(true), "the queries", alone}};
}

std::vector<Cost> costs_of_snapshots(const Options& options) {
  const workloads::Crowd crowd = workloads::horde(options.recipe(workload_named("horde")));
  workloads::CrowdWorld scene(crowd, config_of(options));
  scene.run(crowd, crowd.warm_up_steps);
  const std::vector<std::byte> bytes = scene.world.snapshot();
  const double saving = median_of(15, [&] { static_cast<void>(scene.world.snapshot()); });
  const double step = median_of(9, [&] { scene.world.step(kStep); });
  const double restoring = median_of(15, [&] { scene.world.restore(bytes); });
  WorldSave save;
  const double keeping = median_of(15, [&] { save = scene.world.save(); });
  const double rolling_back = median_of(15, [&] { scene.world.rollback(save); });
  return {{fmt::format("A snapshot of horde, {} bytes a body", bytes.size() / scene.bodies.size()), saving,
           "a step", step},
          {"Restoring it", restoring, "a step", step},
          {"A save of it in memory", keeping, "a step", step},
          {"Rolling back to that", rolling_back, "a step", step},
          {"A scene's save and rollback, 4096 x 4096 tiles", scene_rollback(options, 4096), "on 64 x 64",
           scene_rollback(options, 64)}};
}

std::vector<Cost> costs_of_moves(const Options& options) {
  return {{"1,000 character moves on 4096 x 4096 tiles", thousand_moves(options, 4096), "on 64 x 64",
           thousand_moves(options, 64)}};
}

}  // namespace jostle::bench
