#include "costs/costs.hpp"
#include "workloads/crowd_world.hpp"
#include "workloads/discs.hpp"

// These ratios are small beside a machine's changes of speed, so their two sides take turns.

namespace jostle::bench {
namespace {

constexpr int kTurns = 12;

double mean_of(const Stopwatch& stopwatch) {
  Figures figures;
  stopwatch.report(figures);
  return figures["mean"];
}

/// A crowd past its warm-up.
class TimedCrowd {
 public:
  TimedCrowd(const workloads::Crowd& crowd, const WorldConfig& config, bool report)
      : crowd_(crowd), scene_(crowd, config, report) {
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
  TimedCrowd shared(horde, {.index = options.index, .threads = 2}, false);
  for (int turn = 0; turn < kTurns; ++turn) {
    for (TimedCrowd* crowd : {&plain, &shot_at, &reporting, &shared}) crowd->take_turn();
  }
  return {{"A step of barrage", shot_at.mean(), "horde", plain.mean()},
          {"A step of horde, every contact reported", reporting.mean(), "none reported", plain.mean()},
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
