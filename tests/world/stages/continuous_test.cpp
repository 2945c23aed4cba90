#include "world/continuous/continuous.hpp"

#include "world/continuous/bullet_sweep.hpp"
#include "world/stages/rig.hpp"

namespace jostle::detail {
namespace {

BodyDef elastic(double x, double speed, double mass = 1) {
  return {.position = {x, 0}, .velocity = {speed, 0}, .mass = mass, .material = {.restitution = 1}};
}

/// Runs the stage, and returns the times of the impacts that it reports.
std::vector<double> resolve(Rig& rig) {
  const CandidatePairs& pairs = rig.find_pairs();
  SweptBodies bodies = rig.bodies();
  Clearances clearances = rig.clearances();
  Continuous stage;
  std::vector<double> times;
  for (const TouchingPair& impact : stage.resolve(pairs, rig.cache, bodies, clearances, rig.index))
    times.push_back(impact.event.time);
  return times;
}

Leg last_leg(Rig& rig, std::uint32_t handle) { return rig.bodies().last_leg(rig.store.slot(handle)); }

TEST(Continuous, BouncesAPairAtItsTimeOfImpactByTheFormula) {
  Rig rig;
  rig.add(elastic(0, 24, 1));
  rig.add(elastic(1.1, 0, 3));
  const std::vector<double> times = resolve(rig);
  ASSERT_EQ(times.size(), 1U);
  EXPECT_NEAR(times[0], 0.1 / (24 * kDt), 1e-12);
  EXPECT_TRUE(is_near(last_leg(rig, 0).start, {0.1, 0}));
  EXPECT_TRUE(is_near(last_leg(rig, 0).velocity, {24.0 * (1 - 3) / (1 + 3), 0}, 1e-5));
  EXPECT_TRUE(is_near(last_leg(rig, 1).velocity, {24.0 * 2 / (1 + 3), 0}, 1e-5));
}

TEST(Continuous, PassesAnImpactDownARowInTimeOrder) {
  Rig rig;
  for (int i = 0; i < 5; ++i) rig.add(elastic(1.02 * i, i == 0 ? 12 : 0));
  const std::vector<double> times = resolve(rig);
  ASSERT_EQ(times.size(), 4U);
  for (std::uint32_t i = 0; i < 4; ++i) {
    EXPECT_NEAR(times[i], 0.02 * (i + 1) / (12 * kDt), 1e-9);
    EXPECT_TRUE(is_near(last_leg(rig, i).velocity, {}));
  }
  EXPECT_TRUE(is_near(last_leg(rig, 4).velocity, {12, 0}));
}

TEST(Continuous, LeavesSlowMeetingsToTheSolverAndStopsFastOnesAtWalls) {
  Rig rig;
  rig.add(block(50, -9, 50.1, 9));
  const std::uint32_t slow = rig.add(ball({49.49, 3}, 0.5, {5, 0}));
  const std::uint32_t fast = rig.add(ball({0, 0}, 0.5, {99 / kDt, 0}));
  const std::vector<double> times = resolve(rig);
  ASSERT_EQ(times.size(), 1U);
  EXPECT_NEAR(times[0], 0.5, 1e-9);
  EXPECT_EQ(last_leg(rig, slow).velocity, (Vec2{5, 0}));
  EXPECT_TRUE(is_near(last_leg(rig, fast).velocity, {}));
}

TEST(BulletSweep, HitsABodyOnThePathThatItReallyTook) {
  for (const double pushed_to : {0.0, 0.2}) {
    Rig rig;
    rig.rules.set(0, 1, kSensor);
    const std::uint32_t target = rig.add(ball({20, -0.6}, 0.5));
    const std::uint32_t bullet =
        rig.add({.shape = Circle{0.05}, .velocity = {40 / kDt, 0}, .layer = 1, .bullet = true});
    rig.find_pairs();
    rig.store.motion(target).position = {20, -0.6 + pushed_to};
    rig.store.motion(bullet).position = {40, 0};
    for (Partition& partition : rig.index.partitions()) partition.margin = pushed_to;
    BulletSweep stage;
    EXPECT_EQ(stage.sweep(rig.bodies(), rig.index).touching[0].size(), pushed_to > 0 ? 1U : 0U);
  }
}

}  // namespace
}  // namespace jostle::detail
