#include <jostle/outbreak/city.hpp>
#include <jostle/outbreak/simulation.hpp>

#include "harness/engine.hpp"
#include "harness/meters.hpp"
#include "workloads/crowd_world.hpp"
#include "workloads/siege.hpp"

namespace jostle::bench {
namespace {

std::vector<Pair> search(const workloads::Discs& discs, const Options& options) {
  return find_pairs(discs.centers, discs.radii, {.index = options.index, .threads = options.threads});
}

class JostleSimulation final : public Simulation {
 public:
  JostleSimulation(const workloads::Crowd& crowd, const Options& options)
      : scene_(crowd, {.index = options.index, .threads = options.threads}, options.report) {}

  void step() override { scene_.world.step(workloads::kStep); }
  void read_bodies(workloads::Motion& motion) const override { scene_.read(scene_.bodies, motion); }
  void read_bullets(workloads::Motion& motion) const override { scene_.read(scene_.bullets, motion); }
  void set_velocities(std::span<const Vec2> velocities) override {
    scene_.world.set_velocities(scene_.bodies, velocities);
  }
  [[nodiscard]] std::vector<Pair> hits() const override { return scene_.hits(); }

 private:
  workloads::CrowdWorld scene_;
};

class JostleScene final : public RigidSimulation {
 public:
  JostleScene(const workloads::RigidScene& scene, const Options& options)
      : played_(scene, {.index = options.index, .threads = options.threads}) {
    played_.world.set_rule(0, 0, {.report = options.report});
  }

  void step() override { played_.world.step(workloads::kStep); }
  [[nodiscard]] std::vector<workloads::BodyState> states() const override {
    return workloads::states_of(played_);
  }

 private:
  workloads::RigidWorld played_;
};

// Whole steps, from sight to bites. The cost rises as the outbreak spreads, so none is left out as a warm-up.
Figures invade(std::size_t agents, const Options& options) {
  const std::size_t zombies = std::max<std::size_t>(1, agents / 1000);
  const MemoryGauge memory;
  outbreak::Simulation simulation(
      {.humans = agents - zombies, .zombies = zombies, .seed = options.seed, .map = options.map},
      {.threads = options.threads, .index = options.index});
  Stopwatch stopwatch;
  for (int step = 0; step < options.steps; ++step) stopwatch.time([&] { simulation.step(); });
  Figures figures{{"zombies", static_cast<double>(simulation.counts().zombies)}};
  stopwatch.report(figures);
  memory.report(agents, figures);
  return figures;
}

// Whole frames, from the changes to the step. Only the first second, in which all set out, is not timed.
Figures besiege(const workloads::Recipe& recipe, const Options& options) {
  constexpr int kWarmUp = 60;
  const TileGridDef city = outbreak::make_city({.humans = recipe.bodies, .map = options.map});
  const MemoryGauge memory;
  workloads::Siege siege(city, recipe, {.index = options.index, .threads = options.threads});
  for (int frame = 0; frame < kWarmUp; ++frame) {
    siege.disturb();
    siege.step();
  }
  Stopwatch frames;
  Stopwatch steps;
  for (int frame = 0; frame < options.steps; ++frame) {
    frames.time([&] {
      siege.disturb();
      siege.navigator.steer(siege.dt);
      steps.time([&] { siege.world.step(siege.dt); });
    });
  }
  Figures of_steps;
  steps.report(of_steps);
  Figures figures{{"step", of_steps["mean"]}, {"pace", siege.pace()}};
  frames.report(figures);
  figures["over_step"] = figures["mean"] / figures["step"];
  memory.report(recipe.bodies, figures);
  return figures;
}

Figures play_in_city(const Workload& workload, const Options& options) {
  const workloads::Recipe recipe = options.recipe(workload);
  return workload.name == "siege" ? besiege(recipe, options) : invade(recipe.bodies, options);
}

}  // namespace

Engine engine() {
  return {.search = search,
          .simulate = make_simulation<JostleSimulation>,
          .play = make_rigid_simulation<JostleScene>,
          .play_in_city = play_in_city};
}

}  // namespace jostle::bench
