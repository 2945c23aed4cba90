// Times each feature that must not be a cliff, in turns with the same work without it.

#include <jostle/core/limits.hpp>
#include <jostle/core/random.hpp>

#include "harness/meters.hpp"
#include "workloads/cliffs.hpp"
#include "workloads/tower_game.hpp"

#include <fmt/format.h>
#include <CLI/CLI.hpp>

#include <cstdio>
#include <functional>
#include <map>

namespace jostle::bench {
namespace {

using workloads::Cliff;
using workloads::CliffScene;

/// It does some work, and times the part that counts.
using Trial = std::function<void(Stopwatch&)>;

/// The first stopwatch has timed the work with the feature, and the second the work without. Returns
/// their ratio.
double print_ratio(const Cliff& cliff, const std::array<Stopwatch, 2>& stopwatches) {
  std::array<Figures, 2> figures;
  for (std::size_t side = 0; side < 2; ++side) stopwatches[side].report(figures[side]);
  const double ratio = figures[0]["mean"] / figures[1]["mean"];
  fmt::print("{:<16}{:<44}{:>9.3f} ms {:>6.2f} times, {} {}\n", cliff.name, cliff.what, figures[0]["mean"],
             ratio, ratio <= cliff.most ? "within" : "OVER", cliff.most);
  std::fflush(stdout);
  return ratio;
}

double compare(const Cliff& cliff, const Trial& with, const Trial& without) {
  constexpr int kTurns = 8;
  constexpr int kTimedInTurn = 5;
  std::array<Stopwatch, 2> stopwatches;
  for (int turn = 0; turn < 2 * kTurns; ++turn) {
    const Trial& trial = turn % 2 == 0 ? with : without;
    // The first brings the world back into the cache.
    Stopwatch unused;
    trial(unused);
    for (int i = 0; i < kTimedInTurn; ++i) trial(stopwatches[turn % 2]);
  }
  return print_ratio(cliff, stopwatches);
}

Trial frames_of(CliffScene& scene) {
  Trial trial = [&scene](Stopwatch& stopwatch) {
    scene.steer_bodies();
    stopwatch.time([&] { scene.frame(); });
  };
  for (Stopwatch unused; scene.frames < scene.crowd.warm_up_steps;) trial(unused);
  return trial;
}

/// A row of bodies lies on a floor that is cut into `cuts` segments for each.
Trial resting_row(std::size_t bodies, int cuts) {
  const auto world = std::make_shared<World>(WorldConfig{.gravity = {0, 10}, .threads = 1});
  world->set_rules(0, LayerMask::all(), {.report = false});
  std::vector<Vec2> floor(bodies * static_cast<std::size_t>(cuts) + 1);
  for (std::size_t i = 0; i < floor.size(); ++i) {
    const double x = static_cast<double>(i) / cuts;
    floor[i] = {x, 0.5 + 0.002 * direction(x).y};
  }
  world->add_outline({.points = floor, .closed = false});
  for (std::size_t i = 0; i < bodies; ++i)
    world->add({.shape = Circle{0.48},
                .position = {static_cast<double>(i) + 0.5, 0},
                .material = {.friction = 0.6}});
  for (int step = 0; step < 30; ++step) world->step(workloads::kStep);
  return [world](Stopwatch& stopwatch) { stopwatch.time([&] { world->step(workloads::kStep); }); };
}

/// Asks for the nearest body on a layer, from 200 points.
Trial queries(const World& world, int layer, const std::function<Vec2(Random&)>& any_point) {
  return [&world, layer, any_point, random = Random(1)](Stopwatch& stopwatch) mutable {
    stopwatch.time([&] {
      for (int i = 0; i < 200; ++i)
        static_cast<void>(world.nearest(any_point(random), {.filter = {.layers = {layer}}}));
    });
  };
}

template <class IsChosen>
void compare_queries(CliffScene& scene, const IsChosen& is_chosen) {
  constexpr int kRareLayer = 2;
  for (std::size_t i = 0; i < 5; ++i) scene.world.set_layer(scene.bodies[i], kRareLayer);
  scene.frame();
  const Aabb square = scene.crowd.walls;
  const auto inside = [&](Random& random) {
    return scene.world.position(scene.bodies[random.below(static_cast<std::uint32_t>(scene.bodies.size()))]);
  };
  const auto outside = [&](Random& random) { return Vec2{square.min.x - 300, random.point_in(square).y}; };
  const Cliff far{"nearest-far", "nearest, from 300 outside the crowd", 10};
  const Cliff rare{"nearest-rare", "nearest, for a layer of five bodies", 10};
  if (is_chosen(far)) compare(far, queries(scene.world, 0, outside), queries(scene.world, 0, inside));
  if (is_chosen(rare))
    compare(rare, queries(scene.world, kRareLayer, inside), queries(scene.world, 0, inside));
}

/// The share of a frame outside the step must stay under a quarter.
void compare_whole_frame(const Cliff& cliff, const workloads::Recipe& recipe) {
  constexpr int kWarmUpFrames = 240;
  constexpr int kTimedFrames = 60;
  workloads::TowerGame game(recipe, {.threads = 1});
  std::array<Stopwatch, 2> stopwatches;
  for (int frame = 0; frame < kWarmUpFrames + kTimedFrames; ++frame) {
    if (frame == kWarmUpFrames) stopwatches = {};
    stopwatches[0].time([&] {
      game.steer();
      stopwatches[1].time([&] { game.world.step(workloads::kStep); });
      game.aim_and_draw();
    });
  }
  print_ratio(cliff, stopwatches);
}

/// Times random mixes of three features. A mix is a cliff of its own if it takes much longer than what its
/// features add one by one.
void hunt(const workloads::Recipe& recipe, int mixes) {
  constexpr std::size_t kFeaturesInMix = 3;
  constexpr double kAllowance = 1.5;
  const workloads::Crowd crowd = workloads::horde(recipe);
  CliffScene plain(crowd, {}, {.threads = 1});
  const auto ratio_of = [&](const Cliff& title, const std::vector<Cliff>& features) {
    CliffScene scene(crowd, features, {.threads = 1});
    return compare(title, frames_of(scene), frames_of(plain));
  };
  std::map<std::string_view, double> alone;
  for (const Cliff& cliff : workloads::cliffs()) alone[cliff.name] = ratio_of(cliff, {cliff});
  Random random(recipe.seed);
  for (int mix = 0; mix < mixes; ++mix) {
    std::vector<Cliff> features(workloads::cliffs().begin(), workloads::cliffs().end());
    while (features.size() > kFeaturesInMix)
      features.erase(features.begin() + random.below(static_cast<std::uint32_t>(features.size())));
    std::string names;
    double sum = 1;
    for (const Cliff& feature : features) {
      names += fmt::format("{} ", feature.name);
      sum += alone[feature.name] - 1;
    }
    ratio_of({"mix", names, std::round(10 * kAllowance * sum) / 10}, features);
  }
}

void run(const workloads::Recipe& recipe, const std::vector<std::string>& names) {
  const auto is_chosen = [&](const Cliff& cliff) {
    return names.empty() || std::ranges::find(names, cliff.name) != names.end();
  };
  const workloads::Crowd crowd = workloads::horde(recipe);
  CliffScene plain(crowd, {}, {.threads = 1});
  for (const Cliff& cliff : workloads::cliffs()) {
    if (!is_chosen(cliff)) continue;
    CliffScene scene(crowd, {cliff}, {.threads = 1});
    compare(cliff, frames_of(scene), frames_of(plain));
  }
  if (const Cliff fine{"fine-floor", "100 segments of floor to a body, over 1", 8}; is_chosen(fine))
    compare(fine, resting_row(recipe.bodies / 10, 100), resting_row(recipe.bodies / 10, 1));
  if (const Cliff frame{"whole-frame", "A tower game's frame, over its step", 1.33}; is_chosen(frame))
    compare_whole_frame(frame, recipe);
  frames_of(plain);
  compare_queries(plain, is_chosen);
}

}  // namespace
}  // namespace jostle::bench

int main(int argc, char** argv) {
  jostle::workloads::Recipe recipe{10'000};
  std::vector<std::string> names;
  CLI::App app("Times features on a dense crowd, on one thread, over the same crowd without them.");
  app.add_option("names", names, "Those in the first column (default: all)");
  app.add_option("--bodies", recipe.bodies, "Default: 10000")
      ->check(CLI::Range(std::size_t{100}, jostle::limits::kMaxItems));
  app.add_option("--seed", recipe.seed, "Default: 1");
  int mixes = 0;
  app.add_option("--mixes", mixes,
                 "Time this many random mixes of three features, each beside the sum of its parts")
      ->check(CLI::PositiveNumber);
  CLI11_PARSE(app, argc, argv);
  if (mixes > 0) {
    jostle::bench::hunt(recipe, mixes);
  } else {
    jostle::bench::run(recipe, names);
  }
}
