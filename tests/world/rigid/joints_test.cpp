#include "world/fixtures.hpp"

namespace jostle {
namespace {

constexpr double kPi = std::numbers::pi;

/// The mean time between the upward zero crossings of `measure()`, over some seconds.
template <class Measure>
double period_of(World& world, const Measure& measure) {
  std::vector<double> crossings;
  double before = measure();
  for (int step = 0; step < 600; ++step) {
    world.step(kDt);
    const double now = measure();
    if (before < 0 && now >= 0) crossings.push_back((step + before / (before - now)) * kDt);
    before = now;
  }
  return crossings.size() < 2
             ? 0
             : (crossings.back() - crossings.front()) / static_cast<double>(crossings.size() - 1);
}

TEST(Joints, APendulumHasThePeriodOfTheFormulaAndKeepsItsSwing) {
  World world({.gravity = {0, 10}});
  const BodyId rod = world.add(
      {.shape = Box{0.2, 2}, .position = rotated({0, 1}, 0.1), .angle = 0.1, .mass = 3, .rotates = true});
  world.add_joint(RevoluteJoint{.b = rod});
  EXPECT_NEAR(period_of(world, [&] { return world.angle(rod); }),
              2 * kPi * std::sqrt((world.inertia(rod) + 3) / 30), 0.005);
  double widest = 0;
  for (int step = 0; step < 150; ++step, world.step(kDt)) widest = std::max(widest, world.angle(rod));
  EXPECT_NEAR(widest, 0.1, 0.002);
}

TEST(Joints, ASpringSwingsAtItsFrequency) {
  World world;
  const BodyId bob = world.add({.position = {3, 0}, .mass = 7});
  const JointId spring =
      world.add_joint(DistanceJoint{.b = bob, .anchor_b = {3, 0}, .length = 2, .spring = Spring{1.5}});
  EXPECT_NEAR(period_of(world, [&] { return world.joint_travel(spring) - 2; }), 1 / 1.5, 0.002);
}

TEST(Joints, ARodBearsTheWeightAndARopeOnlyPulls) {
  World world({.gravity = {0, 10}});
  const BodyId hung = world.add({.position = {0, 2}, .mass = 4});
  const BodyId slack = world.add({.position = {9, 1}});
  const JointId rod = world.add_joint(DistanceJoint{.b = hung, .anchor_b = {0, 2}});
  const JointId rope = world.add_joint(
      DistanceJoint{.b = slack, .anchor_a = {9, 0}, .anchor_b = {9, 1}, .limits = Limits{0, 3}});
  run(world, 10);
  EXPECT_EQ(world.joint_force(rope), Vec2{});
  run(world, 110);
  EXPECT_TRUE(is_near(world.joint_force(rod), {0, -40}, 1e-4));
  EXPECT_NEAR(world.joint_travel(rope), 3, 1e-3);
  world.set_joint_length(rod, 1);
  run(world, 120);
  EXPECT_NEAR(world.position(hung).y, 1, 1e-3);
}

TEST(Joints, AChainOfLightLinksCarriesAHeavyLoad) {
  for (const Vec2 way : {Vec2{0, 1}, Vec2{1, 0}}) {
    World world({.gravity = {0, 10}});
    std::vector<JointId> joints;
    BodyId last;
    for (int i = 0; i <= 10; ++i) {
      const BodyId link =
          world.add({.shape = i < 10 ? Shape(Capsule{way * -0.4, way * 0.4, 0.1}) : Shape(Circle{0.5}),
                     .position = way * (i + 0.5),
                     .mass = i < 10 ? 1.0 : 100.0,
                     .rotates = true});
      joints.push_back(
          world.add_joint(RevoluteJoint{.a = std::exchange(last, link), .b = link, .anchor = way * i}));
    }
    for (int step = 0; step < 600; ++step) {
      world.step(kDt);
      double stretch = 0;
      for (const JointId joint : joints) stretch += world.joint_travel(joint);
      ASSERT_LT(stretch, 0.1) << way << " at step " << step;
    }
  }
}

TEST(Joints, WideLimitsHoldAndTheAngleDoesNotWrap) {
  for (const Limits range : {Limits{0, 1.5 * kPi}, Limits{-179 * kPi / 180, 179 * kPi / 180}}) {
    World world;
    const BodyId wheel = world.add({.shape = Box{2, 0.2}, .rotates = true});
    const JointId hinge = world.add_joint(RevoluteJoint{.b = wheel, .limits = range});
    for (const double spin : {40.0, -40.0}) {
      world.set_angular_velocity(wheel, spin);
      run(world, 30);
      EXPECT_NEAR(world.joint_angle(hinge), spin > 0 ? range.upper : range.lower, 0.01);
    }
  }
}

TEST(Joints, ALimitStopsAnArmThatSwingsAboutItsEndWithoutABounce) {
  World world;
  const BodyId arm = world.add(
      {.shape = Box{2, 0.2}, .position = {1, 0}, .velocity = {0, 3}, .rotates = true, .angular_velocity = 3});
  const JointId hinge = world.add_joint(RevoluteJoint{.b = arm, .limits = Limits{0, 1}});
  run(world, 60);
  EXPECT_NEAR(world.joint_angle(hinge), 1, 0.01);
}

TEST(Joints, AMotorIsLimitedByItsForce) {
  World world;
  const BodyId wheel = world.add({.shape = Circle{1}, .mass = 4, .rotates = true});
  const JointId hinge = world.add_joint(RevoluteJoint{.b = wheel, .motor = Motor{5, 6}});
  run(world, 60);
  EXPECT_NEAR(world.angular_velocity(wheel), 3, 1e-6);
  EXPECT_NEAR(world.joint_torque(hinge), 6, 1e-9);
  world.set_joint_motor(hinge, Motor{-1, HUGE_VAL});
  run(world, 2);
  EXPECT_NEAR(world.angular_velocity(wheel), -1, 1e-9);
}

TEST(Joints, ASliderRunsDownItsAxisToItsLimit) {
  World world({.gravity = {0, 10}});
  const BodyId box = world.add({.shape = Box{1, 1}, .rotates = true});
  const JointId slider = world.add_joint(
      PrismaticJoint{.b = box, .anchor = {0.5, 0.2}, .axis = {4, 3}, .limits = Limits{-1, 5}});
  run(world, 60);
  EXPECT_NEAR(world.joint_travel(slider), 3, 0.01);
  run(world, 60);
  EXPECT_TRUE(is_near(world.position(box), {4, 3}, 1e-3));
  EXPECT_NEAR(world.angle(box), 0, 1e-3);
}

TEST(Joints, AWeldBearsTheMomentOfACantileverAndBreaksPastItsStrength) {
  World world({.gravity = {0, 10}});
  const BodyId beam = world.add({.shape = Box{4, 0.5}, .position = {2, 0}, .mass = 3, .rotates = true});
  const JointId weld = world.add_joint(WeldJoint{.b = beam, .tag = 8});
  run(world, 120);
  EXPECT_NEAR(world.angle(beam), 0, 1e-3);
  EXPECT_NEAR(world.joint_torque(weld), -60, 0.01);
  world.set_joint_strength(weld, {.torque = 61});
  run(world, 10);
  EXPECT_TRUE(world.broken_joints().empty());
  world.set_joint_strength(weld, {.torque = 59});
  world.step(kDt);
  ASSERT_EQ(world.broken_joints().size(), 1U);
  EXPECT_EQ(world.broken_joints()[0].tag, 8U);
  EXPECT_FALSE(world.has_joint(weld));
}

TEST(Joints, ACarDrivesAtItsWheelsSpeed) {
  World world = world_with_floor();
  const BodyId car = world.add(turning({.shape = Box{3, 0.5}, .position = {0, -1}, .mass = 4}));
  for (const double x : {-1.0, 1.0}) {
    const BodyId wheel = world.add(turning(ball({x, -0.4}, 0.4), 1));
    world.add_joint(WheelJoint{.a = car, .b = wheel, .anchor = {x, -0.4}, .motor = Motor{10, 3}});
  }
  run(world, 300);
  EXPECT_NEAR(world.velocity(car).x, 4, 0.01);
  EXPECT_NEAR(world.position(car).y, -1, 0.1);
}

TEST(Joints, ATargetDragsABodyButNotThroughAWall) {
  World world;
  world.add(block(5, -5000, 5.05, 5000));
  const BodyId box = world.add({.shape = Box{1, 1}, .rotates = true, .angular_damping = 5});
  const JointId mouse = world.add_joint(TargetJoint{.body = box, .anchor = {0.3, 0.3}, .target = Vec2{2, 3}});
  run(world, 120);
  EXPECT_TRUE(is_near(world.joint_anchors(mouse)[1], {2, 3}, 0.01));
  world.set_joint_target(mouse, {500, 0});
  run(world, 120);
  EXPECT_LE(world.position(box).x, 4.505);
}

TEST(Joints, JoinedBodiesCollideOnlyIfAsked) {
  for (const bool collide : {false, true}) {
    World world;
    const BodyId a = world.add(ball({0, 0}, 1));
    const BodyId b = world.add(ball({1, 0}, 1));
    world.add_joint(
        DistanceJoint{.a = a, .b = b, .anchor_b = {1, 0}, .limits = Limits{0, 9}, .collide = collide});
    run(world, 60);
    EXPECT_NEAR(length(world.position(b) - world.position(a)), collide ? 2 : 1, 0.01);
  }
}

TEST(Joints, HoldAcrossTheEdgeOfAWrappingWorld) {
  World world({.bounds = Aabb{{0, 0}, {20, 20}}, .edges_x = EdgeMode::kWrap, .edges_y = EdgeMode::kWrap});
  const BodyId a = world.add(ball({17, 5}, 0.4, {6, 1}));
  const BodyId b = world.add(ball({19, 5}, 0.4, {6, -1}));
  const JointId rod =
      world.add_joint(DistanceJoint{.a = a, .b = b, .anchor_a = {17, 5}, .anchor_b = {19, 5}});
  for (int step = 0; step < 300; ++step, world.step(kDt)) ASSERT_NEAR(world.joint_travel(rod), 2, 1e-3);
}

TEST(Joints, ACharacterTipsASeesawAndStaysOnIt) {
  World world({.gravity = {0, 10}});
  const BodyId plank = world.add({.shape = Box{8, 0.2}, .mass = 5, .rotates = true});
  const JointId hinge = world.add_joint(RevoluteJoint{.b = plank, .limits = Limits{-0.3, 0.3}});
  const BodyId hero =
      world.add({.type = PhysicsType::kKinematic, .shape = Box{0.6, 1}, .position = {3, -0.6}});
  for (int step = 0; step < 120; ++step) {
    ASSERT_EQ(world.move_and_slide(hero, {0, 0.003}).floor, plank) << step;
    world.step(kDt);
  }
  EXPECT_NEAR(world.joint_angle(hinge), 0.3, 0.01);
}

TEST(Joints, ACharacterStandsStillAnywhereOnARopeBridgeWhichBearsItsWeight) {
  constexpr int kPlanks = 8;
  const auto knot = [](int i) { return Vec2{1.0 * i, 0.05 * i * (kPlanks - i)}; };
  for (const double x : {2.5, 3.0, 3.2, 3.9, 4.0, 4.5}) {
    World world({.gravity = {0, 10}});
    std::vector<JointId> knots;
    BodyId last;
    for (int i = 0; i <= kPlanks; ++i) {
      const Vec2 half = (knot(i + 1) - knot(i)) / 2;
      const BodyId next = i == kPlanks ? BodyId{}
                                       : world.add({.shape = Capsule{-half, half, 0.1},
                                                    .position = knot(i) + half,
                                                    .mass = 0.5,
                                                    .damping = 2,
                                                    .rotates = true});
      knots.push_back(world.add_joint(RevoluteJoint{.a = last, .b = next, .anchor = knot(i)}));
      last = next;
    }
    const BodyId hero =
        world.add({.type = PhysicsType::kKinematic, .shape = Box{0.7, 1}, .position = {x, 0}, .mass = 2});
    Aabb roamed;
    for (int step = 0; step < 660; ++step, world.step(kDt)) {
      const Vec2 at = world.move_and_slide(hero, {0, 0.01}).position;
      roamed = step < 600 ? Aabb{at, at} : merged(roamed, {at, at});
    }
    EXPECT_LT(length(roamed.size()), 0.005) << x;
    EXPECT_NEAR(world.joint_force(knots.back()).y - world.joint_force(knots.front()).y,
                10 * (2 + 0.5 * kPlanks), 0.3)
        << x;
  }
}

TEST(Joints, ACharacterPushesADoorOpen) {
  World world;
  const BodyId door = world.add({.shape = Box{0.2, 3}, .position = {2, 1.5}, .rotates = true});
  world.add_joint(RevoluteJoint{.b = door, .anchor = {2, 0}});
  const BodyId hero = world.add({.type = PhysicsType::kKinematic, .shape = Circle{0.4}, .position = {0, 2}});
  for (int step = 0; step < 120; ++step, world.step(kDt))
    world.move_and_slide(hero, {0.05, 0}, {.top_down = true});
  EXPECT_GT(world.position(hero).x, 5);
}

TEST(Joints, GoWithTheirBodyAndAreRemovedOnce) {
  World world;
  const BodyId a = world.add({});
  const BodyId b = world.add(ball({2, 0}, 0.5));
  const JointId first = world.add_joint(WeldJoint{.a = a, .b = b});
  const JointId second = world.add_joint(RevoluteJoint{.b = b});
  EXPECT_EQ(world.joints_of(b), (std::vector{first, second}));
  world.remove(a);
  EXPECT_EQ(world.joints(), std::vector{second});
  EXPECT_TRUE(world.remove_joint(second));
  EXPECT_FALSE(world.remove_joint(second));
  EXPECT_NE(world.add_joint(RevoluteJoint{.b = b}), second);
}

TEST(Joints, BadInputIsNamedAndChangesNothing) {
  World world;
  const BodyId body = world.add({});
  const BodyId stale = world.add({});
  world.remove(stale);
  const JointId weld = world.add_joint(WeldJoint{.b = body});
  const std::vector<std::byte> before = world.snapshot();
  EXPECT_TRUE(fails_with("itself", [&] { world.add_joint(RevoluteJoint{.a = body, .b = body}); }));
  EXPECT_TRUE(fails_with("stale", [&] { world.add_joint(RevoluteJoint{.a = stale, .b = body}); }));
  EXPECT_TRUE(fails_with("limits", [&] {
    world.add_joint(RevoluteJoint{.b = body, .limits = Limits{1, 0}});
  }));
  EXPECT_TRUE(fails_with("axis", [&] { world.add_joint(PrismaticJoint{.b = body, .axis = {}}); }));
  EXPECT_TRUE(fails_with("no motor", [&] { world.set_joint_motor(weld, Motor{}); }));
  EXPECT_TRUE(fails_with("stale", [&] { static_cast<void>(world.joint_angle({})); }));
  EXPECT_EQ(world.snapshot(), before);
}

TEST(Joints, ABodyThatIsPastALimitReturnsWithoutBeingThrown) {
  World world({.gravity = {0, 10}});
  const BodyId load = world.add({.position = {0, 10}});
  const JointId rope =
      world.add_joint(DistanceJoint{.b = load, .anchor_b = {0, 10}, .limits = Limits{0, 10}});
  const BodyId door =
      world.add({.shape = Box{2, 0.2}, .position = {21, 0}, .gravity_scale = 0, .rotates = true});
  const JointId hinge = world.add_joint(RevoluteJoint{.b = door, .anchor = {20, 0}, .limits = Limits{1, 3}});
  const BodyId drawer = world.add({.position = {40, 0}});
  const JointId slider =
      world.add_joint(PrismaticJoint{.b = drawer, .anchor = {40, 0}, .limits = Limits{-9, -2}});
  run(world, 30);
  world.set_joint_limits(rope, Limits{0, 9.5});
  for (int step = 0; step < 60; ++step) {
    run(world, 1);
    ASSERT_GT(world.joint_travel(rope), 9.49);
  }
  EXPECT_NEAR(world.joint_travel(rope), 9.5, 1e-3);
  EXPECT_NEAR(world.joint_angle(hinge), 1, 0.01);
  EXPECT_NEAR(world.joint_travel(slider), -2, 1e-3);
}

TEST(Joints, ABodyFliesFromAndThroughTheAnchorOfItsRope) {
  for (const Vec2 from : {Vec2{0, 0}, Vec2{1, 1}}) {
    World world;
    const BodyId ball = world.add({.position = from, .velocity = {-3, -3}});
    world.add_joint(DistanceJoint{.b = ball, .anchor_b = from, .limits = Limits{0, 9}});
    run(world, 60);
    EXPECT_TRUE(is_near(world.position(ball), from - Vec2{3, 3}, 1e-9));
  }
}

TEST(Joints, AJointMayBeLongerThanHalfOfAWrappingWorld) {
  World world({.bounds = Aabb{{0, 0}, {20, 20}}, .edges_x = EdgeMode::kWrap, .edges_y = EdgeMode::kWrap});
  const BodyId box = world.add({.position = {1, 1}, .velocity = {4, 3}});
  const JointId slider =
      world.add_joint(PrismaticJoint{.b = box, .anchor = {1, 1}, .axis = {4, 3}, .limits = Limits{0, 45}});
  run(world, 300);
  World copy;
  copy.restore(world.snapshot());
  EXPECT_NEAR(copy.joint_travel(slider), 25, 1e-3);
  run(copy, 300);
  EXPECT_NEAR(copy.joint_travel(slider), 45, 1e-3);
}

TEST(Joints, AJointThatIsAddedAgainKeepsItsLimits) {
  World world;
  const BodyId door = world.add({.shape = Box{2, 0.2}, .position = {1, 0}, .rotates = true});
  const BodyId drawer = world.add({.position = {9, 0}});
  const Motor motor{2, 100};
  std::array joints{world.add_joint(RevoluteJoint{.b = door, .limits = Limits{0, 0.5}, .motor = motor}),
                    world.add_joint(PrismaticJoint{.b = drawer, .limits = Limits{0, 3}, .motor = motor})};
  run(world, 120);
  for (JointId& joint : joints) {
    const JointDef def = world.joint(joint);
    world.remove_joint(joint);
    joint = world.add_joint(def);
  }
  run(world, 120);
  EXPECT_NEAR(world.angle(door), 0.5, 1e-3);
  EXPECT_NEAR(world.position(drawer).x, 12, 1e-3);
}

TEST(Joints, JoinedBodiesStopAtWhatIsStatic) {
  World world;
  const BodyId post = world.add({.type = PhysicsType::kStatic});
  const std::vector<BodyId> links = world.add_many(std::vector<Vec2>{{2, 0}, {4, 0}, {6, 0}, {-2, 0}});
  for (const auto& [a, b] :
       {std::pair(post, links[0]), {links[0], links[1]}, {links[2], links[1]}, {post, links[3]}})
    world.add_joint(WeldJoint{.a = a, .b = b});
  EXPECT_EQ(world.joined_bodies(links[2]), (std::vector{links[0], links[1], links[2]}));
}

}  // namespace
}  // namespace jostle
