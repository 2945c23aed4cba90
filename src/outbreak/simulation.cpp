#include <jostle/outbreak/simulation.hpp>

#include <jostle/core/random.hpp>
#include <jostle/outbreak/city.hpp>

#include "outbreak/drops.hpp"
#include "outbreak/infection.hpp"
#include "outbreak/model.hpp"
#include "outbreak/placement.hpp"
#include "outbreak/steering.hpp"

#include <bit>
#include <utility>

namespace jostle::outbreak {

Simulation::Simulation(const Scenario& scenario, const Execution& execution)
    : Simulation(scenario, make_city(scenario), execution) {}

Simulation::Simulation(const Scenario& scenario, TileGridDef city, const Execution& execution)
    : model_(std::make_unique<Model>(scenario, std::move(city), execution)) {
  Model& model = *model_;
  for (const Drop& drop : scenario.drops) check_drop(drop, model.city);
  for (const Agent& agent : place_agents(model.streets, model.city.bounds(), scenario)) model.add(agent);
  make_due_drops(model);
  model.history.push_back(model.counts);
}

Simulation::Simulation(std::unique_ptr<Model> model) : model_(std::move(model)) {}
Simulation::Simulation(Simulation&& other) noexcept = default;
Simulation& Simulation::operator=(Simulation&& other) noexcept = default;
Simulation::~Simulation() = default;

void Simulation::step() {
  Model& model = *model_;
  find_routes(model);
  steer(model);
  model.world.step(model.scenario.time_step);
  model.world.positions(model.walkers.bodies, model.walkers.positions);
  resolve_fights(model);
  turn_the_bitten(model);
  ++model.step;
  make_due_drops(model);
  model.history.push_back(model.counts);
}

void Simulation::run() {
  while (!is_finished()) step();
}

bool Simulation::is_decided() const {
  const Counts& counts = model_->counts;
  if (model_->drops_done < model_->scenario.drops.size()) return false;
  return counts.humans == 0 || (counts.zombies == 0 && counts.bitten == 0);
}

bool Simulation::is_finished() const { return is_decided() || model_->step >= model_->scenario.steps; }
void Simulation::set_step_limit(std::uint64_t steps) { model_->scenario.steps = steps; }

std::size_t Simulation::drop_zombies(Vec2 position, std::size_t count) {
  Model& model = *model_;
  const Drop drop{time(), position, count};
  check_drop(drop, model.city);
  std::vector<Drop>& drops = model.scenario.drops;
  drops.insert(drops.begin() + static_cast<std::ptrdiff_t>(model.drops_done), drop);
  const std::size_t before = model.agents.size();
  make_due_drops(model);
  model.history.back() = model.counts;
  return model.agents.size() - before;
}

const Scenario& Simulation::scenario() const { return model_->scenario; }
const TileGridDef& Simulation::city() const { return model_->city; }
const World& Simulation::world() const { return model_->world; }
std::uint64_t Simulation::steps() const { return model_->step; }
double Simulation::time() const { return model_->time_at(model_->step); }
Counts Simulation::counts() const { return model_->counts; }
std::span<const Counts> Simulation::history() const { return model_->history; }
std::span<const Infection> Simulation::infections() const { return model_->infections; }

std::vector<Agent> Simulation::agents() const {
  const Walkers& walkers = model_->walkers;
  std::vector<Agent> agents = model_->agents;
  for (std::size_t i = 0; i < walkers.agents.size(); ++i)
    agents[walkers.agents[i]].position = walkers.positions[i];
  return agents;
}

// The world knows who is left, where, and on which layer.
std::uint64_t Simulation::hash() const {
  std::uint64_t digest = jostle::detail::mix_bits(model_->world.hash() + model_->step);
  for (const Infection& bite : model_->infections) {
    digest = jostle::detail::mix_bits(
        jostle::detail::mix_bits(digest ^ std::bit_cast<std::uint64_t>(bite.time)) + bite.zombie);
  }
  return digest;
}

}  // namespace jostle::outbreak
