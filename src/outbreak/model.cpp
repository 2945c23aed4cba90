#include "outbreak/model.hpp"

#include <jostle/core/error.hpp>
#include <jostle/outbreak/city.hpp>

#include "outbreak/settings.hpp"
#include "outbreak/town_streets.hpp"

#include <utility>

namespace jostle::outbreak {
namespace {

Scenario checked(Scenario scenario) {
  check_scenario(scenario);
  std::stable_sort(scenario.drops.begin(), scenario.drops.end(),
                   [](const Drop& a, const Drop& b) { return a.time < b.time; });
  return scenario;
}

// Only the shape of a city matters.
TileGridDef plain(TileGridDef city) {
  return {city.columns, city.rows, std::move(city.solid), city.cell_size, city.origin};
}

std::optional<formats::Town> plain(std::optional<formats::Town> town) {
  if (!town) return std::nullopt;
  for (OutlineDef& outline : town->outlines) outline = {std::move(outline.points), outline.closed};
  return formats::Town{std::move(town->outlines), town->bounds, town->projection};
}

TileGridDef one_tile_over(const Aabb& bounds) {
  return {.columns = 1, .rows = 1, .solid = {0}, .cell_size = bounds.size(), .origin = bounds.min};
}

// Everything is solid, but only contacts that can be fights are worth an event.
World make_world(const TileGridDef& city, const std::optional<formats::Town>& town, Index index,
                 std::shared_ptr<Executor> executor) {
  World world({.bounds = city.bounds(), .index = index, .executor = std::move(executor)});
  if (town) {
    formats::add_town(world, *town);
  } else {
    world.add_tiles(city);
  }
  for (const int a : {kHumanLayer, kZombieLayer, kBittenLayer}) {
    for (const int b : {kHumanLayer, kZombieLayer, kBittenLayer, kTerrainLayer})
      world.set_rule(a, b, {.report = false});
  }
  world.set_rule(kHumanLayer, kZombieLayer, {});
  return world;
}

}  // namespace

void Walkers::reserve_more(std::size_t count) {
  make_room(agents, count);
  make_room(bodies, count);
  make_room(layers, count);
  make_room(positions, count);
  make_room(desired_velocities, count);
}

void Walkers::add(std::uint32_t agent, BodyId body, int layer, Vec2 position) {
  agents.push_back(agent);
  bodies.push_back(body);
  layers.push_back(static_cast<std::uint8_t>(layer));
  positions.push_back(position);
  desired_velocities.emplace_back();
}

void Walkers::drop_the_bodiless() {
  std::vector<std::size_t> gaps;
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    if (!bodies[i]) gaps.push_back(i);
  }
  gaps.push_back(bodies.size());
  const auto close_gaps = [&](auto& values) {
    auto* end = values.data() + gaps.front();
    for (std::size_t i = 1; i < gaps.size(); ++i) {
      end = std::copy(values.data() + gaps[i - 1] + 1, values.data() + gaps[i], end);
    }
    values.resize(values.size() + 1 - gaps.size());
  };
  close_gaps(agents);
  close_gaps(bodies);
  close_gaps(layers);
  close_gaps(positions);
  close_gaps(desired_velocities);
}

Model::Model(const Scenario& given_scenario, LoadedMap map, const Execution& execution)
    : scenario(checked(given_scenario)),
      town(plain(std::move(map.town))),
      city(town ? one_tile_over(town->bounds) : plain(std::move(map.grid))),
      executor(execution.executor ? execution.executor : make_executor(execution.threads)),
      world(make_world(city, town, execution.index, executor)),  // It checks the city, so it comes first.
      streets(town ? connected_streets(*town, scenario) : connected_streets(city, scenario)),
      admitted(scenario.exits.size()),
      navigator(world,
                {.max_acceleration = scenario.max_acceleration, .route_interval = scenario.route_interval}) {}

void Model::add(std::span<const Agent> newcomers) {
  std::vector<BodyDef> defs;
  defs.reserve(newcomers.size());
  for (const Agent& agent : newcomers) {
    defs.push_back({.shape = Circle{agent.radius},
                    .position = agent.position,
                    .layer = layer_of(agent),
                    .tag = agents.size() + defs.size()});
  }
  make_room(agents, newcomers.size());
  walkers.reserve_more(newcomers.size());
  const std::vector<BodyId> bodies = world.add_many(defs);
  // Nothing can fail from here on.
  for (std::size_t i = 0; i < newcomers.size(); ++i) {
    const Agent& agent = newcomers[i];
    walkers.add(static_cast<std::uint32_t>(agents.size()), bodies[i], layer_of(agent), agent.position);
    agents.push_back(agent);
    ++(agent.state == State::kZombie ? counts.zombies : counts.humans);
    counts.immune += agent.immune ? 1 : 0;
  }
}

Model& usable(Model& model) {
  if (model.is_mid_step)
    throw Error("a step of this simulation failed halfway, so it cannot be used; load a checkpoint instead");
  return model;
}

}  // namespace jostle::outbreak
