#include "world/characters.hpp"

namespace jostle {
namespace {

TEST(Platforms, CharactersThatAreLiftedIntoAWedgeStayOutOfEachOther) {
  World world({.threads = 1});
  world.add({.type = PhysicsType::kStatic, .shape = Box{40, 1}, .position = {0, -3}, .angle = 0.8});
  world.add(block(-1.7, -20, -0.7, 20));
  world.add(
      {.type = PhysicsType::kKinematic, .shape = Box{10, 0.4}, .position = {0, 0.7}, .velocity = {0, -1}});
  const BodyId a = world.add({.type = PhysicsType::kKinematic});
  const BodyId b = world.add({.type = PhysicsType::kKinematic, .position = {1.15, 0}});
  for (const BodyId id : {a, b}) world.move_and_slide(id, {});
  run(world, 80);
  EXPECT_NEAR(length(world.position(a) - world.position(b)), 1, 0.005);
}

TEST(OneWay, IsNotThereFromTheSide) {
  World world;
  world.add(one_way(block(10, 10, 30, 12)));
  const MoveResult result = world.move_and_slide(world.add(hero(4, 9, 8, 13)), {10, 0.1});
  EXPECT_TRUE(result.hits.empty());
  EXPECT_EQ(result.position, (Vec2{16, 11.1}));
  EXPECT_EQ(Tally().step(world).begins, 0);
}

TEST(OneWay, DoesNotLiftWhatIsHalfwayThrough) {
  World world;
  world.add(one_way(block(0, 8, 16, 9)));
  EXPECT_EQ(world.move_and_slide(world.add(hero(6, 6, 10, 10)), {0, 1}).position, (Vec2{8, 9}));
}

/// A level one-way platform with its top at y = 0 and a seam at x = 0, of each kind.
void add_ledge(World& world, int kind) {
  if (kind == 0)
    world.add_tiles({.columns = 6,
                     .rows = 1,
                     .solid = {1, 1, 1, 1, 1, 1},
                     .cell_size = {16, 16},
                     .origin = {-48, 0},
                     .one_way = Side::kTop});
  if (kind == 1)
    world.add_outline({.points = {{-48, 0}, {0, 0}, {48, 0}}, .closed = false, .one_way = Side::kTop});
  const PhysicsType type = kind == 2 ? PhysicsType::kStatic : PhysicsType::kKinematic;
  if (kind >= 2)
    world.add_many(std::array{one_way(block(-48, 0, 0, 2, type)), one_way(block(0, 0, 48, 2, type))});
}

TEST(OneWay, LetsACharacterJumpUpWalkAlongAndDropThrough) {
  for (const Shape& shape : hero_shapes()) {
    for (int kind = 0; kind < 4; ++kind) {
      World world;
      add_ledge(world, kind);
      world.add(one_way(block(-48, 60, 48, 61)));
      const BodyId id = world.add({.type = PhysicsType::kKinematic, .shape = shape, .position = {-20, 40}});
      for (int i = 0; i < 6000; ++i) ASSERT_FALSE(world.move_and_slide(id, {0, -0.01}).on_floor);
      const Vec2 landed = world.move_and_slide(id, {0, 50}).position;
      for (int i = 0; i < 40; ++i) ASSERT_TRUE(world.move_and_slide(id, {1, 1}).on_floor);
      EXPECT_TRUE(is_near(world.position(id), landed + Vec2{40, 0}, 1e-9));

      EXPECT_FALSE(world.move_and_slide(id, {0, 1e-4}, {.drop_through = true}).on_floor);
      for (int i = 0; i < 300; ++i) {
        world.step(kDt);
        world.move_and_slide(id, {-0.1, i < 250 ? 0.002 : 2});  // Over the seam, while partway through.
      }
      EXPECT_TRUE(is_near(world.position(id), landed + Vec2{10, 60}, 1e-9)) << kind;
    }
  }
}

TEST(OneWay, HoldsADynamicBodyThatWasThrownUpThroughIt) {
  for (const Shape& shape : hero_shapes()) {
    for (int kind = 0; kind < 4; ++kind) {
      World world({.gravity = {0, 500}});
      add_ledge(world, kind);
      const BodyId id = world.add({.shape = shape, .position = {-20, 40}, .velocity = {0, -300}});
      EXPECT_EQ(Tally().step(world, 30).begins, 0);
      EXPECT_NEAR(world.velocity(id).y, -50, 1e-6);
      run(world, 120);
      EXPECT_TRUE(world.footing(id).on_floor) << kind;
      EXPECT_NEAR(length(world.velocity(id)), 0, 0.01);
    }
  }
}

TEST(OneWay, IsLeftInOneMoveWhileItSinksOrSlopesAway) {
  for (const Shape& shape : hero_shapes()) {
    for (const bool sloping : {false, true}) {
      World world;
      if (sloping)
        world.add_outline({.points = {{-100, -50}, {400, 200}}, .closed = false, .one_way = Side::kTop});
      if (!sloping) world.add(one_way(platform(-100, 0, 400, 2, {0, 1})));
      const BodyId id = land(world, shape, 0);
      Vec2 motion;
      for (int step = 0; step < 40; ++step) {
        const MoveResult result = world.move_and_slide(id, {2, motion.y + 0.25}, {.drop_through = step == 0});
        ASSERT_FALSE(result.on_floor) << step;
        motion = result.onward;
        world.step(kDt);
      }
    }
  }
}

TEST(OneWay, TilesCatchADropAtTheirNextLedge) {
  for (const double fall : {0.5, 100.0}) {
    World world;
    world.add_tiles(
        {.columns = 1, .rows = 3, .solid = {1, 0, 1}, .cell_size = {16, 4}, .one_way = Side::kTop});
    const BodyId id = land(world, Box{8, 12}, 8);
    for (int move = 0; move < 40; ++move) world.move_and_slide(id, {0, fall}, {.drop_through = move == 0});
    EXPECT_TRUE(is_near(world.position(id), {8, 2}, 1e-9)) << fall;
  }
}

TEST(OneWay, PolygonsHoldOnSteepSlopesToo) {
  World world;
  world.add({.type = PhysicsType::kStatic,
             .shape = ConvexPolygon({{-50, 55}, {50, -55}, {50, 55}}),
             .one_way = Side::kTop});
  for (const Shape& shape : hero_shapes()) world.remove(land(world, shape, 0));
}

TEST(OneWay, CanFaceAnySideAndBeSwitched) {
  World world;
  const BodyId gate = world.add(block(0, -9, 1, 9));
  const BodyId id = world.add(hero(-6, -1, -4, 1));
  world.set_one_way(gate, Side::kRight);
  EXPECT_EQ(world.move_and_slide(id, {10, 0}).position.x, 5);
  EXPECT_EQ(world.move_and_slide(id, {-10, 0}).position.x, 2);
  world.set_one_way(gate, Side::kLeft);
  EXPECT_EQ(world.move_and_slide(id, {-10, 0}).position.x, -8);
}

TEST(Platform, LiftsItsRider) {
  for (const bool has_moved_onto_it : {true, false}) {
    World world;
    const BodyId lift = world.add(one_way(platform(0, 10, 20, 11, {0, -3})));
    const BodyId id = world.add(has_moved_onto_it ? hero(8, 6, 12, 10) : hero(8, 4, 12, 8));
    world.move_and_slide(id, {0, 0.1});
    world.step(kDt);
    EXPECT_TRUE(is_near(world.position(id), {10, 5}, 1e-9));
    EXPECT_EQ(world.footing(id).floor, lift);
    EXPECT_EQ(world.footing(id).floor_velocity, world.velocity(lift));
  }
}

TEST(Platform, KeepsItsRiderOnTheFloorGoingDown) {
  World world;
  world.add(platform(0, 10, 20, 12, {0, 2}));
  const BodyId id = world.add(hero(8, 6, 12, 10));
  Tally tally;
  for (int step = 0; step < 50; ++step) {
    ASSERT_TRUE(world.move_and_slide(id, {0, 0.1}).on_floor);
    tally.step(world);
  }
  EXPECT_TRUE(is_near(world.position(id), {10, 108}, 1e-9));
  EXPECT_EQ(world.velocity(id), Vec2{});
  EXPECT_TRUE(tally.begins == 1 && tally.stays == 49 && tally.ends == 0);
}

TEST(Platform, PushesACharacterThatSlidesDownIt) {
  World world;
  world.add(platform(0, 0, 4, 100, {1, 0}));
  const BodyId id = world.add(hero(4, 10, 8, 14));
  world.move_and_slide(id, {0, 3});
  world.step(kDt);
  EXPECT_TRUE(is_near(world.position(id), {7, 15}, 1e-9));
  EXPECT_TRUE(!world.footing(id).on_floor && world.footing(id).on_wall);
}

TEST(Platform, CarriesAStackWithItsCratesAndFollowersUntilAWallScrapesItOff) {
  World world({.gravity = {0, 500}});
  const auto rough = [](BodyDef& def) { def.material.friction = 1; };
  world.add(with(platform(-50, 0, 50, 4, {0.5, -0.25}), rough));
  const BodyId box = world.add(with(crate(-30, -10, -20, 0), [](BodyDef& def) {
    def.material.friction = 1;
    def.velocity = {30, -15};
  }));
  const BodyId low = land(world, Box{8, 8}, 0);
  const BodyId high = land(world, Box{8, 8}, 0);
  const BodyId on_box = land(world, Circle{4}, -25);
  const BodyId hat = world.add({});
  world.follow(hat, high, {0, -5});
  world.add(block(64, -100, 70, -35));
  run(world, 100);
  EXPECT_TRUE(is_near(world.position(low), {50, -29}, 1e-9));
  EXPECT_TRUE(is_near(world.position(hat), {50, -42}, 1e-9));
  EXPECT_TRUE(is_near(world.position(on_box) - world.position(box), {0, -9}, 0.05));
  EXPECT_TRUE(is_near(world.position(box), {25, -30}, 0.2));
  run(world, 30);
  EXPECT_NEAR(world.position(low).x, 60, 1e-9);
  EXPECT_FALSE(world.footing(low).crushed);
}

TEST(Platform, PushesACharacterUpASlopeAndNeverThroughAWall) {
  for (const double speed : {1.0, 30.0}) {
    World world;
    world.add_outline({.points = {{-50, 0}, {10, 0}, {50, -20}, {60, -20}, {60, -90}}, .closed = false});
    const BodyId id = land(world, Circle{4}, 0);
    const BodyId ram = world.add(platform(-100, -80, -4, 0, {speed, 0}));
    bool reported = false;
    for (double pushed = speed; pushed <= 60; pushed += speed) {
      world.step(kDt);
      for (const CollisionEvent& event : world.events_of(id))
        reported |= event.src_crushed && event.dst == ram;
      ASSERT_NEAR(world.position(id).x, std::min(pushed, 56.0), 0.04);
      ASSERT_EQ(world.footing(id).crushed, pushed > 56);
      ASSERT_EQ(reported, pushed > 56);
    }
  }
}

TEST(Platform, PushesWhatACharacterIsDrivenIntoAndThenCrushesIt) {
  for (const PhysicsType type : {PhysicsType::kDynamic, PhysicsType::kKinematic}) {
    World world({.gravity = {0, 500}});
    world.add(block(-100, 0, 100, 10));
    world.add(block(40, -50, 50, 0));
    const BodyId other = world.add(block(10, -10, 20, 0, type));
    if (type == PhysicsType::kKinematic) world.move_and_slide(other, {});
    const BodyId id = land(world, Box{8, 12}, 0);
    world.add(platform(-50, -40, -4, 0, {1, 0}));
    for (int step = 1; step < 30; ++step) {
      world.step(kDt);
      ASSERT_NEAR(world.position(id).x, std::min(step, 26), 0.05);
      ASSERT_NEAR(world.position(other).x, std::clamp(step + 9, 15, 35), 0.05);
      ASSERT_EQ(world.footing(id).crushed, step > 26);
      ASSERT_EQ(std::ranges::any_of(world.events_of(id), &CollisionEvent::src_crushed), step > 26);
    }
  }
}

TEST(Platform, ThatIsOneWayPassesARiderThatACeilingHolds) {
  World world;
  world.add(block(-20, -30, 20, -10));
  world.add(one_way(platform(-10, 0, 10, 1, {0, -1})));
  const BodyId id = world.add(hero(-4, -8, 4, 0));
  for (int step = 0; step < 5; ++step) {
    EXPECT_FALSE(world.move_and_slide(id, {}).crushed);
    world.step(kDt);
  }
  EXPECT_TRUE(is_near(world.position(id), {0, -6}, 1e-9));
}

TEST(CharacterEvents, TellWhatAMovePassedAndHit) {
  World world;
  world.set_rule(0, 1, kSensor);
  const BodyId coin = world.add(on_layer(1, block(10, -1, 11, 1)));
  const BodyId ghost = world.add(on_layer(1, ball({20, 0}, 1)));
  const BodyId grid = world.add_tiles(tiles({"#"}, 8, {40, -4}));
  const BodyId id = world.add(hero(-1, -1, 1, 1));
  const MoveResult result = world.move_and_slide(id, {100, 0});
  ASSERT_EQ(result.hits.size(), 3U);
  EXPECT_TRUE(result.hits[0].body == coin && result.hits[0].response == MoveResponse::kPass);
  EXPECT_NEAR(result.hits[1].t, 0.18, 1e-12);
  EXPECT_EQ(result.hits[2].cell, (Cell{0, 0}));
  world.move_and_slide(id, {0, 50}, {.top_down = true});

  EXPECT_EQ(Tally().step(world).begins, 3);
  for (const CollisionEvent& event : world.events_of(id)) {
    EXPECT_TRUE(event.dst == coin || event.dst == ghost || (event.dst == grid && event.cell));
    EXPECT_EQ(event.side, Side::kRight);
    EXPECT_NEAR(event.approach_speed, 100 / kDt, 1e-6);
  }
  EXPECT_EQ(Tally().step(world).ends, 3);
}

TEST(CharacterEvents, ReachBehavioursOnceForAWholeWalk) {
  Scene scene;
  scene.world().add_tiles(tiles({"########"}, 16));
  scene.world().set_rule(0, 1, kSensor);
  scene.add("coin", on_layer(1, block(50, -6, 54, -2)));
  Entity& player = scene.add("player", hero(0, -8, 8, 0));
  std::vector<std::string> met;
  player.on_update([](Entity& self, double dt) { self.move_and_slide(Vec2{100, 10} * dt); });
  player.on_collision_begin([&](const Collision& collision) {
    met.push_back(collision.dst != nullptr ? collision.dst->name() : "ground");
    if (collision.dst != nullptr) collision.dst->remove();
  });
  for (int step = 0; step < 60; ++step) scene.step();
  EXPECT_EQ(met, (std::vector<std::string>{"ground", "coin"}));
  EXPECT_TRUE(is_near(player.position(), {104, -4}, 1e-9));
}

TEST(CharacterEvents, AVelocityMovesItInStepsButNotThroughWalls) {
  World world;
  world.add(block(10, -50, 10.1, 50));
  const BodyId id = world.add(hero(-1, -1, 1, 1));
  world.move_and_slide(id, {});
  world.set_velocity(id, {600, 60});
  EXPECT_EQ(Tally().step(world, 5).begins, 1);
  EXPECT_TRUE(is_near(world.position(id), {9, 5}, 1e-9));
}

}  // namespace
}  // namespace jostle
