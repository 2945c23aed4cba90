#include "support/machines.hpp"
#include "workloads/crowd_world.hpp"
#include "workloads/quality.hpp"
#include "world/fixtures.hpp"
#include "world/history.hpp"

namespace jostle {
namespace {

workloads::Quality quality_of(const workloads::Crowd& crowd) {
  workloads::CrowdWorld scene(crowd);
  scene.run(crowd, crowd.warm_up_steps + 60);
  workloads::Motion motion;
  scene.read(scene.bodies, motion);
  return measure_quality(crowd, motion);
}

TEST(Crowds, AGasKeepsItsSpeed) {
  const workloads::Quality quality = quality_of(workloads::gas({.bodies = 3000}));
  EXPECT_NEAR(quality.rms_speed, 5, 0.005);
  EXPECT_EQ(quality.outside, 0U);
}

// The bounds on overlap and jitter are 1.5 times what Box2D 3.2 leaves on the same workloads.

TEST(Crowds, AHordeStaysApartAndCalm) {
  const workloads::Quality quality = quality_of(workloads::horde({.bodies = 4000, .offset = 1e9}));
  EXPECT_LT(quality.overlap_p99, 1.5 * 0.009);
  EXPECT_LT(quality.overlap_max, 1.5 * 0.03);
  EXPECT_LT(quality.rms_speed, 1.5 * 0.21);
}

TEST(Crowds, ACrushHolds) {
#ifdef JOSTLE_SANITIZED
  constexpr std::size_t kBodies = 3000;  // Enough for two chunks; the whole crowd would take half a minute.
#else
  constexpr std::size_t kBodies = 20'000;
#endif
  const workloads::Quality quality = quality_of(workloads::crush({.bodies = kBodies}));
  EXPECT_LT(quality.overlap_p99, 1.5 * 0.039);
  EXPECT_LT(quality.overlap_max, 1.5 * 0.13);
  EXPECT_LT(quality.rms_speed, 1.5 * 0.66);
  EXPECT_EQ(quality.outside, 0U);
}

/// Elastic discs of diameter, mass and temperature 1 on a wrapping square.
void expect_hard_disks(int side, double coverage, double expected_rate, int time) {
  const double spacing = std::sqrt(std::numbers::pi / 4 / coverage);
  World world({.bounds = Aabb{{}, Vec2{spacing, spacing} * side},
               .edges_x = EdgeMode::kWrap,
               .edges_y = EdgeMode::kWrap});
  Random random(7);
  Vec2 velocity;
  for (int i = 0; i < side * side; ++i) {
    velocity = i % 2 == 0 ? random.direction() * std::sqrt(2) : -velocity;
    world.add({.position = Vec2{i % side + 0.5, std::floor(1.0 * i / side) + 0.5} * spacing,
               .velocity = velocity,
               .material = {1}});
  }
  run(world, 20 * 60);  // For the speeds to mix.
  const double rate = 2.0 * Tally().step(world, time * 60).begins / (side * side * time);
  Vec2 momentum;
  double energy = 0;
  for (const BodyId id : world.bodies()) {
    momentum += world.velocity(id);
    energy += length_squared(world.velocity(id)) / 2;
  }
  std::cout << "collision rate " << rate << ", energy a disc " << energy / (side * side) << ", momentum "
            << momentum << '\n';
  EXPECT_TRUE(is_near(momentum, {}, 1e-3));
  EXPECT_NEAR(energy / (side * side), 1, 0.01);
  EXPECT_NEAR(rate, expected_rate, 0.03 * expected_rate);
}

// The rates are 4(Z - 1)/√π, with Z from Kolafa and Rottner, Mol. Phys. 104 (2006).

TEST(HardDisks, CollideAtThePublishedRate) { expect_hard_disks(24, 0.3, 2.3995, 40); }

TEST(SlowHardDisks, CollideAtThePublishedRates) {
  expect_hard_disks(100, 0.1, 0.5329, 100);
  expect_hard_disks(100, 0.3, 2.3995, 100);
}

std::pair<std::uint64_t, std::uint64_t> play(int scene, WorldConfig config) {
  History history;
  if (scene < 2) {
    const workloads::Crowd crowd =
        scene == 0 ? workloads::gas({.bodies = 5000}) : workloads::barrage({.bodies = 5000});
    workloads::CrowdWorld crowded(crowd, config, true);
    crowded.run(crowd, 25);
    for (int step = 0; step < 5; ++step) history.step(crowded.world);
    return history.result(crowded.world);
  }
  config.gravity = {0, 10};
  config.bounds = Aabb{{0, 0}, {80, 80}};
  config.edges_x = EdgeMode::kWrap;
  World world(config);
  add_carnival(world);
  for (std::uint32_t step = 0; step < 12; ++step) {
    history.step(world);
    world.remove(BodyId{100 * step + 7, 1});
  }
  return history.result(world);
}

class Determinism : public testing::TestWithParam<int> {};
INSTANTIATE_TEST_SUITE_P(, Determinism, testing::Range(0, 3));

/// These change only when the solver does. They must hold for every compiler, build type and processor.
constexpr std::array<std::pair<std::uint64_t, std::uint64_t>, 3> kPinned{
    {{13741341195543733897U, 1243779951729006914U},
     {17504244526003668217U, 4317491272960382755U},
     {7728777625867010890U, 1156678031238435857U}}};

TEST_P(Determinism, HoldsForAnyThreadsIndexAndVectorWidth) {
  const auto expected = play(GetParam(), {.threads = 1});
  EXPECT_EQ(expected, kPinned.at(static_cast<std::size_t>(GetParam())));
  EXPECT_EQ(play(GetParam(), {.threads = 2}), expected);
  EXPECT_EQ(play(GetParam(), {.executor = std::make_shared<ThreadExecutor>(7)}), expected);
  EXPECT_EQ(play(GetParam(), {.index = Index::kQuadtree}), expected);
  on_each_vector_target([&] { EXPECT_EQ(play(GetParam(), {}), expected); });
}

}  // namespace
}  // namespace jostle
