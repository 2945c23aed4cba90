#include <jostle/outbreak/simulation.hpp>

#include "harness/engine.hpp"
#include "harness/meters.hpp"
#include "workloads/crowd_world.hpp"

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

}  // namespace

Engine engine() {
  return {.search = search,
          .simulate = make_simulation<JostleSimulation>,
          .play = make_rigid_simulation<JostleScene>,
          .invade = invade};
}

}  // namespace jostle::bench
