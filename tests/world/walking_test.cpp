// What a character climbs, drops into and walks off is decided by the ground, and not by its speed or its
// shape.

#include "world/player.hpp"

namespace jostle {
namespace {

constexpr std::array kSpeeds{7.0, 30.0, 60.0, 173.0, 600.0, 4000.0};
const double kTan30 = std::tan(std::numbers::pi / 6);

/// Calls `check(player, speed)` for each shape at each speed.
template <class Check>
void for_each_walker(double step_height, const Check& check) {
  for (std::size_t shape = 0; shape < player_shapes().size(); ++shape) {
    for (const double speed : kSpeeds) {
      SCOPED_TRACE("shape " + std::to_string(shape) + " at " + std::to_string(speed));
      Player player(player_shapes()[shape]);
      player.options.step_height = step_height;
      check(player, speed);
    }
  }
}

Vec2 walk_for(Player& player, double speed, double distance) {
  return player.walk(speed, static_cast<int>(std::ceil(distance / speed / kDt)));
}

TEST(Walking, ClimbsALeaningRiser) {
  Player player;
  player.options.step_height = 10;
  player.add_ground({{-100, 0}, {20, 0}, {24, -8}, {2000, -8}});
  EXPECT_GT(player.walk(60, 120).x, 108);
  EXPECT_NEAR(player.feet(), -8, 1e-9);
}

TEST(Walking, ClimbsARiserOfAnyLeanIfAndOnlyIfItIsLowEnough) {
  for (const double lean : {-0.3, 0.0, 1e-4, 0.02, 0.3, 0.8}) {  // Its run over its rise.
    for (const double height : {3.0, 10.0, 11.0}) {
      SCOPED_TRACE("lean " + std::to_string(lean) + ", height " + std::to_string(height));
      for_each_walker(10, [&](Player& player, double speed) {
        player.add_ground({{-100, 0}, {12, 0}, {12 + lean * height, -height}, {2000, -height}});
        walk_for(player, speed, 36);
        EXPECT_NEAR(player.feet(), height <= 10 ? -height : 0, 1e-6);
        EXPECT_EQ(player.frames_in_the_air, 0);
      });
    }
  }
}

TEST(Walking, GoesOverARoundStone) {
  Player player;
  player.options.step_height = 10;
  player.add_floor();
  player.world.add({.type = PhysicsType::kStatic, .shape = Circle{3}, .position = {20, 0}});
  EXPECT_GT(player.walk(30, 120).x, 54);
}

TEST(Walking, GoesOverLowThingsOfAnyShapeAndStopsAtHighOnes) {
  const auto stones = [](double height) {
    return std::vector<BodyDef>{
        {.shape = Circle{height}, .position = {20, 0}},
        {.shape = Circle{height / 2}, .position = {20, -height / 2}},
        {.shape = ConvexPolygon({{-2, 0}, {0, -height}, {2, 0}}), .position = {20, 0}}};
  };
  for (const double height : {5.0, 12.0}) {
    for (BodyDef stone : stones(height)) {
      stone.type = PhysicsType::kStatic;
      for_each_walker(6, [&](Player& player, double speed) {
        player.add_floor();
        player.world.add(stone);
        EXPECT_EQ(walk_for(player, speed, 50).x > 35, height < 6) << height << " high, at " << stone.position;
        EXPECT_NEAR(player.feet(), 0, 1e-6);
      });
    }
  }
}

void add_slope_with_lip(Player& player, double lip) {
  player.add_ground(
      {{-100, 0}, {20, 0}, {60, -40 * kTan30}, {60, -40 * kTan30 - lip}, {2060, -2040 * kTan30 - lip}});
}

TEST(Walking, ACapsuleClimbsALipOnASlope) {
  Player player(Capsule{{0, -4}, {0, 4}, 6});
  player.options.step_height = 4;
  add_slope_with_lip(player, 2);
  EXPECT_GT(player.walk(60, 180).x, 145);
}

TEST(Walking, ALipOnASlopeIsMeasuredFromItsFoot) {
  for (const double lip : {1.0, 4.0, 5.5}) {
    for_each_walker(4, [&](Player& player, double speed) {
      add_slope_with_lip(player, lip);
      EXPECT_EQ(walk_for(player, speed, 90).x > 66, lip <= 4) << lip;
    });
  }
}

TEST(Walking, ClimbsAndDescendsStairsWithoutLeavingThem) {
  for_each_walker(4, [&](Player& player, double speed) {
    std::vector<Vec2> points{{-100, 0}};
    for (int i = 0; i < 5; ++i)
      points.insert(points.end(), {{10 + 5.0 * i, -4.0 * i}, {10.5 + 5.0 * i, -4.0 * (i + 1)}});
    points.push_back({2000, -20});
    player.add_ground(points);
    const double top = walk_for(player, speed, 50).x;
    EXPECT_NEAR(player.feet(), -20, 1e-6);
    walk_for(player, -speed, -top - 10);
    EXPECT_NEAR(player.feet(), 0, 1e-6);
    EXPECT_EQ(player.frames_in_the_air, 0);
  });
}

TEST(Walking, DropsIntoAShaftThatItJustFits) {
  for (const Shape& shape : {Shape(Box{16, 20}), Shape(Circle{8})}) {
    Player player(shape, {24, 0});
    player.world.add_tiles(tiles({"#.#", "#.#", "#.#", "###"}, 16));
    player.walk(0, 60);
    EXPECT_NEAR(player.feet(), 48, 1e-9);
  }
}

TEST(Walking, DropsIntoAShaftAtTheFootOfAWall) {
  for (const double speed : kSpeeds) {
    Player player(Box{16, 20}, {8, 0});
    player.world.add_tiles(tiles({"..#", "..#", "#.#", "#.#", "###"}, 16, {0, -32}));
    walk_for(player, speed, 16 + speed);
    EXPECT_NEAR(player.feet(), 32, 1e-9) << speed;
  }
}

TEST(Walking, NoSpeedSkimsOverAPitThatIsWiderThanTheCharacter) {
  for (const double speed : kSpeeds) {
    for (const double pit : {11.0, 12.0, 12.5, 16.0}) {
      Player player;
      player.add_ground({{-100, 0}, {20, 0}, {20, 40}, {20 + pit, 40}, {20 + pit, 0}, {9000, 0}});
      walk_for(player, speed, 50 + speed / 2);
      EXPECT_NEAR(player.feet(), pit > 12 ? 40 : 0, 1e-9) << pit << " at " << speed;
    }
  }
}

TEST(Walking, FallsFromALedgeForAsLongAtAnySpeed) {
  for (const double speed : {30.0, 60.0, 300.0, 900.0}) {
    Player player;
    player.add_ground({{-100, 0}, {50, 0}, {50, 10}, {2000, 10}});
    walk_for(player, speed, 60 + speed / 2);
    EXPECT_NEAR(player.frames_in_the_air, 8.5, 1.5) << speed;
  }
}

TEST(Walking, StepsDownIfAndOnlyIfTheLedgeIsLowEnough) {
  for (const double depth : {4.0, 12.0}) {
    for_each_walker(4, [&](Player& player, double speed) {
      player.add_ground({{-100, 0}, {10, 0}, {10, depth}, {9000, depth}});
      walk_for(player, speed, 20 + speed / 2);
      EXPECT_EQ(player.frames_in_the_air > 0, depth > 4);
      EXPECT_NEAR(player.feet(), depth, 1e-6);
    });
  }
}

TEST(Walking, StepsDownWhenAMoveEndsJustAtTheEdge) {
  for (const double speed : {1.0, 2.0, 3.0, 6.0}) {
    for (const double past : {-2e-3, -4e-4, -1e-4, -1e-7, 0.0, 1e-7, 1e-4, 4e-4, 2e-3}) {
      Player player(Box{0.6, 1.8}, {past, 0}, 10);
      player.options.step_height = 0.3;
      player.add_ground({{-10, 0}, {2, 0}, {2, 0.25}, {200, 0.25}});
      walk_for(player, speed, 4);
      EXPECT_EQ(player.frames_in_the_air, 0) << speed << ", " << past;
      EXPECT_NEAR(player.feet(), 0.25, 1e-9);
    }
  }
}

TEST(Walking, FollowsHillsAtAnySpeed) {
  for_each_walker(0, [&](Player& player, double speed) {
    player.add_ground({{-100, 0}, {10, 0}, {20, -11}, {30, 0}, {40, 11}, {43, 11}, {60, 20}, {9000, 20}});
    walk_for(player, speed, 110);
    EXPECT_NEAR(player.feet(), 20, 1e-6);
    EXPECT_EQ(player.frames_in_the_air, 0);
  });
}

}  // namespace
}  // namespace jostle
