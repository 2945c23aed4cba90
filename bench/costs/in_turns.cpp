#include "costs/costs.hpp"
#include "workloads/crowd_world.hpp"
#include "workloads/discs.hpp"
#include "workloads/rigid_scene.hpp"

// These ratios are small beside a machine's changes of speed, so their two sides take turns.

namespace jostle::bench {
namespace {

constexpr int kTurns = 12;

double mean_of(const Stopwatch& stopwatch) {
  Figures figures;
  stopwatch.report(figures);
  return figures["mean"];
}

/// Adds 200 rotating crates and 20 ragdolls, each where some of the crowd is heading.
void add_props(const workloads::Crowd& crowd, World& world) {
  constexpr std::size_t kCrates = 200;
  constexpr std::size_t kRagdolls = 20;
  workloads::RigidScene props;
  for (std::size_t i = 0; i < kCrates + kRagdolls; ++i) {
    const Vec2 place =
        crowd.goals[i * crowd.goals.size() / (kCrates + kRagdolls)] + direction(static_cast<double>(i)) * 6;
    if (i < kCrates) props.bodies.push_back(workloads::solid(Box{2, 2}, place));
    if (i >= kCrates) workloads::add_ragdoll(place, props);
  }
  workloads::add_scene(props, world);
}

/// A crowd past its warm-up.
class TimedCrowd {
 public:
  TimedCrowd(const workloads::Crowd& crowd, const WorldConfig& config, bool report, bool with_props = false)
      : crowd_(crowd), scene_(crowd, config, report) {
    if (with_props) add_props(crowd, scene_.world);
    scene_.run(crowd, crowd.warm_up_steps);
  }

  /// Five timed steps, after one that brings the world back into the cache.
  void take_turn() {
    scene_.run(crowd_, 1);
    for (int i = 0; i < 5; ++i) {
      scene_.steer_bodies(crowd_);
      stopwatch_.time([&] { scene_.world.step(workloads::kStep); });
    }
  }

  [[nodiscard]] double mean() const { return mean_of(stopwatch_); }

 private:
  const workloads::Crowd& crowd_;
  workloads::CrowdWorld scene_;
  Stopwatch stopwatch_;
};

}  // namespace

std::vector<Cost> costs_of_crowds(const Options& options) {
  const workloads::Recipe recipe = options.recipe(workload_named("horde"));
  const workloads::Crowd horde = workloads::horde(recipe);
  const workloads::Crowd barrage = workloads::barrage(recipe);
  const WorldConfig alone{.index = options.index, .threads = 1};
  TimedCrowd plain(horde, alone, false);
  TimedCrowd shot_at(barrage, alone, false);
  TimedCrowd reporting(horde, alone, true);
  TimedCrowd with_props(horde, alone, false, /*with_props=*/true);
  TimedCrowd shared(horde, {.index = options.index, .threads = 2}, false);
  for (int turn = 0; turn < kTurns; ++turn) {
    for (TimedCrowd* crowd : {&plain, &shot_at, &reporting, &with_props, &shared}) crowd->take_turn();
  }
  return {{"A step of barrage", shot_at.mean(), "horde", plain.mean()},
          {"A step of horde, every contact reported", reporting.mean(), "none reported", plain.mean()},
          {"A step of horde with crates and ragdolls", with_props.mean(), "horde", plain.mean()},
          {"A step of horde on one thread", plain.mean(), "on two", shared.mean()}};
}

std::vector<Cost> costs_of_searches(const Options& options) {
  const auto discs = workloads::scatter(options.recipe(workload_named("scatter")));
  const auto search = [&](int threads) {
    static_cast<void>(find_pairs(discs.centers, discs.radii, {.index = options.index, .threads = threads}));
  };
  Stopwatch alone;
  Stopwatch shared;
  search(2);
  for (int turn = 0; turn < 2 * kTurns; ++turn) {
    alone.time([&] { search(1); });
    shared.time([&] { search(2); });
  }
  return {{"A search of scatter on one thread", mean_of(alone), "on two", mean_of(shared)}};
}

}  // namespace jostle::bench
