#include "world/fixtures.hpp"

#include <functional>

namespace jostle {
namespace {

/// A box, which rotates or does not, asleep on one of each kind of support.
struct Dormitory {
  explicit Dormitory(bool rotates) {
    for (int i = 0; i < 4; ++i) {
      boxes.push_back(
          world.add(gripping({.shape = Box{1, 1}, .position = {10 * i + 0.5, -0.5}, .rotates = rotates})));
    }
    rope = world.add_joint(
        DistanceJoint{.a = hook, .b = boxes[3], .anchor_a = {30.5, -5}, .anchor_b = {30.5, -0.5}});
    run(world, 60);
  }

  [[nodiscard]] std::vector<bool> sleepers() const {
    std::vector<bool> asleep;
    for (const BodyId box : boxes) asleep.push_back(world.is_asleep(box));
    return asleep;
  }

  World world{{.gravity = {0, 10}, .sleep = true}};
  BodyId slab = world.add(gripping(block(-3, 0, 3, 1)));
  BodyId grid = world.add_tiles(tiles({"###"}, 1, {9, 0}));
  BodyId lift = world.add(gripping(block(19, 0, 22, 1, PhysicsType::kKinematic)));
  BodyId hook = world.add({.type = PhysicsType::kKinematic, .position = {30.5, -5}});
  std::vector<BodyId> boxes;
  JointId rope;
};

TEST(Sleep, WhateverWouldMoveASleeperWakesItAndNoOther) {
  const std::vector<std::pair<std::size_t, std::function<void(Dormitory&)>>> causes{
      {0, [](Dormitory& in) { in.world.remove(in.slab); }},
      {0,
       [](Dormitory& in) {
         in.world.set_position(in.slab, {0, 3});
       }},
      {0, [](Dormitory& in) { in.world.set_type(in.slab, PhysicsType::kNone); }},
      {0, [](Dormitory& in) { in.world.set_material(in.slab, {.friction = 1, .surface_speed = 2}); }},
      {0, [](Dormitory& in) { in.world.set_ignore(in.slab, in.boxes[0]); }},
      {0,
       [](Dormitory& in) {
         in.world.apply_force(in.boxes[0], {0, -300});
       }},
      {0,
       [](Dormitory& in) {
         in.world.apply_blast({.center = {0.5, 0.5}, .radius = 3, .impulse = 9});
       }},
      {0,
       [](Dormitory& in) {
         in.world.add(ball({-2, -0.5}, 0.4, {20, 0}));
       }},
      {0,
       [](Dormitory& in) {
         in.world.add({.shape = Circle{0.1},
                       .position = {-2.5, -0.5},
                       .velocity = {240, 0},
                       .mass = 0.02,
                       .bullet = true});
       }},
      {0,
       [](Dormitory& in) {
         in.world.move_and_slide(in.world.add(block(-2, -1, -1, 0, PhysicsType::kKinematic)), {1.5, 0});
       }},
      {1,
       [](Dormitory& in) {
         in.world.set_tile(in.grid, {1, 0}, false);
         in.world.set_tile(in.grid, {0, 0}, false);
         in.world.set_tile(in.grid, {2, 0}, false);
       }},
      {2,
       [](Dormitory& in) {
         in.world.set_velocity(in.lift, {0, 1});
       }},
      {2, [](Dormitory& in) { in.world.set_angular_velocity(in.lift, 2); }},
      {3, [](Dormitory& in) { in.world.remove_joint(in.rope); }},
      {3, [](Dormitory& in) { in.world.remove(in.hook); }},
      {3, [](Dormitory& in) { in.world.set_joint_length(in.rope, 2); }},
      {3,
       [](Dormitory& in) {
         in.world.set_velocity(in.hook, {0, -1});
       }},
  };
  for (std::size_t i = 0; i < 2 * causes.size(); ++i) {
    const auto& [woken, cause] = causes[i / 2];
    Dormitory dormitory(i % 2 == 0);
    std::vector<bool> expected(4, true);
    ASSERT_EQ(dormitory.sleepers(), expected);
    const Vec2 before = dormitory.world.position(dormitory.boxes[woken]);
    cause(dormitory);
    run(dormitory.world, 15);
    expected[woken] = false;
    EXPECT_EQ(dormitory.sleepers(), expected) << "cause " << i / 2;
    EXPECT_GT(length(dormitory.world.position(dormitory.boxes[woken]) - before), 0.1) << "cause " << i / 2;
  }
}

TEST(Sleep, AChangeOfGravityOrOfARuleWakesAll) {
  for (const bool by_gravity : {false, true}) {
    Dormitory dormitory(true);
    by_gravity ? dormitory.world.set_gravity({0, -10}) : dormitory.world.set_rule(0, 0, kIgnored);
    EXPECT_EQ(dormitory.sleepers(), std::vector<bool>(4, false));
    run(dormitory.world, 60);
    EXPECT_NEAR(std::abs(dormitory.world.position(dormitory.boxes[0]).y + 0.5), 5, 0.05);
  }
}

TEST(Sleep, WhatMovesSteadilyOrFallsSlowlyNeverSleeps) {
  World world({.sleep = true});
  const std::array ids{world.add(ball({0, 0}, 0.5, {0.01, 0})), world.add(ball({0, 5}, 0.5, {0.0005, 0})),
                       world.add({.position = {0, 10}, .rotates = true, .angular_velocity = 0.002})};
  World faint({.gravity = {0, 0.001}, .sleep = true});
  const BodyId feather = faint.add({});
  run(world, 600);
  run(faint, 600);
  for (const BodyId id : ids) EXPECT_FALSE(world.is_asleep(id)) << id.index;
  EXPECT_FALSE(faint.is_asleep(feather));
}

TEST(Sleep, ASleepersContactsGoOnAndQueriesFindIt) {
  World world = world_with_floor({.sleep = true});
  world.set_rule(0, 1, kSensor);
  world.add(on_layer(1, block(-2, -2, 0.2, -0.2)));
  world.add(on_layer(1, block(0.3, -2, 2, -0.2, PhysicsType::kKinematic)));
  const BodyId box = world.add(turning(crate(-0.5, -1, 0.5, 0)));
  Tally tally;
  tally.step(world, 1000);
  EXPECT_TRUE(world.is_asleep(box));
  EXPECT_EQ(tally.begins, 3);
  EXPECT_EQ(tally.stays, 3 * 999);
  EXPECT_EQ(tally.ends, 0);
  EXPECT_EQ(world.nearest({0, -0.5}, {.filter = {.layers = LayerMask::from_bits(1)}})[0].body, box);
  world.remove(box);
  EXPECT_EQ(tally.step(world).ends, 3);
}

TEST(Sleep, AStackSleepsAndWakesAsOneAndDoesNotStir) {
  World world = world_with_floor({.sleep = true});
  std::vector<BodyId> boxes;
  for (int i = 0; i < 10; ++i) boxes.push_back(world.add(turning(crate(0, -i - 1, 1, -i))));
  run(world, 180);
  EXPECT_EQ(world.stats().asleep, 10U);
  EXPECT_EQ(world.stats().candidates, 0U);
  const Vec2 top = world.position(boxes.back());
  world.wake(boxes[0]);
  EXPECT_FALSE(world.is_asleep(boxes.back()));
  for (int step = 0; step < 20; ++step, world.step(kDt))
    ASSERT_TRUE(is_near(world.position(boxes.back()), top, 1e-4));
}

TEST(Sleep, WhatSlowlyGathersSpeedGoesAsFarAsWithoutSleep) {
  const auto poses = [](bool sleep) {
    World world({.gravity = {0, 10}, .sleep = sleep});
    world.add(gripping({.type = PhysicsType::kStatic, .shape = Box{400, 1}, .angle = 0.01}));
    const BodyId ball =
        world.add(gripping({.shape = Circle{2}, .position = rotated({0, -2.5}, 0.01), .rotates = true}));
    const BodyId pole = world.add({.shape = Box{1, 3},
                                   .position = Vec2{0, -50} + rotated({0, -1.5}, 1e-3),
                                   .angle = 1e-3,
                                   .rotates = true});
    world.add_joint(RevoluteJoint{.b = pole, .anchor = {0, -50}});
    const BodyId bob = world.add({.position = {3, -90}, .gravity_scale = 0});
    world.add_joint(DistanceJoint{
        .b = bob, .anchor_a = {0, -90}, .anchor_b = {3, -90}, .length = 2.5, .spring = Spring{0.02, 0}});
    run(world, 300);
    return std::array{world.position(ball), world.position(pole), world.position(bob)};
  };
  EXPECT_EQ(poses(true), poses(false));
}

TEST(Sleep, AFollowerWakesWhatIsJoinedToItWhenItSpinsOrIsReleased) {
  for (const bool spins : {false, true}) {
    World world({.gravity = {0, 10}, .sleep = true});
    const BodyId leader = world.add({.type = PhysicsType::kStatic, .position = {20, 0}});
    const BodyId follower = world.add({.shape = Box{1, 1}});
    world.follow(follower, leader, {-20, 0});
    const BodyId box = world.add({.shape = Box{1, 1}, .position = {3, 0}, .rotates = true});
    const JointId weld = world.add_joint(WeldJoint{.a = follower, .b = box, .anchor = {1.5, 0}});
    run(world, 90);
    ASSERT_TRUE(world.is_asleep(box));
    spins ? world.set_angular_velocity(follower, 1) : static_cast<void>(world.remove(leader));
    run(world, 60);
    EXPECT_GT(world.position(box).y, 2);
    EXPECT_LT(world.joint_travel(weld), 0.01);
  }
}

TEST(Sleep, WritesThatChangeNothingLetABodySleep) {
  World world({.sleep = true});
  const BodyId wheel = world.add({.rotates = true});
  const JointId axle = world.add_joint(RevoluteJoint{.b = wheel});
  for (int step = 0; step < 60; ++step) {
    world.set_joint_motor(axle, Motor{0, 5});
    world.apply_force(wheel, {});
    world.set_velocity(wheel, {});
    run(world, 1);
  }
  EXPECT_TRUE(world.is_asleep(wheel));
}

TEST(Sleep, ABouncyWallThatIsGoneLeavesNothingThatASnapshotLacks) {
  World world({.sleep = true});
  world.remove(
      world.add({.type = PhysicsType::kStatic, .position = {50, 50}, .material = {.restitution = 1}}));
  const BodyId sleeper = world.add({.shape = Box{1, 1}});
  run(world, 60);
  world.add({.position = {-3, 1.2}, .velocity = {20, 0}});
  World copy;
  copy.restore(world.snapshot());
  for (int step = 0; step < 20; ++step) {
    run(world, 1);
    run(copy, 1);
    ASSERT_EQ(world.is_asleep(sleeper), copy.is_asleep(sleeper));
  }
}

}  // namespace
}  // namespace jostle
