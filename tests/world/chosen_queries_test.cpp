// The queries that take a test, and the poses for drawing.

#include "world/fixtures.hpp"

namespace jostle {
namespace {

/// Circles with tags from 1 to 100 stand in a row, each 2 further along x.
void add_row(World& world) {
  for (std::uint64_t tag = 1; tag <= 100; ++tag)
    world.add({.position = {2.0 * static_cast<double>(tag), 0}, .tag = tag});
}

TEST(ChosenQueries, NearestAsksOnceEachFromNearToFarUntilItHasEnough) {
  World world;
  add_row(world);
  std::uint64_t asked = 0;
  const auto is_thirtieth = [&](const Neighbor& one) {
    EXPECT_EQ(one.tag, ++asked);
    return one.tag % 30 == 0;
  };
  const std::vector found = world.nearest_if({}, is_thirtieth, {.count = 2});
  ASSERT_EQ(found.size(), 2U);
  EXPECT_EQ(found[1].distance, 119.5);
  EXPECT_EQ(asked, 60U);
  for (const std::size_t count : {std::size_t{0}, std::size_t{7}, SIZE_MAX}) {
    asked = 0;
    EXPECT_EQ(world.nearest_if({}, is_thirtieth, {.count = count}).size(), std::min<std::size_t>(count, 3));
  }
}

TEST(ChosenQueries, ARayPassesWhatIsRefused) {
  World world;
  add_row(world);
  const auto tag_from = [&](std::uint64_t least) {
    return world.raycast_if({}, {400, 0}, [&](const CastHit& hit) { return hit.tag >= least; })
        .value_or(CastHit{})
        .tag;
  };
  EXPECT_EQ(tag_from(1), 1U);
  EXPECT_EQ(tag_from(42), 42U);
  EXPECT_EQ(tag_from(101), 0U);
}

TEST(ChosenQueries, AWallHidesTheNearestAndSoDoesABodyIfAskedTo) {
  World world({.bounds = Aabb{{0, 0}, {100, 100}}, .edges_x = EdgeMode::kWrap});
  const BodyId eye = world.add({.position = {2, 50}});
  world.add_outline({.points = {{4, 40}, {4, 60}}, .closed = false});
  world.add({.position = {6, 50}, .tag = 1});
  world.add({.position = {95, 50}, .tag = 2});
  world.add({.position = {90, 50}, .tag = 3});
  const auto tags_seen = [&](LayerMask blockers) {
    std::vector<std::uint64_t> tags;
    for (const Neighbor& one :
         world.nearest_visible({2, 50}, blockers, {.count = 9, .filter = {.ignore = eye}}))
      tags.push_back(one.tag);
    return tags;
  };
  EXPECT_EQ(tags_seen({kTerrainLayer}), (std::vector<std::uint64_t>{2, 3}));
  EXPECT_EQ(tags_seen(LayerMask::all()), (std::vector<std::uint64_t>{2}));
}

TEST(MovingPoses, AreThoseOfTheBodiesThatMoveAwakeOrAsleep) {
  World world({.sleep = true});
  add_row(world);
  world.add(block(0, 5, 9, 6));
  const BodyId paddle = world.add(
      {.type = PhysicsType::kKinematic, .shape = Box{6, 8}, .position = {0, 30}, .angle = 1, .layer = 2});
  for (int step = 0; step < 60; ++step) world.step(kDt);
  ASSERT_GT(world.stats().asleep, 0U);
  world.remove(world.bodies()[3]);
  std::vector<BodyPose> poses(5);
  world.moving_poses(poses);
  EXPECT_EQ(poses.size(), 100U);
  for (const BodyPose& pose : poses) EXPECT_EQ(pose.position, world.position(pose.body));
  world.moving_poses(poses, {2});
  ASSERT_EQ(poses.size(), 1U);
  EXPECT_EQ(poses[0].body, paddle);
  EXPECT_EQ(poses[0].angle, 1);
  EXPECT_NEAR(poses[0].radius, 5, 1e-9);
}

}  // namespace
}  // namespace jostle
