#include <jostle/outbreak/simulation.hpp>

#include <jostle/core/error.hpp>
#include <jostle/core/random.hpp>
#include <jostle/outbreak/city.hpp>

#include "outbreak/drops.hpp"
#include "outbreak/exits.hpp"
#include "outbreak/hunting.hpp"
#include "outbreak/infection.hpp"
#include "outbreak/model.hpp"
#include "outbreak/placement.hpp"
#include "outbreak/starts.hpp"
#include "outbreak/steering.hpp"

#include <bit>
#include <utility>

namespace jostle::outbreak {
namespace {

bool has_failed(const World& world) {
  try {
    static_cast<void>(world.stats());
    return false;
  } catch (const Error&) {
    return true;
  }
}

/// The world outlives its error at the limit on pairs. Nobody has moved by then, so the simulation does too.
void step_world(Model& model) {
  try {
    model.world.step(model.scenario.time_step);
  } catch (const Error&) {
    model.is_mid_step = has_failed(model.world);
    throw;
  }
}

void sample_if_due(const Model& model, std::vector<TrajectoryPoint>& points) {
  const std::uint64_t every = model.scenario.trajectory_every;
  if (every == 0 || model.step % every != 0) return;
  // A step that met the limit on pairs is tried again, and has its sample already.
  if (!points.empty() && points.back().step == model.step) return;
  const Walkers& walkers = model.walkers;
  for (std::size_t i = 0; i < walkers.agents.size(); ++i)
    points.push_back(
        {model.step, walkers.agents[i], model.agents[walkers.agents[i]].state, walkers.positions[i]});
}

std::unique_ptr<Model> start(const Scenario& scenario, LoadedMap map, const Execution& execution) {
  std::optional<formats::TextFile> starts = std::exchange(map.starts, {});
  auto model = std::make_unique<Model>(scenario, std::move(map), execution);
  for (const Drop& drop : scenario.drops) check_drop(drop, model->city);
  check_new_exits(*model);
  std::vector<Agent> agents = scenario.starts.empty()
                                  ? place_agents(model->streets, model->city.bounds(), scenario)
                                  : read_starts(*model, std::move(starts));
  immunise(scenario, agents);
  // One at a time, so as not to hold a `BodyDef` for everyone in the city at once.
  for (const Agent& agent : agents) model->add({&agent, 1});
  make_due_drops(*model);
  model->history.push_back(model->counts);
  return model;
}

}  // namespace

Simulation::Simulation(const Scenario& scenario, const Execution& execution)
    : model_(start(scenario, load_map(scenario), execution)) {}

Simulation::Simulation(const Scenario& scenario, TileGridDef city, const Execution& execution)
    : model_(start(scenario, {.grid = std::move(city)}, execution)) {}

Simulation Simulation::on_map(const Scenario& scenario, LoadedMap map, const Execution& execution) {
  return Simulation(start(scenario, std::move(map), execution));
}

Simulation::Simulation(std::unique_ptr<Model> model) : model_(std::move(model)) {}
Simulation::Simulation(Simulation&& other) noexcept = default;
Simulation& Simulation::operator=(Simulation&& other) noexcept = default;
Simulation::~Simulation() = default;

void Simulation::step() {
  Model& model = usable(*model_);
  model.is_mid_step = true;
  sample_if_due(model, model.trajectories);
  find_routes(model);
  steer(model);
  step_world(model);
  model.world.positions(model.walkers.bodies, model.walkers.positions);
  resolve_fights(model);
  recover(model);
  turn_the_bitten(model);
  let_humans_out(model);
  ++model.step;
  make_due_drops(model);
  model.history.push_back(model.counts);
  model.is_mid_step = false;
}

void Simulation::run() {
  while (!is_finished()) step();
}

bool Simulation::is_decided() const {
  const Counts& counts = usable(*model_).counts;
  const Scenario& scenario = model_->scenario;
  if (model_->drops_done < scenario.drops.size() || counts.bitten > 0) return false;
  if (counts.humans > 0 && !open_exits(*model_).areas.empty()) return false;
  if (counts.zombies == 0) return true;
  const bool can_anyone_be_bitten = counts.humans > (scenario.waning_rate > 0 ? 0 : counts.immune);
  return !can_anyone_be_bitten && scenario.recovery_rate == 0;
}

bool Simulation::is_finished() const { return is_decided() || model_->step >= model_->scenario.steps; }
void Simulation::set_step_limit(std::uint64_t steps) { usable(*model_).scenario.steps = steps; }

std::size_t Simulation::drop_zombies(Vec2 position, std::size_t count) {
  Model& model = usable(*model_);
  const Drop drop{time(), position, count};
  check_drop(drop, model.city);
  std::vector<Drop>& drops = model.scenario.drops;
  make_room(drops, 1);
  const std::size_t added = make_drop(model, drop);
  drops.insert(drops.begin() + static_cast<std::ptrdiff_t>(model.drops_done++), drop);
  model.history.back() = model.counts;
  return added;
}

const Scenario& Simulation::scenario() const { return usable(*model_).scenario; }
const TileGridDef& Simulation::city() const { return usable(*model_).city; }
const formats::Town* Simulation::town() const {
  const std::optional<formats::Town>& town = usable(*model_).town;
  return town ? &*town : nullptr;
}
const World& Simulation::world() const { return usable(*model_).world; }
std::uint64_t Simulation::steps() const { return usable(*model_).step; }
double Simulation::time() const { return model_->time_at(steps()); }
Counts Simulation::counts() const { return usable(*model_).counts; }
std::span<const Counts> Simulation::history() const { return usable(*model_).history; }
std::span<const Infection> Simulation::infections() const { return usable(*model_).infections; }

std::vector<Agent> Simulation::agents() const {
  const Walkers& walkers = usable(*model_).walkers;
  std::vector<Agent> agents = model_->agents;
  for (std::size_t i = 0; i < walkers.agents.size(); ++i)
    agents[walkers.agents[i]].position = walkers.positions[i];
  return agents;
}

std::vector<TrajectoryPoint> Simulation::trajectories() const {
  std::vector<TrajectoryPoint> points = usable(*model_).trajectories;
  sample_if_due(*model_, points);
  return points;
}

// The world knows who is left, where, and on which layer.
std::uint64_t Simulation::hash() const {
  std::uint64_t digest = jostle::detail::mix_bits(world().hash() + steps());
  for (const Infection& bite : model_->infections) {
    digest = jostle::detail::mix_bits(
        jostle::detail::mix_bits(digest ^ std::bit_cast<std::uint64_t>(bite.time)) + bite.zombie);
  }
  return digest;
}

}  // namespace jostle::outbreak
