#include "world/characters.hpp"

namespace jostle {
namespace {

constexpr double kDegree = std::numbers::pi / 180;

TEST(Character, CrossesTheSeamOfAFloor) {
  for (const bool as_grid : {true, false}) {
    World world;
    if (as_grid) world.add_tiles(tiles({"##"}, 16, {0, 16}));
    if (!as_grid) world.add_many(std::array{block(0, 16, 16, 32), block(16, 16, 32, 32)});
    const MoveResult result = world.move_and_slide(world.add(hero(8, 8, 16, 16)), {0.1, 0.5});
    EXPECT_TRUE(is_near(result.position, {12.1, 12}, 1e-12));
    EXPECT_EQ(sides_of(result), std::vector{Side::kBottom});
    EXPECT_TRUE(result.on_floor && !result.on_wall && !result.on_ceiling);
    EXPECT_EQ(result.floor_normal, (Vec2{0, -1}));
    EXPECT_EQ(result.onward, (Vec2{0.1, 0}));
  }
}

TEST(Character, CrossesTheSeamOfAWall) {
  for (const bool as_grid : {true, false}) {
    World world;
    if (as_grid) world.add_tiles(tiles({"#", "#"}, 16, {16, 0}));
    if (!as_grid) world.add_many(std::array{block(16, 0, 32, 16), block(16, 16, 32, 32)});
    const MoveResult result = world.move_and_slide(world.add(hero(8, 8, 16, 16)), {0.5, 0.1});
    EXPECT_TRUE(is_near(result.position, {12, 12.1}, 1e-12));
    EXPECT_EQ(sides_of(result), std::vector{Side::kRight});
    EXPECT_TRUE(result.on_wall && !result.on_floor);
    EXPECT_EQ(result.wall_normal, (Vec2{-1, 0}));
  }
}

TEST(Character, CannotPassBetweenTilesThatShareACorner) {
  World world;
  world.add_tiles(tiles({"#.", ".#"}, 16));
  EXPECT_EQ(world.raycast({24, 8}, {8, 24}).value().t, 0.5);
  for (const Shape& shape : {Shape(Circle{0.01}), Shape(Box{2, 2}), Shape(Circle{0})}) {
    const BodyId id = world.add({.type = PhysicsType::kKinematic, .shape = shape, .position = {24, 8}});
    const Vec2 end = world.move_and_slide(id, {-16, 16}, {.top_down = true}).position;
    EXPECT_TRUE(end.x >= 16 && end.y <= 16) << end;
    world.remove(id);
  }
}

TEST(Character, HitsACeilingWithItsTopWhicheverWayItLeans) {
  for (const double dx : {-0.001, 0.0, 0.001}) {
    World world;
    world.add(block(-9, 0, 9, 5));
    const MoveResult result = world.move_and_slide(world.add(hero(0, 10, 2, 12)), {dx, -10});
    ASSERT_EQ(sides_of(result), std::vector{Side::kTop});
    EXPECT_EQ(result.hits[0].t, 0.5);
    EXPECT_TRUE(result.on_ceiling);
    EXPECT_EQ(result.onward, (Vec2{dx, 0}));
  }
}

TEST(Character, LandsOnACornerMetExactly) {
  World world;
  world.add(block(4, 4, 12, 12));
  EXPECT_TRUE(is_near(world.move_and_slide(world.add(hero(0, 0, 2, 2)), {4, 4}).position, {5, 3}, 1e-12));
}

TEST(Character, WalksUpAndDownSlopesAtOneSpeedAndDoesNotCreep) {
  for (const Shape& shape : hero_shapes()) {
    for (const double degrees : {10.0, 30.0, 45.0, 50.0}) {
      World world;
      const Vec2 rise = direction(-degrees * kDegree) * 300;
      world.add_outline({.points = {-rise, rise, {rise.x, 400}, {-rise.x, 400}}});
      const BodyId id = land(world, shape, 0);
      for (const double speed : {2.0, -3.0, 0.0}) {
        const Vec2 start = world.position(id);
        for (int i = 0; i < 40; ++i) ASSERT_TRUE(world.move_and_slide(id, {speed, 0.3}).on_floor);
        EXPECT_TRUE(is_near(world.position(id) - start, normalized(rise) * (40 * speed), 1e-9)) << degrees;
      }
    }
  }
}

TEST(Character, StaysOnTheGroundOverHillsAtAnySpeed) {
  for (const Shape& shape : hero_shapes()) {
    for (const double speed : {0.3, 2.0, 7.0, 45.0}) {
      World world;
      world.add_outline(
          {.points =
               {{-50, 0}, {20, 0}, {60, -40}, {100, 0}, {130, 30}, {160, 0}, {200, 0}, {240, 20}, {900, 20}},
           .closed = false});
      const BodyId id = land(world, shape, 0);
      for (double walked = 0; walked < 400; walked += speed)
        ASSERT_TRUE(world.move_and_slide(id, {speed, 0}).on_floor) << speed << " at " << world.position(id);
      EXPECT_GT(world.position(id).x, 320);
    }
  }
}

TEST(Character, LeavesTheGroundWithoutSnapping) {
  World world;
  world.add_outline({.points = {{-50, 0}, {0, 0}, {100, 100}}, .closed = false});
  const BodyId id = land(world, Box{8, 8}, -10);
  EXPECT_TRUE(world.preview_move(id, {20, 0}).on_floor);
  const MoveResult result = world.move_and_slide(id, {20, 0}, {.snap_distance = 0});
  EXPECT_FALSE(result.on_floor);
  EXPECT_TRUE(is_near(result.position, {10, -4}, 1e-9));
}

TEST(Character, CannotClimbASteepSlopeAndSlidesDownIt) {
  for (const Shape& shape : hero_shapes()) {
    World world;
    world.add_outline({.points = {{-100, 0}, {20, 0}, {70, -100}}, .closed = false});
    const BodyId id = land(world, shape, 0);
    const double level = world.position(id).y;
    for (int i = 0; i < 50; ++i) world.move_and_slide(id, {2, 0.2}, {.step_height = 3});
    EXPECT_NEAR(world.position(id).y, level, 1e-9);
    EXPECT_TRUE(world.footing(id).on_wall && world.footing(id).on_floor);

    world.set_position(id, {50, -90});
    for (int i = 0; i < 100; ++i) world.move_and_slide(id, {2, 2});
    EXPECT_NEAR(world.position(id).y, level, 1e-9);
  }
}

TEST(Character, CanJumpOutOfACrevice) {
  World world;
  world.add_outline({.points = {{-20, -100}, {0, 0}, {20, -100}}, .closed = false});
  for (const Shape& shape : hero_shapes()) {
    // Each side is too steep to stand on, but the two together hold the character, so a game lets it jump.
    const BodyId id = land(world, shape, 3);
    const Vec2 wedged = world.position(id);
    EXPECT_NEAR(wedged.x, 0, 1e-6);
    EXPECT_GT(wedged.y, -30);
    ASSERT_TRUE(world.move_and_slide(id, {0, 1}).on_floor);

    for (int speed = 15; speed > 0; --speed) {
      const MoveResult result = world.move_and_slide(id, {0, -1.0 * speed});
      EXPECT_FALSE(result.on_floor || result.on_ceiling) << speed;
      EXPECT_EQ(result.onward, (Vec2{0, -1.0 * speed}));
    }
    // It has risen by 15 + 14 + ... + 1, which clears the rim.
    EXPECT_TRUE(is_near(world.move_and_slide(id, {40, 0}).position, wedged + Vec2{40, -120}, 1e-6));
    world.remove(id);
  }
}

TEST(Character, TakesStepsUpToItsStepHeight) {
  for (const Shape& shape : hero_shapes()) {
    for (const double rise : {0.5, 2.0, 3.9, 5.0}) {
      for (const double speed : {0.1, 1.0, 5.0}) {
        World world;
        world.add(block(-100, 0, 400, 10));
        for (int i = 1; i <= 3; ++i) world.add(block(20 * i, -rise * i, 140 - 20 * i, 0));
        const BodyId id = land(world, shape, 0);
        for (double walked = 0; walked < 40; walked += speed)
          world.move_and_slide(id, {speed, 0.1}, {.step_height = 0.4 * rise, .snap_distance = 0});
        if (rise > 3) {
          EXPECT_LT(world.position(id).x, 20) << rise << ' ' << speed;
        }
        world.move_and_slide(id, {0, 50}, {.step_height = rise});
        for (double walked = 0; walked < 190; walked += speed)
          ASSERT_TRUE(world.move_and_slide(id, {speed, 0.1}, {.step_height = rise}).on_floor)
              << rise << ' ' << speed << ' ' << world.position(id);
        EXPECT_GT(world.position(id).x, 150) << rise << ' ' << speed;
      }
    }
  }
}

TEST(Character, FitsATunnelOfItsOwnHeightButTakesNoStepIntoALowerOne) {
  World world;
  world.add_tiles(tiles({"..###.", "......", "######"}, 16, {0, -32}));
  const BodyId id = land(world, Box{16, 16}, 8);
  EXPECT_TRUE(is_near(world.preview_move(id, {80, 1}).position, {88, -8}, 1e-9));
  world.add(block(32, -2, 48, 0));
  EXPECT_TRUE(is_near(world.preview_move(id, {80, 1}, {.step_height = 4}).position, {24, -8}, 1e-9));
}

TEST(Character, SlidesAlongWallsTopDownAndStopsInCorners) {
  World world;
  world.add_outline({.points = {{-100, 10}, {50, 10}, {100, -40}}, .closed = false});
  const BodyId id = world.add({.type = PhysicsType::kKinematic, .shape = Circle{2}});
  const MoveResult slid = world.move_and_slide(id, {10, 16}, {.top_down = true});
  EXPECT_TRUE(is_near(slid.position, {10, 8}, 1e-12));
  EXPECT_TRUE(slid.on_wall && !slid.on_floor);
  for (int i = 0; i < 100; ++i) world.move_and_slide(id, {1, 3}, {.top_down = true});
  EXPECT_TRUE(is_near(world.position(id), {50 - 2 * std::tan(22.5 * kDegree), 8}, 1e-9));
}

TEST(Character, FollowsTheWorldsUp) {
  World world({.up = {0, 2}});
  world.add(one_way(block(-50, -1, 50, 0)));
  const BodyId id = world.add(hero(0, -9, 2, -7));
  EXPECT_TRUE(world.move_and_slide(id, {0, 20}).hits.empty());
  const MoveResult result = world.move_and_slide(id, {3, -20});
  EXPECT_TRUE(is_near(result.position, {4, 1}, 1e-12));
  EXPECT_EQ(sides_of(result), std::vector{Side::kBottom});
  EXPECT_EQ(result.floor_normal, (Vec2{0, 1}));
}

TEST(Character, DoesWhatItsFilterChooses) {
  World world;
  const BodyId wall = world.add(with(block(10, -50, 14, 50), [](BodyDef& def) { def.tag = 7; }));
  const BodyId id = world.add(hero(-1, -1, 1, 1));
  const auto always = [](MoveResponse response) {
    return MoveOptions{.filter = [=](const MoveHit&) { return response; }};
  };
  for (const auto& [response, end, onward] : {std::tuple(MoveResponse::kSlide, Vec2{9, 6}, Vec2{0, 6}),
                                              {MoveResponse::kStop, {9, 3}, {}},
                                              {MoveResponse::kBounce, {0, 6}, {-18, 6}},
                                              {MoveResponse::kPass, {18, 6}, {18, 6}}}) {
    const MoveResult result = world.preview_move(id, {18, 6}, always(response));
    EXPECT_TRUE(is_near(result.position, end, 1e-12));
    EXPECT_EQ(result.onward, onward);
    ASSERT_EQ(result.hits.size(), 1U);
    const MoveHit& hit = result.hits[0];
    EXPECT_TRUE(hit.body == wall && hit.tag == 7 && hit.response == response && hit.t == 0.5);
    EXPECT_TRUE(is_near(hit.point, {10, 3}, 1e-12));
  }
  // Neither a step nor the next move throws it out of what it may pass.
  world.move_and_slide(id, {12, 0}, always(MoveResponse::kPass));
  run(world, 2);
  EXPECT_EQ(world.move_and_slide(id, {0.5, 0}, always(MoveResponse::kPass)).position, (Vec2{12.5, 0}));
  EXPECT_TRUE(is_near(world.move_and_slide(id, {}).position, {15, 0}, 1e-9));
}

TEST(Character, LeavesAWallByTheShortestWay) {
  World world;
  world.add_tiles(tiles({"####", "####", "####"}, 16));
  EXPECT_TRUE(is_near(world.move_and_slide(world.add(hero(28, 10, 36, 18)), {}).position, {32, -4}, 0.04));
  world.add(hero(100, 0, 140, 40));
  EXPECT_TRUE(is_near(world.move_and_slide(world.add(hero(130, 10, 138, 18)), {}).position, {144, 14}, 0.04));
}

TEST(Character, StandsUpOnlyWhereThereIsRoom) {
  World world;
  world.add(block(-100, 0, 100, 10));
  world.add(block(10, -20, 30, -10));
  world.add(one_way(block(40, -12, 80, -10)));
  const BodyId id = land(world, Box{8, 16}, 0);
  ASSERT_TRUE(world.try_resize(id, Box{8, 8}));
  EXPECT_TRUE(is_near(world.move_and_slide(id, {20, 1}).position, {20, -4}, 1e-9));
  const std::uint64_t before = world.hash();
  EXPECT_FALSE(world.try_resize(id, Box{8, 16}));
  EXPECT_EQ(world.hash(), before);
  world.move_and_slide(id, {30, 1});
  EXPECT_TRUE(world.try_resize(id, Capsule{{0, -4}, {0, 4}, 4}));
  EXPECT_TRUE(is_near(world.position(id), {50, -8}, 1e-9));
}

TEST(Character, PushesARowOfCratesUpToAWallOrAMass) {
  World world({.gravity = {0, 500}});
  world.add(block(-100, 0, 200, 10));
  world.add(block(100, -50, 110, 0));
  const std::vector<BodyId> crates = world.add_many(std::array{crate(20, -10, 30, 0), crate(40, -10, 50, 0)});
  const BodyId id = land(world, Box{8, 12}, 0);
  const auto walk = [&](double most) {
    for (int i = 0; i < 100; ++i) {
      world.move_and_slide(id, {1, 0.1}, {.max_push_mass = most});
      world.step(kDt);
    }
    return world.position(id).x;
  };
  EXPECT_NEAR(walk(0.5), 16, 0.05);
  EXPECT_NEAR(walk(1), 26, 0.05);
  EXPECT_NEAR(walk(2), 76, 0.05);
  EXPECT_TRUE(is_near(world.position(crates[1]), {95, -5}, 0.05));

  world.set_position(id, {85, -40});
  EXPECT_EQ(world.move_and_slide(id, {0, 100}).floor, crates[0]);
  run(world, 120);
  EXPECT_TRUE(is_near(world.position(id), {85, -16}, 0.05));
}

TEST(Character, PushesACrateUpAndDownSlopesWithoutHops) {
  for (const Shape& shape : hero_shapes()) {
    for (const double rise : {0.7, -0.3}) {
      World world({.gravity = {0, 500}});
      world.add_outline(
          {.points = {{-50, 0}, {30, 0}, {330, -300 * rise}}, .closed = false, .material = {0, 1}});
      const BodyId box =
          world.add(with(crate(10, -12, 22, 0), [](BodyDef& def) { def.material.friction = 1; }));
      const BodyId id = land(world, shape, 0);
      for (int step = 0; step < 150; ++step) {
        world.move_and_slide(id, {1, 0.2});
        world.step(kDt);
        ASSERT_TRUE(world.footing(box).on_floor) << rise << ' ' << step;
      }
      EXPECT_GT(world.position(id).x, 100) << rise;
    }
  }
}

TEST(Character, JumpsWithACrateOnItsHeadAndTakesNoCrateForAWall) {
  World world;
  world.add(block(-100, 0, 100, 10));
  const BodyId id = land(world, Box{8, 12}, 0);
  const BodyId hat = world.add(crate(-4, -20, 4, -12));
  world.add(crate(4, -10, 14, 0));
  EXPECT_FALSE(world.preview_move(id, {1, 1}).on_wall);
  EXPECT_TRUE(world.preview_move(id, {1, 1}, {.max_push_mass = 0}).on_wall);
  EXPECT_EQ(world.move_and_slide(id, {0, -5}).onward, (Vec2{0, -5}));
  EXPECT_TRUE(is_near(world.position(hat), {0, -21}, 1e-9));
}

TEST(Character, WadesThroughACrowd) {
  World world;
  for (int row = -10; row <= 10; ++row) {
    for (int column = 1; column <= 12; ++column)
      world.add({.position = {column + 0.5 * (row & 1), row * 0.87}});
  }
  const BodyId id = world.add({.type = PhysicsType::kKinematic});
  for (int step = 0; step < 100; ++step) {
    world.move_and_slide(id, {0.05, 0}, {.top_down = true});
    world.step(kDt);
  }
  EXPECT_GT(world.position(id).x, 4);
}

TEST(Character, CrouchesAndStandsUpOnSlopes) {
  for (const std::optional<Side> open : {std::optional<Side>(), std::optional(Side::kTop)}) {
    for (const auto& [tall, low] :
         {std::pair<Shape, Shape>(Box{12, 16}, Box{14, 10}), {Circle{8}, Circle{5}}}) {
      for (const double x : {-6.5, 40.0}) {
        World world;
        world.add_outline({.points = {{-50, 0}, {0, 0}, {100, -50}}, .closed = false, .one_way = open});
        const BodyId id = land(world, tall, x);
        const Vec2 standing = world.position(id);
        for (const Shape& shape : {low, tall}) {
          ASSERT_TRUE(world.try_resize(id, shape));
          ASSERT_TRUE(world.move_and_slide(id, {0, 1}).on_floor);
        }
        EXPECT_TRUE(is_near(world.position(id), standing, 1e-9));
      }
    }
  }
}

TEST(Character, IsFreedByAStepToo) {
  World world;
  world.add(block(-50, 0, 50, 50));
  const BodyId id = land(world, Box{8, 12}, 0);
  world.set_position(id, {0, -1});
  world.step(kDt);
  EXPECT_TRUE(is_near(world.position(id), {0, -6}, 0.04));
}

TEST(Character, PreviewsWhatAMoveThenDoesAndChangesNothing) {
  World world;
  world.add(crate(2, -1, 4, 1));
  world.add(block(9, -9, 10, 9));
  const BodyId id = world.add(hero(-1, -1, 1, 1));
  const std::vector<std::byte> before = world.snapshot();
  const MoveResult preview = world.preview_move(id, {20, 0});
  EXPECT_EQ(world.snapshot(), before);
  EXPECT_TRUE(is_near(preview.position, {6, 0}, 1e-9));
  EXPECT_EQ(world.move_and_slide(id, {20, 0}).position, preview.position);
}

TEST(Character, WalksAcrossTheEdgeOfAWrappingWorld) {
  World world({.bounds = Aabb{{0, -600}, {64, 16}}, .edges_x = EdgeMode::kWrap, .edges_y = EdgeMode::kOpen});
  world.add_tiles(tiles({".#..", "####"}, 16, {0, -16}));
  const BodyId id = land(world, Box{8, 8}, 50);
  for (int i = 0; i < 30; ++i) ASSERT_TRUE(world.move_and_slide(id, {1.5, 1}).on_floor);
  EXPECT_TRUE(is_near(world.position(id), {12, -4}, 1e-9));
}

TEST(Character, RefusesBadInputAndWritesFromItsFilter) {
  World world;
  world.add(block(5, -9, 6, 9));
  const BodyId id = world.add(hero(-1, -1, 1, 1));
  const BodyId ball = world.add({.position = {0, 20}});
  const std::uint64_t before = world.hash();
  EXPECT_TRUE(fails_with("kinematic", [&] { world.move_and_slide(ball, {}); }));
  EXPECT_TRUE(fails_with("displacement", [&] { world.move_and_slide(id, {NAN, 0}); }));
  EXPECT_TRUE(fails_with("radians", [&] { world.move_and_slide(id, {}, {.max_slope = 45}); }));
  EXPECT_TRUE(fails_with("step_height", [&] { world.move_and_slide(id, {}, {.step_height = -1}); }));
  EXPECT_TRUE(fails_with("one-way", [&] {
    world.add_outline({.points = {{}, {1, 0}, {0, 1}}, .one_way = Side::kTop});
  }));
  const auto removes = [&](const MoveHit& hit) {
    return world.remove(hit.body) ? MoveResponse::kPass : MoveResponse::kStop;
  };
  EXPECT_TRUE(fails_with("filter", [&] { world.move_and_slide(id, {9, 0}, {.filter = removes}); }));
  EXPECT_EQ(world.hash(), before);
  EXPECT_TRUE(world.remove(ball));
}

}  // namespace
}  // namespace jostle
