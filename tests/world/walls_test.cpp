#include "world/fixtures.hpp"

namespace jostle {
namespace {

TEST(Walls, AFastBallStopsAtAThinWall) {
  World world;
  world.add(block(50, -10, 50.5, 10));
  const BodyId id = world.add(ball({0, 0}, 1, {100, 0}));
  world.step(1);
  EXPECT_TRUE(is_near(world.position(id), {49, 0}));
  EXPECT_EQ(world.velocity(id), Vec2{});
  ASSERT_EQ(world.events().size(), 1U);
  EXPECT_NEAR(world.events()[0].time, 0.49, 1e-12);
  EXPECT_NEAR(world.events()[0].impulse, 100, 1e-6);
  EXPECT_TRUE(is_near(world.events()[0].point, {50, 0}));
}

TEST(Walls, ABoxHammeredOntoAFloorNeverEntersIt) {
  for (const PhysicsType hammer_type : {PhysicsType::kDynamic, PhysicsType::kKinematic}) {
    World world;
    world.add(block(-20, 0, 20, 1));
    const BodyId lower = world.add(crate(0, -4, 4, 0));
    const BodyId hammer = world.add(block(0, -8, 4, -4, hammer_type));
    for (int step = 0; step < 600; ++step) {
      world.set_velocity(hammer, {0, 3 / kDt});
      world.step(kDt);
      ASSERT_LE(world.position(lower).y, -2 + 0.02);
    }
  }
}

TEST(Walls, ATinyBoxLeaningOnAWallBeginsOnceAndStaysPut) {
  World world;
  world.add(block(0.01, -1, 1, 1));
  const BodyId id = world.add(crate(0, 0, 0.01, 0.01));
  Tally tally;
  for (int step = 0; step < 100; ++step) {
    world.set_velocity(id, {0.0001 / kDt, 0});
    tally.step(world);
  }
  EXPECT_EQ(tally.begins, 1);
  EXPECT_EQ(tally.ends, 0);
  EXPECT_TRUE(is_near(world.position(id), {0.005, 0.005}, 1e-9));
}

TEST(Walls, ACrowdDoesNotLeakThroughAThinWall) {
  World world;
  world.add(block(0, -1000, 0.1, 1000));
  std::vector<Vec2> places;
  for (int i = 0; i < 300; ++i)
    places.push_back({-0.6 - std::floor(i / 10.0) * 1.01, i % 10 * 1.01 + i % 7 * 0.001});
  const std::vector<BodyId> ids = world.add_many(places);
  for (int step = 0; step < 600; ++step) {
    world.set_velocities(ids, std::vector<Vec2>(300, {5, 0}));
    world.step(kDt);
    world.positions(ids, places);
    for (const Vec2 place : places) ASSERT_LE(place.x, -0.495);
  }
}

TEST(Walls, TilesThatShareOnlyACornerAreSealed) {
  for (const double radius : {0.0, 1e-9, 0.3}) {
    World world({.bounds = Aabb{{0, 0}, {2, 2}}});
    world.add_tiles(tiles({"#.", ".#"}));
    const BodyId id = world.add(ball({1.5, 0.5}, radius));
    for (int step = 0; step < 50; ++step) {
      world.set_velocity(id, {-7, 7});
      world.step(kDt);
    }
    EXPECT_TRUE(is_near(world.position(id), {1 + radius, 1 - radius}, 1e-6)) << radius;
    EXPECT_GE(world.position(id).x, 1);
  }
}

/// A floor along y = 0 from x = 0 to 40, made of many pieces in one of three ways.
void add_floor(World& world, int kind) {
  if (kind == 0) world.add_tiles(tiles({std::string(100, '#'), std::string(100, '#')}, 0.4));
  OutlineDef outline{.points = {{40, 3}, {0, 3}}};
  for (int i = 0; i <= 100; ++i) outline.points.push_back({0.4 * i, 0});
  if (kind == 1) world.add_outline(outline);
  for (int i = 0; kind == 2 && i < 100; ++i) world.add(block(0.4 * i, 0, 0.4 * (i + 1), 0.7 + 0.1 * (i % 3)));
}

TEST(Walls, NothingSnagsOnASeam) {
  for (int kind = 0; kind < 3; ++kind) {
    for (const Shape& shape :
         {Shape(Circle{0.5}), Shape(Box{1, 1}), Shape(Capsule{{0, -0.2}, {0, 0.2}, 0.3})}) {
      for (const double speed : {3.0, 24.0, 190.0}) {
        SCOPED_TRACE(testing::Message() << kind << " " << bounding_box(shape, {}).size().x
                                        << (shape.as<Box>() ? " box" : "") << " " << speed);
        World world({.gravity = {0, 40}});
        add_floor(world, kind);
        const BodyId id = world.add({.shape = shape, .position = {1, -0.5}, .velocity = {speed, 0}});
        const int steps = static_cast<int>(36 / speed / kDt);
        const Tally tally = Tally().step(world, steps);
        EXPECT_TRUE(is_near(world.position(id), {1 + speed * steps * kDt, -0.5}, 1e-3));
        if (kind == 2) continue;  // Separate bodies are separate contacts.
        EXPECT_EQ(tally.begins, 1);
        EXPECT_EQ(tally.ends, 0);
      }
    }
  }
}

TEST(Walls, ACirclePassesBetweenTwoCornersThatItJustFits) {
  for (const double offset : {0.0, 1000.3}) {
    World world;
    TileGridDef grid = tiles({"....", "...#", "...#", "##..", "...."});
    grid.origin = {offset, offset};
    world.add_tiles(grid);
    const BodyId id = world.add({.position = grid.origin + Vec2{2.4, 1}});
    for (int step = 0; step < 120; ++step) {
      world.set_velocity(id, {-0.04, 3});
      world.step(kDt);
    }
    EXPECT_GT(world.position(id).y - offset, 4.5);
  }
}

TEST(Walls, ABoxSlidesDownAWallOfTilesAndIntoAPassageThatItJustFits) {
  World world({.gravity = {0, 10}});
  world.add_tiles(tiles({"..####", "..####", "..####", "..####", "......", "######"}));
  const BodyId id = world.add(crate(1, 0, 2, 1));
  for (int step = 0; step < 100; ++step) {
    const double falling = world.velocity(id).y;
    world.set_velocity(id, {2, falling});
    world.step(kDt);
    if (world.position(id).y < 4.3) {
      ASSERT_NEAR(world.velocity(id).y, falling + 10 * kDt, 1e-5);
    }
  }
  EXPECT_GT(world.position(id).x, 2.9);
  EXPECT_NEAR(world.position(id).y, 4.5, 1e-6);
}

TEST(Walls, ASlideDownA45DegreeSlopeIsOneContact) {
  for (const Shape& shape : {Shape(Circle{0.5}), Shape(Box{1, 1})}) {
    World world({.gravity = {0, 10}});
    OutlineDef slope{.closed = false};
    for (int i = -10; i < 200; ++i) slope.points.push_back({0.1 + 0.7 * i, 0.3 + 0.7 * i});
    world.add_outline(slope);
    world.add({.shape = shape, .position = {1, 0}});
    const Tally tally = Tally().step(world, 300);
    EXPECT_EQ(tally.begins, 1);
    EXPECT_EQ(tally.ends, 0);
  }
}

TEST(Walls, AnOutlineOfManyPointsHoldsWhatTheFormulaSays) {
  World world;
  const auto radius_at = [](double angle) { return 10 + 4 * std::sin(7 * angle); };
  OutlineDef flower;
  for (int i = 0; i < 3001; ++i)
    flower.points.push_back(direction(2 * std::numbers::pi * i / 3001) *
                            radius_at(2 * std::numbers::pi * i / 3001));
  world.add_outline(flower);
  Random random(2);
  for (int i = 0; i < 2000; ++i) {
    const Vec2 point = random.point_in({{-15, -15}, {15, 15}});
    const double inside_by = radius_at(std::atan2(point.y, point.x)) - length(point);
    if (std::abs(inside_by) < 0.01) continue;
    ASSERT_EQ(world.query_point(point).size(), inside_by > 0 ? 1U : 0U) << point;
  }
}

TEST(Walls, AGridsFloorAndWallAreSeparateContactsWithTheirCells) {
  World world({.gravity = {10, 10}});
  TileGridDef def = tiles({"...#", "...#", "####"}, 16, {-32, 0});
  def.tag = 77;
  const BodyId grid = world.add_tiles(def);
  const BodyId id = world.add(ball({12, 28}, 4));
  run(world, 2);
  std::vector<CollisionEvent> events = world.events_of(id);
  ASSERT_EQ(events.size(), 2U);
  if (events[0].side != Side::kBottom) std::swap(events[0], events[1]);
  EXPECT_EQ(events[0].cell, (Cell{2, 2}));
  EXPECT_EQ(events[1].side, Side::kRight);
  EXPECT_EQ(events[1].cell, (Cell{3, 1}));
  EXPECT_EQ(events[1].dst, grid);
  EXPECT_EQ(events[1].dst_tag, 77U);
  EXPECT_EQ(events[1].phase, Phase::kStay);
  EXPECT_NEAR(events[0].impulse, 10 * kDt, 1e-6);
  EXPECT_NEAR(events[0].approach_speed, 0, 1e-6);
}

TEST(Walls, AConcaveOutlineLeavesItsNotchFree) {
  World world;
  const BodyId outline = world.add_outline({.points = {{0, 0}, {6, 0}, {6, 2}, {2, 2}, {2, 6}, {0, 6}}});
  const BodyId id = world.add(ball({3.5, 3.5}, 0.5));
  EXPECT_EQ(Tally().step(world).begins, 0);
  EXPECT_EQ(world.position(id), (Vec2{3.5, 3.5}));
  EXPECT_EQ(world.query_point({1, 1}), std::vector{outline});
  world.set_position(id, {4, 1.2});
  world.step(kDt);
  EXPECT_TRUE(is_near(world.position(id), {4, 2.5}, 0.005));
}

TEST(Walls, ABodyOfNoWidthFindsItsWayOutAlongAnEdge) {
  World world({.bounds = Aabb{{100, 0}, {101, 1}}, .edges_y = EdgeMode::kOpen});
  world.add(block(90, -30, 110, 20));
  const BodyId needle = world.add({.shape = Box{0, 0.5}, .position = {99, 0}});
  world.step(kDt);
  EXPECT_TRUE(is_near(world.position(needle), {100, 20.25}, 1e-3));
}

TEST(Walls, ABuriedBodyLeavesByTheShortestFreeWay) {
  World world({.bounds = Aabb{{0, 0}, {9, 7}}});
  const BodyId grid = world.add_tiles(
      tiles({"#########", "#########", "######.##", "#########", "#########", "#########", "........."}));
  const auto freed = [&](Vec2 from, const Shape& shape) {
    const BodyId id = world.add({.shape = shape, .position = from});
    world.step(kDt);
    const Vec2 position = world.position(id);
    EXPECT_EQ(world.velocity(id), Vec2{});
    world.remove(id);
    return position;
  };
  EXPECT_TRUE(is_near(freed({1.2, 0.3}, Circle{0.25}), {6.25, 2.25}, 0.005));
  EXPECT_TRUE(is_near(freed({1.2, 3.3}, Circle{0.25}), {1.2, 6.25}, 0.005));
  EXPECT_TRUE(is_near(freed({4.1, 1.3}, Box{1, 1}), {6.5, 2.5}, 0.005));
  EXPECT_TRUE(is_near(freed({-50, 80}, Circle{0.25}), {0.25, 6.75}, 0.005));

  const BodyId id = world.add(ball({3.2, 6.5}, 0.25));
  run(world, 3);
  world.set_tile(grid, {3, 6}, true);
  world.step(kDt);
  EXPECT_TRUE(is_near(world.position(id), {2.75, 6.5}, 0.005));
  ASSERT_EQ(world.events().size(), 1U);
  EXPECT_NEAR(world.events()[0].depth, 0.45, 0.005);
}

TEST(Walls, ClearingATileLetsABodyFall) {
  World world({.gravity = {0, 10}});
  const BodyId grid = world.add_tiles(tiles({"###"}));
  const BodyId id = world.add(ball({1.5, -0.4}, 0.4));
  run(world, 30);
  world.set_tile(grid, {1, 0}, false);
  EXPECT_FALSE(world.tile(grid, {1, 0}));
  EXPECT_EQ(Tally().step(world, 60).ends, 1);
  EXPECT_GT(world.position(id).y, 4);
}

TEST(Walls, AFastBallKeepsItsSpeedOverManyBouncesInOneStep) {
  World world({.bounds = Aabb{{0, 0}, {3, 1000}}});
  const BodyId id = world.add({.position = {0.5, 1}, .velocity = {41.5, 7}, .material = {1}});
  world.step(1);
  EXPECT_TRUE(is_near(world.position(id), {2, 8}, 1e-9));
  EXPECT_TRUE(is_near(world.velocity(id), {41.5, 7}, 1e-9));
  EXPECT_EQ(world.events().size(), 2U);
}

/// Rooms sealed from each other by a chain at x = 20, with random solids in them. `solids` lists those as
/// shapes.
struct Dungeon {
  World world;
  std::vector<std::pair<Shape, Pose>> solids;

