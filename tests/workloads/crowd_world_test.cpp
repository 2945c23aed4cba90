#include "workloads/crowd_world.hpp"
#include "workloads/quality.hpp"

#include <gtest/gtest.h>

namespace jostle::workloads {
namespace {

TEST(CrowdWorld, AHordeGathersInsideItsWalls) {
  const Crowd crowd = medley({.bodies = 300});
  CrowdWorld scene(crowd);
  scene.run(crowd, crowd.warm_up_steps);
  Motion motion;
  scene.read(scene.bodies, motion);
  EXPECT_EQ(count_outside(crowd, motion), 0U);
  EXPECT_TRUE(scene.world.events().empty());
  for (const Vec2 position : motion.positions) EXPECT_LT(length(position), crowd.walls.max.x);
}

TEST(CrowdWorld, BulletsReportHitsAndPushNobody) {
  const Crowd crowd = barrage({.bodies = 300});
  CrowdWorld scene(crowd);
  scene.world.step(kStep);
  Motion motion;
  scene.read(scene.bodies, motion);
  EXPECT_GT(scene.hits().size(), scene.bullets.size());
  EXPECT_EQ(measure_quality(crowd, motion).rms_speed, 0);
}

}  // namespace
}  // namespace jostle::workloads
