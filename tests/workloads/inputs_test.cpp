#include "support/expect.hpp"
#include "workloads/crowd.hpp"
#include "workloads/discs.hpp"
#include "workloads/quality.hpp"

#include <gtest/gtest.h>

#include <map>
#include <numbers>
#include <utility>

namespace jostle::workloads {
namespace {

double coverage(const Discs& discs) {
  Aabb box{discs.centers.front(), discs.centers.front()};
  for (const Vec2 center : discs.centers) box = merged(box, {center, center});
  double area = 0;
  for (const double radius : discs.radii) area += std::numbers::pi * radius * radius;
  return area / (box.size().x * box.size().y);
}

double coverage(const Crowd& crowd) {
  return static_cast<double>(crowd.figures.size()) * kDiscArea / crowd.walls.size().x / crowd.walls.size().y;
}

TEST(Workloads, CoverWhatTheyPromise) {
  EXPECT_NEAR(coverage(scatter({.bodies = 10'000})), 0.4, 0.002);
  EXPECT_NEAR(coverage(mixed({.bodies = 10'000})), 0.4, 0.002);
  EXPECT_NEAR(coverage(gas({})), 0.3, 1e-12);
  EXPECT_NEAR(coverage(horde({})), 0.5, 1e-12);
}

TEST(Workloads, ABlobHasASigmaOf15) {
  const Discs discs = clusters({.bodies = 1999});
  Vec2 mean;
  for (const Vec2 center : discs.centers) mean += center / 1999;
  double variance = 0;
  for (const Vec2 center : discs.centers) variance += length_squared(center - mean) / (2 * 1999);
  EXPECT_NEAR(std::sqrt(variance), 15, 0.7);
}

TEST(Workloads, CrowdsStartApartAndInside) {
  for (const auto make : {gas, horde, crush, medley, barrage}) {
    const Crowd crowd = make({.bodies = 2000, .seed = 7, .offset = 1e6});
    const Quality quality = measure_quality(crowd, crowd.start);
    EXPECT_EQ(quality.overlap_max, 0);
    EXPECT_EQ(quality.outside, 0U);
    EXPECT_TRUE(is_near(crowd.walls.center(), {1e6, 1e6}));
  }
}

TEST(Workloads, AHordeHasTilesOfAboutAThousand) {
  std::map<std::pair<double, double>, int> tiles;
  for (const Vec2 goal : horde({.bodies = 9000}).goals) ++tiles[{goal.x, goal.y}];
  EXPECT_EQ(tiles.size(), 9U);
  for (const auto& [goal, bodies] : tiles) EXPECT_NEAR(bodies, 1000, 70);
}

TEST(Workloads, SteeringIsLimitedAndDoesNotOvershoot) {
  const std::vector<Vec2> goals{{10, 0}, {10, 0}};
  Motion motion{.positions = {{}, {}}, .velocities = {{}, {2.9, 0}}};
  steer(goals, motion);
  EXPECT_TRUE(is_near(motion.velocities[0], {10 * kStep, 0}));
  EXPECT_TRUE(is_near(motion.velocities[1], {3, 0}));
}

TEST(Workloads, TheChecksumSeesPairsAndNotTheirOrder) {
  const std::vector<Pair> pairs{{1, 2}, {3, 4}};
  EXPECT_EQ(checksum(pairs), checksum(std::vector<Pair>{{4, 3}, {1, 2}}));
  EXPECT_NE(checksum(pairs), checksum(std::vector<Pair>{{1, 4}, {3, 2}}));
}

}  // namespace
}  // namespace jostle::workloads