  Dungeon(Random& random, Vec2 origin)
      : world({.gravity = random.direction() * 20,
               .bounds = Aabb{origin, origin + Vec2{40, 20}},
               .threads = 1}) {
    TileGridDef grid{40, 20, {}, {1, 1}, origin};
    for (int i = 0; i < 800; ++i) {
      grid.solid.push_back(random.below(9) == 0 ? 1 : 0);
      if (grid.solid.back() != 0)
        solids.emplace_back(Box{1, 1}, Pose{origin + Vec2{i % 40 + 0.5, std::floor(i / 40.0) + 0.5}});
    }
    world.add_tiles(grid);
    for (int i = 0; i < 12; ++i) {
      solids.emplace_back(random_shape(random, 2),
                          Pose{origin + random.point_in({{}, {40, 20}}), random.uniform(0, 6)});
      const auto& [shape, pose] = solids.back();
      world.add(
          {.type = PhysicsType::kStatic, .shape = shape, .position = pose.position, .angle = pose.angle});
    }
    world.add_outline(
        {.points = {origin + Vec2{20, -1}, origin + Vec2{20, 7}, origin + Vec2{20, 21}}, .closed = false});
    solids.emplace_back(Capsule{{20, -1}, {20, 21}, 0}, Pose{origin});
  }

