// Rounding alone never makes a hit, and never hides a real one.

#include "world/player.hpp"

namespace jostle {
namespace {

TEST(Rounding, ARestingCharacterTouchesItsTilesAndNoMore) {
  Player player(Box{0.6, 1.8}, {2.5, 0.9}, 10);
  player.world.add_tiles(tiles({"......", "......", "######"}));
  const Pose rest{player.walk(0, 120)};
  const QueryFilter others{.ignore = player.id};
  const Shape shape = Box{0.6, 1.8};
  EXPECT_FALSE(player.world.shape_cast(shape, rest, {1, 0}, others));
  EXPECT_TRUE(player.world.query_shape(shape, rest, others).empty());
  EXPECT_EQ(player.world.query_shape(shape, {rest.position + Vec2{0, 1e-10}}, others).size(), 1U);
}

/// Ground of any kind and size, whose surface is the line through `origin` along `along`.
struct Ground {
  explicit Ground(Random& random)
      : size(std::pow(10.0, random.uniform(-2, 2))),
        origin(random.direction() * (size * std::pow(10.0, random.uniform(-1, 4)))) {
    const std::uint32_t kind = random.below(4);
    const double angle = kind == 0 || random.below(3) == 0 ? 0 : random.uniform(-0.6, 0.6);
    along = direction(angle);
    up = Vec2{along.y, -along.x};
    world.set_gravity(up * (-10 * size));
    if (kind == 0) {
      world.add_tiles(tiles({std::string(40, '#'), std::string(40, '#')}, size, at(-20, 0)));
    } else if (kind == 1) {
      for (int i = -10; i < 10; ++i)
        world.add({.type = PhysicsType::kStatic,
                   .shape = Box{2 * size, 2 * size},
                   .position = at(2 * i + 1, -1),
                   .angle = angle});
    } else {
      OutlineDef outline{.points = {at(-20, 0), at(-1, 0), at(2, 0), at(20, 0)}, .closed = kind == 2};
      if (outline.closed) outline.points.push_back(at(0, -9));
      world.add_outline(outline);
    }
  }
  [[nodiscard]] Vec2 at(double x, double height) const { return origin + (along * x + up * height) * size; }

