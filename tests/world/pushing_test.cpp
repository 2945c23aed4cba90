// What a character does to the bodies that it pushes, stands on and walks away from.

#include "world/player.hpp"

namespace jostle {
namespace {

BodyDef rough(BodyDef def, double friction = 1) {
  def.material.friction = friction;
  return def;
}

TEST(Pushing, MovesStackedBalls) {
  for (const Shape& shape : {Shape(Box{0.6, 1.8}), Shape(Capsule{{0, -0.6}, {0, 0.6}, 0.3})}) {
    for (const double speed : {1.0, 2.0, 6.0}) {
      for (const int count : {2, 3}) {
        Player player(shape, {}, 10);
        player.add_floor();
        for (int i = 0; i < count; ++i) player.world.add(ball({2, -0.5 - i}, 0.5));
        EXPECT_GT(player.walk(speed, static_cast<int>(1200 / speed)).x, 19) << count << " at " << speed;
      }
    }
  }
}

TEST(Pushing, MovesCratesUpASteepSlope) {
  for (const Shape& shape : player_shapes()) {
    for (const double speed : {30.0, 60.0, 200.0}) {
      for (const int count : {1, 2, 4}) {
        Player player(shape);
        player.add_ground({{-100, 0}, {100, 0}, {1100, -1000}});
        for (int i = 0; i < count; ++i) player.world.add(crate(10 + 20 * i, -20, 30 + 20 * i, 0));
        EXPECT_GT(player.walk(speed, static_cast<int>(18000 / speed)).x, 225) << count << " at " << speed;
      }
    }
  }
}

TEST(Pushing, ARamDoesNotPressARowOfCharactersAndCratesIntoEachOther) {
  Player first(Box{12, 20}, {20, 0});
  World& world = first.world;
  first.add_floor();
  world.add(block(100, -100, 120, 0));
  const Shape capsule = Capsule{{0, -4}, {0, 4}, 6};
  const BodyId second = world.add({.type = PhysicsType::kKinematic, .shape = capsule, .position = {40, -10}});
  const BodyId box = world.add(crate(50, -20, 70, 0));
  world.set_velocity(world.add(block(-20, -30, 0, -1, PhysicsType::kKinematic)), {60, 0});
  for (int frame = 0; frame < 62; ++frame) {
    world.move_and_slide(second, {0, 0.25});
    const double x = first.walk(0, 1).x;
    ASSERT_GT(world.position(second).x - x, 12 - 0.3) << frame;
    ASSERT_GT(world.position(box).x - world.position(second).x, 16 - 0.3) << frame;
  }
  EXPECT_NEAR(world.position(box).x, 90, 0.1);
}

/// A crate with a load on it, which has been pushed at 60 for two seconds.
struct LoadedCrate : Player {
  explicit LoadedCrate(double friction, double width = 40)
      : base(world.add(rough(crate(6, -30, 6 + width, 0), friction))),
        load(world.add(rough(crate(1 + width / 2, -40, 11 + width / 2, -30), friction))) {
    add_floor();
    walk(0, 30);
    start = world.position(load).x;
    walk(60, 120);
  }
  [[nodiscard]] double load_travel() const { return world.position(load).x - start; }