  [[nodiscard]] double deepest(const BodyDef& body) const {
    const Aabb box = bounding_box(body.shape, {body.position, body.angle});
    const Aabb room = *world.config().bounds;
    double depth = std::max(
        {room.min.x - box.min.x, room.min.y - box.min.y, box.max.x - room.max.x, box.max.y - room.max.y});
    for (const auto& [shape, pose] : solids) {
      if (length(pose.position - body.position) > 3 && shape.as<Capsule>() == nullptr) continue;
      depth = std::max(depth, -distance(body.shape, {body.position, body.angle}, shape, pose).gap);
    }
    return depth;
  }
};

void expect_walls_to_win(std::uint64_t seed) {
  SCOPED_TRACE(seed);
  Random random(seed);
  const Vec2 origin = seed % 3 == 0 ? Vec2{1e9, -1e9} : Vec2{-7, 3};
  Dungeon dungeon(random, origin);
  World& world = dungeon.world;
  std::vector<BodyId> ids;
  for (int i = 0; i < 120; ++i) {
    ids.push_back(world.add({.shape = random_shape(random, 0.5),
                             .position = origin + random.point_in({{}, {40, 20}}),
                             .angle = i % 2 * random.uniform(0, 6),
                             .mass = i % 9 == 0 ? 1000.0 : 1,
                             .material = {i % 3 * 0.5, i % 2 * 0.5},
                             .push_priority = i % 11 / 10,
                             .bullet = i % 7 == 0}));
  }
  world.add({.type = PhysicsType::kKinematic,
             .shape = Box{3, 12},
             .position = origin + Vec2{5, 10},
             .velocity = {25, 0}});
  world.step(1e-6);
  std::vector<Vec2> first(ids.size());
  world.positions(ids, first);
  for (int step = 0; step < 60; ++step) {
    for (const BodyId id : ids) {
      if (random.below(8) == 0)
        world.set_velocity(id, random.direction() * std::ldexp(1, static_cast<int>(random.below(15))));
    }
    world.step(kDt);
    for (std::size_t i = 0; i < ids.size(); ++i) {
      ASSERT_LE(dungeon.deepest(world.definition(ids[i])), 0.005 * 0.2) << "step " << step << ", body " << i;
      ASSERT_EQ(world.position(ids[i]).x < origin.x + 20, first[i].x < origin.x + 20)
          << "step " << step << ", body " << i;
    }
  }
}

TEST(Walls, WinAgainstAnyShapeSpeedAndPusher) {
  for (std::uint64_t seed = 0; seed < 3; ++seed) expect_walls_to_win(seed);
}

TEST(SlowWalls, WinAgainstAnyShapeSpeedAndPusher) {
  for (std::uint64_t seed = 3; seed < 100; ++seed) expect_walls_to_win(seed);
}

}  // namespace
}  // namespace jostle
