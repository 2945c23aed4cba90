// Bodies that turn, against the formulas of mechanics.

#include "world/fixtures.hpp"

namespace jostle {
namespace {

double kinetic_energy(const World& world, BodyId id) {
  return (world.mass(id) * length_squared(world.velocity(id)) +
          world.inertia(id) * std::pow(world.angular_velocity(id), 2)) /
         2;
}

double angular_momentum(const World& world, BodyId id) {
  return world.inertia(id) * world.angular_velocity(id) +
         world.mass(id) * cross(world.center_of_mass(id), world.velocity(id));
}

TEST(Rotation, InertiaFollowsFromTheShapeOrIsSet) {
  World world;
  EXPECT_NEAR(world.inertia(world.add({.shape = Circle{2}, .mass = 3})), 3 * 4 / 2.0, 1e-12);
  EXPECT_NEAR(world.inertia(world.add({.shape = Box{2, 4}, .mass = 3})), 3 * (4 + 16) / 12.0, 1e-12);
  const BodyId rod = world.add({.shape = Capsule{{0, 0}, {6, 0}, 0}, .mass = 2, .rotates = true});
  EXPECT_NEAR(world.inertia(rod), 2 * 36 / 12.0, 1e-12);
  EXPECT_TRUE(is_near(world.center_of_mass(rod), {3, 0}));
  world.set_inertia(rod, 7);
  world.set_local_center_of_mass(rod, Vec2{1, 0});
  EXPECT_EQ(world.inertia(rod), 7);
  EXPECT_EQ(world.center_of_mass(rod), (Vec2{1, 0}));
}

TEST(Rotation, ASlidingDiscEndsUpRollingAtTwoThirdsOfItsSpeed) {
  World world = world_with_floor();
  const BodyId disc = world.add(turning(ball({0, -0.5}, 0.5, {6, 0})));
  run(world, 120);
  EXPECT_NEAR(world.velocity(disc).x, 4, 0.01);
  EXPECT_NEAR(world.angular_velocity(disc), 8, 0.02);
}

TEST(Rotation, ADiscRollsDownASlopeAtTwoThirdsOfTheAcceleration) {
  constexpr double kSlope = 0.3;
  World world({.gravity = Vec2{std::sin(kSlope), std::cos(kSlope)} * 10});
  world.add(gripping(block(-50, 0, 50, 1)));
  const BodyId disc = world.add(turning(ball({0, -0.5}, 0.5)));
  run(world, 120);
  EXPECT_NEAR(world.velocity(disc).x, 2 * (2 * 10 * std::sin(kSlope) / 3), 0.01);
}

TEST(Rotation, RollingResistanceSlowsADiscEvenly) {
  World world = world_with_floor();
  BodyDef def = turning(ball({0, -0.5}, 0.5, {4, 0}));
  def.angular_velocity = 8;
  def.material.rolling_resistance = 0.06;
  const BodyId disc = world.add(def);
  run(world, 120);
  EXPECT_NEAR(world.velocity(disc).x, 4 - 2 * (2 * 0.06 * 10 / 3), 0.01);
}

TEST(Rotation, ABoxTopplesOnceItsCentrePassesItsCorner) {
  for (const double overhang : {-0.03, 0.03}) {
    World world({.gravity = {0, 10}});
    world.add(gripping(block(-5, 0, 0, 1)));
    const BodyId box = world.add(turning({.shape = Box{1, 1}, .position = {overhang, -0.5}}));
    run(world, 180);
    EXPECT_EQ(std::abs(world.angle(box)) > 0.5, overhang > 0) << overhang;
  }
}

TEST(Rotation, NothingThatRollsOrSlidesFeelsASeam) {
  for (int floor = 0; floor < 9; ++floor) {
    World world({.gravity = {0, 10}});
    std::vector<CompoundPart> slabs;
    for (int i = 0; i < 40; ++i) slabs.push_back({Box{1, 1}, {{i + 0.5, 0.5}}});
    if (floor % 3 == 0) world.add({.type = PhysicsType::kStatic, .shape = Compound(slabs)});
    for (int i = 0; i < 40 && floor % 3 == 1; ++i) world.add(block(i, 0, i + 1, 1));
    for (int i = 0; i < 40 && floor % 3 == 2; ++i) world.add_tiles(tiles({"#"}, 1, {1.0 * i, 0}));
    const std::array<Shape, 3> shapes{Circle{0.5}, Box{1, 1},
                                      Compound({{Box{0.5, 1}, {{-0.25, 0}}}, {Box{0.5, 1}, {{0.25, 0}}}})};
    const BodyId body =
        world.add({.shape = shapes[floor / 3], .position = {1, -0.5}, .velocity = {7, 0}, .rotates = true});
    for (int step = 0; step < 300; ++step) {
      world.step(kDt);
      ASSERT_NEAR(world.position(body).y, -0.5, 0.001) << floor << " at step " << step;
    }
    EXPECT_NEAR(world.velocity(body).x, 7, 1e-6) << floor;
  }
}

TEST(Rotation, AFastSpinningBarHitsASmallBall) {
  for (int i = 0; i < 12; ++i) {
    World world;
    world.add({.type = PhysicsType::kKinematic, .shape = Box{4, 0.1}, .angular_velocity = 120});
    const BodyId small = world.add(ball(direction(0.2 + 0.23 * i) * 1.5, 0.05));
    EXPECT_GE(Tally().step(world, 2).begins, 1) << i;
    EXPECT_GE(length(world.velocity(small)), 120 * 1.5 * 0.99) << i;
  }
}

TEST(Rotation, ASpinningPlankDoesNotPassAThinWall) {
  for (int i = 0; i < 20; ++i) {
    World world;
    world.add(block(10, -500, 10.05, 500));
    const BodyId plank = world.add({.shape = Box{3, 0.2},
                                    .position = {0.21 * i, 0},
                                    .angle = 0.3 * i,
                                    .velocity = {300, 0},
                                    .rotates = true,
                                    .angular_velocity = 15.0 * i - 100});
    for (int step = 0; step < 30; ++step) {
      world.step(kDt);
      const Vec2 turn = direction(world.angle(plank));
      ASSERT_LE(world.position(plank).x + 1.5 * std::abs(turn.x) + 0.1 * std::abs(turn.y), 10 + 0.001) << i;
    }
  }
}

TEST(Rotation, AnElasticHitOffCentreKeepsEnergyAndAngularMomentum) {
  for (int kind = 0; kind < 3; ++kind) {
    World world;
    const BodyId rod = world.add({.shape = Box{0.2, 4}, .mass = 2, .rotates = true});
    const BodyId shot = world.add({.shape = Circle{0.2},
                                   .position = {-2, 1.5},
                                   .velocity = {5, 0},
                                   .material = {1, 0},
                                   .bullet = kind == 1,
                                   .rotates = kind == 2});
    run(world, 40);
    EXPECT_LT(world.angular_velocity(rod), -1) << kind;
    EXPECT_NEAR(kinetic_energy(world, rod) + kinetic_energy(world, shot), 12.5, 0.125) << kind;
    EXPECT_NEAR(angular_momentum(world, rod) + angular_momentum(world, shot), -7.5, 0.075) << kind;
  }
}

TEST(Rotation, ABallBouncesToItsRestitutionSquaredOfTheHeight) {
  World world = world_with_floor();
  const BodyId dropped =
      world.add({.shape = Circle{0.5}, .position = {0, -5.5}, .material = {0.8, 0}, .rotates = true});
  run(world, 70);
  while (world.velocity(dropped).y < 0) world.step(kDt);
  EXPECT_NEAR(-world.position(dropped).y - 0.5, 5 * 0.64, 0.05);
}

TEST(Rotation, DampingTorquesAndImpulsesFollowTheirFormulas) {
  World world;
  const BodyId box = world.add({.shape = Box{2, 1}, .mass = 12, .rotates = true});
  world.apply_impulse(box, {0, 6}, {1, 0});
  EXPECT_NEAR(world.angular_velocity(box), 6 / 5.0, 1e-12);
  EXPECT_TRUE(is_near(world.velocity_at(box, {1, 0}), {0, 0.5 + 1.2}));
  world.apply_torque(box, 30);
  world.apply_force(box, {24, 0});
  run(world, 2, 0.5);  // They act through one step only.
  EXPECT_NEAR(world.angular_velocity(box), 1.2 + 3, 1e-6);
  EXPECT_NEAR(world.velocity(box).x, 1, 1e-6);
  world.set_angular_damping(box, 2);
  world.step(0.5);
  EXPECT_NEAR(world.angular_velocity(box), 2.1, 1e-6);
}

TEST(Rotation, ABodyThatDoesNotRotateIsNotTurned) {
  World world = world_with_floor();
  const BodyId box =
      world.add(gripping({.shape = Box{1, 1}, .position = {0, -2}, .angle = 0.3, .velocity = {3, 0}}));
  world.apply_torque(box, 100);
  world.apply_impulse(box, {1, 0}, {0, -3});
  run(world, 120);
  EXPECT_EQ(world.angle(box), 0.3);
}

TEST(Forces, MoveABodyOfTheCrowdAsGravityWould) {
  World pushed;
  World falling({.gravity = {4, 0}});
  const BodyId id = pushed.add({.mass = 2});
  falling.add({.mass = 2});
  for (int step = 0; step < 30; ++step) {
    pushed.apply_force(id, {8, 0});
    pushed.step(kDt);
    falling.step(kDt);
  }
  EXPECT_TRUE(is_near(pushed.position(id), falling.position(id)));
  EXPECT_TRUE(is_near(pushed.velocity(id), {2, 0}));
}

TEST(Forces, ABlastFallsOffToItsRadius) {
  World world;
  const BodyId close = world.add(ball({3, 0}, 1));
  const BodyId bar = world.add(turning({.shape = Box{4, 1}, .position = {1, -5.5}}));
  const BodyId distant = world.add(ball({-12, 0}, 1));
  EXPECT_EQ(world.apply_blast({.radius = 10, .impulse = 5}), (std::vector{close, bar}));
  EXPECT_TRUE(is_near(world.velocity(close), {4, 0}));
  EXPECT_TRUE(is_near(world.velocity(bar), {0, -2.5}));
  EXPECT_NEAR(world.angular_velocity(bar), 2.5 / world.inertia(bar), 1e-9);
  EXPECT_EQ(world.velocity(distant), Vec2{});
}

TEST(Surfaces, AConveyorTakesAlongCratesAndCharacters) {
  for (const PhysicsType type : {PhysicsType::kStatic, PhysicsType::kKinematic}) {
    World world({.gravity = {0, 10}});
    world.add(
        with(gripping(block(-50, 0, 50, 1, type)), [](BodyDef& def) { def.material.surface_speed = 2; }));
    const std::array crates{world.add(gripping(crate(0, -1, 1, 0))), world.add(turning(crate(5, -1, 6, 0)))};
    const BodyId hero = world.add(block(-21, -1, -20, 0, PhysicsType::kKinematic));
    world.move_and_slide(hero, {});
    run(world, 120);
    for (const BodyId id : crates) EXPECT_NEAR(world.velocity(id).x, 2, 1e-3);
    EXPECT_NEAR(world.position(hero).x, -20.5 + 4, 1e-6);
  }
}

TEST(Surfaces, EachTileHasItsOwnMaterial) {
  for (const bool rotates : {false, true}) {
    World world({.gravity = {0, 10}});
    const BodyId grid = world.add_tiles(tiles({std::string(60, '#')}));
    for (int column = 20; column < 60; ++column)
      world.set_tile_material(grid, {column, 0}, Material{.friction = 0.25});
    const BodyId box = world.add({.shape = Box{1, 0.2},
                                  .position = {10, -0.1},
                                  .velocity = {5, 0},
                                  .material = {0, 0.25},
                                  .rotates = rotates});
    run(world, 300);
    EXPECT_NEAR(world.position(box).x, 20 + 25 / (2 * 2.5), 0.15) << rotates;
    EXPECT_EQ(world.tile_material(grid, {19, 0}), Material{});
  }
}

TEST(Compounds, SpinAboutTheirCentreOfMass) {
  World world;
  const BodyId body = world.add({.shape = Compound({{Box{2, 1}, {{0, 0}}}, {Circle{1}, {{2, 0}}}}),
                                 .rotates = true,
                                 .angular_velocity = 3});
  const Vec2 center{2 * std::numbers::pi / (2 + std::numbers::pi), 0};
  run(world, 100);
  EXPECT_TRUE(is_near(world.center_of_mass(body), center));
  EXPECT_NEAR(world.angle(body), 5, 1e-9);
}

TEST(Compounds, EnterASensorOnceAndLeaveItOnce) {
  for (const PhysicsType type : {PhysicsType::kStatic, PhysicsType::kKinematic}) {
    World world;
    world.set_rule(0, 1, kSensor);
    world.add(on_layer(1, block(5, -2, 7, 2, type)));
    std::vector<CompoundPart> parts;
    for (int i = 0; i < 5; ++i) parts.push_back({Circle{0.4}, {{0.7 * i - 2, 0}}});
    const BodyId body = world.add({.shape = Compound(parts), .velocity = {6, 0}});
    Tally tally;
    while (tally.begins == 0) tally.step(world);
    const CollisionEvent first = world.events()[0];
    EXPECT_EQ(first.src == body ? first.src_part : first.dst_part, 4);
    tally.step(world, 120);
    EXPECT_EQ(tally.begins, 1);
    EXPECT_EQ(tally.ends, 1);
  }
}

TEST(Compounds, AConcaveOutlineKeepsItsAreaAndHoldsABall) {
  const Compound cup =
      Compound::from_outline({{-2, -3}, {-1, -3}, {-1, -1}, {1, -1}, {1, -3}, {2, -3}, {2, 0}, {-2, 0}});
  EXPECT_NEAR(mass_properties(cup).area, 8, 1e-12);
  World world = world_with_floor();
  const BodyId holder = world.add(turning({.shape = cup, .mass = 5}));
  const BodyId held = world.add(ball({0.2, -5}, 0.4));
  run(world, 180);
  EXPECT_NEAR(world.position(held).y, -1.4, 0.01);
  EXPECT_EQ(world.query_shape(Circle{0.1}, {{-0.7, -2.5}}), std::vector<BodyId>{});
  EXPECT_EQ(world.query_shape(Circle{0.1}, {{-1.5, -2.5}}), std::vector{holder});
  EXPECT_THROW(Compound(std::vector<CompoundPart>{}), Error);
}

TEST(RigidEvents, ARestingBoxBeginsOnceAndReportsItsWeight) {
  World world = world_with_floor();
  world.add(turning({.shape = Box{1, 1}, .position = {0, -0.6}, .mass = 3}));
  Tally tally;
  tally.step(world, 120);
  EXPECT_EQ(tally.begins, 1);
  EXPECT_EQ(tally.ends, 0);
  ASSERT_EQ(world.events().size(), 1U);
  EXPECT_NEAR(world.events()[0].impulse, 3 * 10 * kDt, 1e-4);
  EXPECT_EQ(world.events()[0].side, Side::kBottom);
}

TEST(RigidBodies, ACrowdCarriesACrateAndACrateCarriesACrowd) {
  World world = world_with_floor();
  for (const double x : {-3.0, 2.0}) world.add(block(x, -20, x + 1, 0));
  for (const double bottom : {0.0, -1.0, -3.0}) {
    for (const double left : {-2.0, -1.0, 0.0, 1.0})
      world.add(gripping(crate(left, bottom - 1, left + 0.98, bottom)));
  }
  const BodyId slab = world.add(turning({.shape = Box{3.8, 1}, .position = {0, -2.5}, .mass = 4}));
  run(world, 240);
  EXPECT_NEAR(world.position(slab).y, -2.5, 0.02);
  for (const BodyId id : world.bodies()) EXPECT_LT(length(world.velocity(id)), 0.01);
}

TEST(RigidBodies, ABulletThatRotatesHitsAllAlongItsPath) {
  World world;
  const BodyId target = world.add({.shape = Box{0.2, 2}, .position = {20, 0}});
  const BodyId dart =
      world.add({.shape = Box{0.4, 0.1}, .velocity = {3000, 0}, .bullet = true, .rotates = true});
  world.step(kDt);
  EXPECT_NEAR(world.velocity(target).x, 1500, 15);
  EXPECT_LT(world.position(dart).x, world.position(target).x);
}

TEST(RigidBodies, PassUpThroughAOneWayPlatformAndLandOnIt) {
  World world({.gravity = {0, 10}});
  world.add(with(block(-5, 0, 5, 0.2), [](BodyDef& def) { def.one_way = Side::kTop; }));
  const BodyId box = world.add(turning({.shape = Box{1, 1}, .position = {0, 2}, .velocity = {0, -10}}));
  run(world, 180);
  EXPECT_NEAR(world.position(box).y, -0.5, 0.005);
}

TEST(RigidBodies, ATurningDiscCarriesACharacterRound) {
  World world({.gravity = {0, 10}});
  const BodyId disc =
      world.add({.type = PhysicsType::kKinematic, .shape = Circle{10}, .angular_velocity = 0.2});
  const BodyId hero =
      world.add({.type = PhysicsType::kKinematic, .shape = Circle{0.5}, .position = {0, -10.5}});
  for (int step = 0; step < 120; ++step) {
    ASSERT_EQ(world.move_and_slide(hero, {0, 0.003}).floor, disc) << step;
    world.step(kDt);
  }
  EXPECT_NEAR(std::atan2(world.position(hero).x, -world.position(hero).y), 0.4, 0.03);
}

}  // namespace
}  // namespace jostle