  BodyId base;
  BodyId load;
  double start = 0;
};

TEST(Pushing, ALoadComesAlongByFriction) {
  // It lags by v² / (2 μ g) while it gains speed.
  EXPECT_NEAR(LoadedCrate(1).load_travel(), 118, 1);
  EXPECT_NEAR(LoadedCrate(0.1, 100).load_travel(), 100, 1);
  EXPECT_NEAR(LoadedCrate(0, 400).load_travel(), 0, 1e-3);
}

TEST(Pushing, ALoadedCrateStopsWhenThePushingStops) {
  LoadedCrate scene(1);
  const double stopped_at = scene.world.position(scene.base).x;
  scene.walk(0, 60);
  EXPECT_NEAR(scene.world.position(scene.base).x, stopped_at, 1e-3);
  EXPECT_NEAR(scene.load_travel(), 120, 0.1);
  EXPECT_TRUE(is_near(scene.world.velocity(scene.load), {}, 1e-2));
}

TEST(Pushing, ALoadThatIsPutElsewhereOrStoppedForgetsItsSlide) {
  LoadedCrate moved(1);
  moved.world.set_position(moved.load, {1000, -500});
  LoadedCrate stopped(0.1, 100);
  stopped.world.set_velocity(stopped.load, {});
  const double travel = stopped.load_travel();
  for (Player* scene : {&moved, &stopped}) scene->walk(0, 10);
  EXPECT_EQ(moved.world.position(moved.load).x, 1000);
  EXPECT_NEAR(stopped.load_travel(), travel, 1e-3);
}

TEST(Pushing, ALoadTakesItsOwnLoadAlongAndStopsAtAWall) {
  Player player;
  player.add_floor();
  player.world.add(block(150, -100, 160, -31));
  player.world.add(rough(crate(6, -30, 206, 0)));
  const BodyId middle = player.world.add(rough(crate(60, -40, 80, -30)));
  const BodyId top = player.world.add(rough(crate(65, -50, 75, -40)));
  player.walk(0, 30);
  player.walk(60, 60);
  EXPECT_NEAR(player.world.position(top).x, 70 + 58, 2);
  player.walk(60, 60);
  EXPECT_NEAR(player.world.position(middle).x, 140, 0.1);
}

TEST(Pushing, GoesOnFromASnapshotBitForBit) {
  LoadedCrate scene(0.1, 100);
  scene.world.move_and_slide(scene.id, {1, 0.25}, {.bears_weight = true});
  World copy;
  copy.restore(scene.world.snapshot());
  for (World* world : {&scene.world, &copy}) run(*world, 20);
  EXPECT_EQ(copy.snapshot(), scene.world.snapshot());
  EXPECT_GT(scene.load_travel(), 110);
}

TEST(Weight, BearsOnTheFloorUnderACrateOnlyIfAskedTo) {
  for (const bool bears : {false, true}) {
    Player player(Box{12, 20}, {0, -20});
    player.options.bears_weight = bears;
    player.world.set_mass(player.id, 70);
    const BodyId floor = player.add_floor();
    const BodyId base = player.world.add(with(crate(-20, -20, 20, 0), [](BodyDef& def) { def.mass = 10; }));
    player.walk(0, 60);
    EXPECT_NEAR(player.world.events_of(floor).at(0).impulse, (bears ? 80 : 10) * 900 * kDt, 1);
    EXPECT_EQ(player.last.floor, base);
    EXPECT_EQ(player.world.mass(base), 10);
  }
}

TEST(Weight, SinksARaftUntilItsSpringHoldsBoth) {
  constexpr double kStiffness = 4500;
  for (const double gravity_scale : {0.0, 1.0}) {
    Player player;
    player.options.bears_weight = true;
    player.world.set_mass(player.id, 70);
    const BodyId raft = player.world.add(
        {.shape = Box{60, 10}, .position = {0, 5}, .mass = 10, .gravity_scale = gravity_scale});
    for (int frame = 0; frame < 600; ++frame) {
      const double force =
          -kStiffness * (player.world.position(raft).y - 5) - 400 * player.world.velocity(raft).y;
      player.world.apply_impulse(raft, {0, force * kDt});
      player.walk(0, 1);
    }
    EXPECT_NEAR(player.feet(), (70 + 10 * gravity_scale) * 900 / kStiffness, 1.5);
    EXPECT_EQ(player.frames_in_the_air, 0);
  }
}

TEST(Tilting, APlatformKeepsItsRider) {
  for (const bool one_way : {true, false}) {
    for (const PhysicsType type : {PhysicsType::kKinematic, PhysicsType::kStatic}) {
      for (const double rate : {-0.05, 0.05, -0.4, 0.4}) {
        Player player(Box{12, 20}, {50, -4});
        const BodyId platform =
            player.world.add({.type = type,
                              .shape = Box{200, 8},
                              .one_way = one_way ? std::optional(Side::kTop) : std::nullopt});
        player.walk(0, 1);  // Its first move makes it a character.
        for (int frame = 1; frame <= 90; ++frame) {
          player.world.set_angle(platform, rate * frame * kDt);
          player.walk(0, 1);
        }
        const double angle = rate * 1.5;
        const double surface = (rate < 0 ? 56 : 44) * std::tan(angle) - 4 / std::cos(angle);
        EXPECT_TRUE(is_near(player.world.position(player.id), {50, surface - 10}, 1e-6)) << rate;
        EXPECT_EQ(player.frames_in_the_air, 0);
      }
    }
  }
}

/// Where a character that starts with its feet at (50, `feet`) is after a one-way platform has tilted at
/// `rate`.
Vec2 place_after_tilting(double feet, double rate) {
  Player player(Box{12, 20}, {50, feet});
  const BodyId platform =
      player.world.add({.type = PhysicsType::kKinematic, .shape = Box{200, 8}, .one_way = Side::kTop});
  for (int frame = 1; frame <= 90; ++frame) {
    player.world.set_angle(platform, rate * frame * kDt);
    player.walk(0, 1);
  }
  return player.world.position(player.id);
}

TEST(Tilting, ATurnBeforeTheFirstMoveOrDuringAFallDropsNobody) {
  for (const double rate : {-0.05, -0.07, -0.3}) {
    const Vec2 on_top{50, 56 * std::tan(rate * 1.5) - 4 / std::cos(rate * 1.5) - 10};
    for (const double feet : {-4.0, -9.0, -15.0, -21.0, -27.0, -40.0})
      EXPECT_TRUE(is_near(place_after_tilting(feet, rate), on_top, 1e-3)) << rate << " from " << feet;
  }
}

TEST(Tilting, AOneWayPlatformKeepsItsCrate) {
  World world({.gravity = {0, 900}});
  const BodyId platform =
      world.add(rough({.type = PhysicsType::kStatic, .shape = Box{200, 8}, .one_way = Side::kTop}));
  const BodyId box = world.add(rough(crate(45, -14, 55, -4)));
  for (int frame = 1; frame <= 60; ++frame) {
    world.set_angle(platform, -0.4 * frame * kDt);
    world.step(kDt);
  }
  EXPECT_TRUE(is_near(world.position(box), {50, -55 * std::tan(0.4) - 4 / std::cos(0.4) - 5}, 0.5));
}

TEST(Chatter, ABodyThatPressesAfterACharacterHasOneContact) {
  for (const Shape& shape : player_shapes()) {
    for (const double speed : {5.0, 30.0, 80.0}) {
      World world;
      const BodyId hero = world.add({.type = PhysicsType::kKinematic, .shape = shape});
      const BodyId chaser = world.add(ball({-20, 0}, 6));
      Tally tally;
      for (int frame = 0; frame < 300; ++frame) {
        world.move_and_slide(hero, Vec2{speed, 0} * kDt, {.top_down = true});
        world.steer(chaser, {90, 0}, 600, kDt);
        tally.step(world);
      }
      EXPECT_EQ(std::pair(tally.begins, tally.ends), std::pair(1, 0)) << speed;
      // The chaser gains only the speed that it was steered to, and none from the character.
      world.move_and_slide(hero, {100, 0}, {.top_down = true});
      EXPECT_EQ(tally.step(world).ends, 1);
      EXPECT_NEAR(world.velocity(chaser).x, speed, 1);
    }
  }
}

TEST(Chatter, ARowThatPressesAfterACharacterStaysInContact) {
  World world;
  const BodyId hero = world.add({.type = PhysicsType::kKinematic, .shape = Box{12, 20}});
  const std::vector<BodyId> row =
      world.add_many(std::vector<Vec2>{{-14, 0}, {-27, 0}, {-40, 0}}, ball({}, 6));
  Tally tally;
  for (int frame = 0; frame < 300; ++frame) {
    if (frame == 60) tally = {};
    world.move_and_slide(hero, Vec2{30, 0} * kDt, {.top_down = true});
    for (const BodyId chaser : row) world.steer(chaser, {90, 0}, 600, kDt);
    tally.step(world);
  }
  EXPECT_EQ(tally.stays, 3 * 240);
}

TEST(Chatter, PushingACrateAlongAndDownhillBeginsNothingNew) {
  for (const double fall : {0.0, 0.3, -0.3}) {
    Player player(Box{12, 20}, {0, -10});
    player.world.set_material(
        player.world.add_outline({.points = {{-100, -100 * fall}, {900, 900 * fall}}, .closed = false}),
        {0, 1});
    player.world.add(rough(crate(10, -30, 30, -10)));
    player.walk(0, 30);
    player.walk(40, 30);
    player.tally = {};
    player.walk(40, 200);
    EXPECT_EQ(std::pair(player.tally.begins, player.tally.ends), std::pair(0, 0)) << fall;
  }
}

}  // namespace
}  // namespace jostle