  double size;
  Vec2 origin;
  Vec2 along;
  Vec2 up;
  World world;
};

TEST(Rounding, FromWhereABodyRestsOnlyACastIntoTheGroundHits) {
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    Ground ground(random);
    World& world = ground.world;
    const bool is_character = seed % 2 == 0;
    const Shape shape = random_shape(random, ground.size);
    const BodyId id = world.add({.type = is_character ? PhysicsType::kKinematic : PhysicsType::kDynamic,
                                 .shape = shape,
                                 .position = ground.at(random.uniform(-3, 3), 1.5),
                                 .angle = random.uniform(0, 6)});
    for (int frame = 0; frame < 45; ++frame) {
      if (is_character) world.move_and_slide(id, Vec2{0.01, 0.1} * ground.size);
      world.step(kDt);
    }
    const Pose rest{world.position(id), world.angle(id)};
    const auto cast = [&](Vec2 way) {
      return world.shape_cast(shape, rest, way * (5 * ground.size), {.ignore = id});
    };
    ASSERT_TRUE(world.query_shape(shape, rest, {.ignore = id}).empty());
    for (const Vec2 way : {ground.along, -ground.along, ground.up, ground.up + ground.along})
      ASSERT_FALSE(cast(way)) << way;
    const std::optional<CastHit> into = cast(ground.along - ground.up);
    ASSERT_TRUE(into && !into->started_inside);
    ASSERT_EQ(into->t, 0);
    const Pose sunk{rest.position - ground.up * (1e-8 * ground.size), rest.angle};
    ASSERT_FALSE(world.query_shape(shape, sunk, {.ignore = id}).empty());
    ASSERT_TRUE(world.shape_cast(shape, sunk, ground.up, {.ignore = id}).value().started_inside);
  }
}

TEST(Rounding, FromWhereARayEndedOnlyARayIntoTheGroundHits) {
  for (std::uint64_t seed = 0; seed < 1500; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Ground ground(random);
    const Vec2 aim = ground.at(seed % 3 == 0 ? 2 : random.uniform(-5, 5), 0);  // Every third is at a seam.
    const Vec2 way = normalized(ground.along * random.uniform(-2, 2) - ground.up);
    const double distance = ground.size * std::pow(10.0, random.uniform(0, 4));
    const Vec2 end = ground.world.raycast(aim - way * distance, aim + way * ground.size).value().point;
    const auto cast = [&](Vec2 next) { return ground.world.raycast(end, end + next * (9 * ground.size)); };
    const Vec2 mirrored = way - ground.up * (2 * dot(way, ground.up));
    for (const Vec2 next : {mirrored, -way, ground.along, -ground.along}) ASSERT_FALSE(cast(next)) << next;
    for (const Vec2 next : {way, -ground.up}) {
      const std::optional<CastHit> into = cast(next);
      ASSERT_TRUE(into && !into->started_inside) << next;
      ASSERT_EQ(into->t, 0) << next;
    }
  }
}

TEST(Rounding, ARayLeavesAnyShapeThatItHasHit) {
  Random random(1);
  for (int trial = 0; trial < 1000; ++trial) {
    SCOPED_TRACE(trial);
    const Shape shape = trial < 100 ? Circle{3} : random_shape(random, 3);
    const Pose pose{{10, 0}, random.uniform(0, 6)};
    World world;
    world.add({.type = trial % 2 == 0 ? PhysicsType::kStatic : PhysicsType::kDynamic,
               .shape = shape,
               .position = pose.position,
               .angle = pose.angle});
    const Vec2 way = normalized({10, random.uniform(-0.5, 0.5) * (trial < 100 ? 6 : 1)}) * 20;
    const CastHit hit = world.raycast({}, way).value();
    const Vec2 mirrored = way - hit.normal * (2 * dot(way, hit.normal));
    for (const Vec2 next : {mirrored, perpendicular(hit.normal), -perpendicular(hit.normal)}) {
      ASSERT_FALSE(world.raycast(hit.point, hit.point + next));
      ASSERT_FALSE(raycast(hit.point, hit.point + next, shape, pose));
    }
    ASSERT_EQ(world.raycast(hit.point, hit.point + way).value().t, 0);
    ASSERT_FALSE(raycast(hit.point, hit.point + way, shape, pose).value().started_inside);
  }
}

TEST(Rounding, ARayDoesNotPassAChainThatItHasHitFromEitherSide) {
  Random random(2);
  for (int trial = 0; trial < 500; ++trial) {
    const Vec2 along =
        trial % 2 == 0 ? random.direction() : direction(std::numbers::pi / 2 * random.below(2));
    World world;
    world.add_outline({.points = {Vec2{3, 1} - along * 9, Vec2{3, 1} + along * 7}, .closed = false});
    const Vec2 way = perpendicular(along) * (trial % 4 < 2 ? 2 : -2) + along * random.uniform(-1, 1);
    const Vec2 end = world.raycast(Vec2{3, 1} - way, Vec2{3, 1} + way).value().point;
    ASSERT_EQ(world.raycast(end, end + way).value().t, 0) << trial;
    ASSERT_FALSE(world.raycast(end, end - way)) << trial;
  }
}

TEST(Rounding, ARayAlongTheGroundStillHitsAWallAndNoSeamLetsItIn) {
  World world;
  world.add_tiles(tiles({"...#", "####", "####"}));
  EXPECT_TRUE(is_near(world.raycast({0.5, 1}, {9, 1}).value().point, {3, 1}));
  EXPECT_EQ(world.raycast({0, 2}, {9, 2}).value().t, 0);
  EXPECT_EQ(world.raycast({-1, 2}, {1, 2}).value().t, 0.5);
}

}  // namespace
}  // namespace jostle
