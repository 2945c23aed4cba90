// Each of the demo's own scenes does what its summary says.

#include "workloads/shows.hpp"

#include <gtest/gtest.h>

namespace jostle::workloads {
namespace {

Show start_show(std::string_view name) {
  const ShowEntry& entry = show_named(name);
  return entry.make({.bodies = entry.bodies});
}

void play_show(Show& show, int steps, int throttle = 1) {
  for (int step = 0; step < steps; ++step) show.step(throttle);
}

TEST(Shows, TheCarCrossesTheCourseUprightAndCanReverse) {
  Show show = start_show("car");
  play_show(show, show.steps);
  const double end = show.world.position(show.star).x;
  EXPECT_GT(end, 100);
  EXPECT_LT(std::abs(show.world.angle(show.star)), 0.3);
  play_show(show, 300, -1);
  EXPECT_LT(show.world.position(show.star).x, end - 5);
}

TEST(Shows, TheBridgeBearsTheCratesAndBreaksUnderTheBall) {
  Show show = start_show("bridge");
  const std::size_t whole = show.world.joints().size();
  while (show.world.position(show.star).y < -3) show.step();
  EXPECT_EQ(show.world.joints().size(), whole);
  play_show(show, 240);
  EXPECT_LT(show.world.joints().size(), whole);
  EXPECT_GT(show.world.position(show.star).y, 6);
}

TEST(Shows, TheRagdollFallsDownstairsInOnePiece) {
  Show show = start_show("ragdoll");
  play_show(show, show.steps);
  EXPECT_GT(show.world.position(show.star).y, -1);
  for (const JointId joint : show.world.joints()) EXPECT_LT(show.world.joint_travel(joint), 0.002);
}

TEST(Shows, TheHordeOverturnsTheCart) {
  Show show = start_show("cart");
  play_show(show, 60);
  EXPECT_LT(std::abs(show.world.angle(show.star)), 0.05);
  double most = 0;
  for (int step = 0; step < 360; ++step) {
    show.step();
    most = std::max(most, std::abs(show.world.angle(show.star)));
  }
  EXPECT_GT(most, std::numbers::pi / 2);
}

}  // namespace
}  // namespace jostle::workloads
