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

TEST(Shows, OnlyTheSelectedUnitsAreSentEvenAfterTheShowHasMoved) {
  Show first = start_show("rts");
  ASSERT_TRUE(first.army.has_value());
  const BodyId sent = first.army->units().back();
  const BodyId left = first.army->units().front();
  const Vec2 start = first.world.position(sent);
  const Vec2 post = first.world.position(left);
  first.army->select(first.world, start, start);
  EXPECT_EQ(first.army->selected(), std::vector{sent});
  first.army->send(first.world, start + Vec2{10, 0});
  Show show = std::move(first);
  play_show(show, 240);
  EXPECT_GT(show.world.position(sent).x, start.x + 8);
  EXPECT_LT(length(show.world.position(left) - post), 0.1);
}

TEST(Shows, WallsAreBuiltAndRemovedAlongALineThatMayLeaveTheMap) {
  Show show = start_show("rts");
  ASSERT_TRUE(show.army.has_value());
  for (const bool solid : {true, false}) {
    show.army->set_walls(show.world, {60.5, 20.5}, {60.5, -100}, solid);
    for (int row = 0; row <= 20; ++row) EXPECT_NE(show.world.query_point({60.5, row + 0.5}).empty(), solid);
    EXPECT_TRUE(show.world.query_point({60.5, 21.5}).empty());
  }
}

TEST(Shows, TheScriptLeadsTheArmyPastTheWalls) {
  Show show = start_show("rts");
  ASSERT_TRUE(show.army.has_value());
  for (int step = 1; step <= 2 * show.steps; ++step) {
    show.script(show, step);
    show.step();
  }
  EXPECT_FALSE(show.world.query_point({32.5, 22.5}).empty()) << "the old gap is walled up";
  for (const BodyId id : show.army->units()) EXPECT_GT(show.world.position(id).x, 54);
}

}  // namespace
}  // namespace jostle::workloads
