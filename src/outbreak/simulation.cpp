#include <jostle/outbreak/simulation.hpp>

#include <jostle/outbreak/city.hpp>

#include "outbreak/infection.hpp"
#include "outbreak/model.hpp"
#include "outbreak/perception.hpp"
#include "outbreak/placement.hpp"
#include "outbreak/steering.hpp"

#include <utility>

namespace jostle::outbreak {
namespace {

// Everything is solid, but only contacts between the two sides are worth an event.
World make_world(const TileGridDef& city, int threads) {
  World world({.bounds = bounds_of(city), .threads = threads});
  world.add_tiles(city);
  for (const int layer : {kHumanLayer, kZombieLayer}) {
    world.set_rule(layer, layer, {.report = false});
    world.set_rule(layer, kTerrainLayer, {.report = false});
  }
  return world;
}

void add_walkers(Model& model) {
  std::vector<Vec2> positions;
  positions.reserve(model.agents.size());
  for (const Agent& agent : model.agents) positions.push_back(agent.position);
  Walkers& walkers = model.walkers;
  walkers.bodies =
      model.world.add_all({.shape = Circle{model.settings.radius}, .layer = kHumanLayer}, positions);
  walkers.desired_velocities.resize(positions.size());
  for (std::uint32_t agent = 0; agent < positions.size(); ++agent) {
    walkers.agents.push_back(agent);
    model.world.set_tag(walkers.bodies[agent], agent);
    if (model.agents[agent].state == State::kZombie)
      model.world.set_layer(walkers.bodies[agent], kZombieLayer);
  }
}

}  // namespace

Simulation::Simulation(TileGridDef city, const Settings& settings) {
  check(settings);
  city.layer = kTerrainLayer;
  World world = make_world(city, settings.threads);  // It checks the city, so it comes first.
  std::vector<Agent> agents = place_agents(city, settings);
  model_ = std::make_unique<Model>(Model{.settings = settings,
                                         .city = std::move(city),
                                         .world = std::move(world),
                                         .agents = std::move(agents),
                                         .counts = {settings.humans, settings.zombies}});
  add_walkers(*model_);
}

Simulation::Simulation(Simulation&& other) noexcept = default;
Simulation& Simulation::operator=(Simulation&& other) noexcept = default;
Simulation::~Simulation() = default;

void Simulation::step() {
  steer(*model_, look_around(*model_));
  model_->world.step(model_->settings.time_step);
  resolve_fights(*model_);
  ++model_->step;
}

bool Simulation::is_over() const { return model_->counts.humans == 0 || model_->counts.zombies == 0; }
const Settings& Simulation::settings() const { return model_->settings; }
const TileGridDef& Simulation::city() const { return model_->city; }
std::uint64_t Simulation::steps() const { return model_->step; }
Counts Simulation::counts() const { return model_->counts; }

std::vector<Agent> Simulation::agents() const {
  const Walkers& walkers = model_->walkers;
  std::vector<Vec2> positions(walkers.bodies.size());
  model_->world.positions(walkers.bodies, positions);
  std::vector<Agent> agents = model_->agents;
  for (std::size_t i = 0; i < positions.size(); ++i) agents[walkers.agents[i]].position = positions[i];
  return agents;
}

// The world knows who is left, where, and on which side's layer.
std::uint64_t Simulation::hash() const { return model_->world.hash(); }

}  // namespace jostle::outbreak
