#include "world/fixtures.hpp"

// Faults that the world's fuzzer found, in plain form.

namespace jostle {
namespace {

TEST(Fuzzed, PointBeyondACornerOfTheBoundsComesIn) {
  const Aabb bounds{{-3.75, -4}, {-1.75, -1.5}};
  World world({.bounds = bounds});
  const BodyId point = world.add(ball({-3.875, 0}, 0));
  world.step(kDt);
  EXPECT_TRUE(is_near(world.position(point), {-3.75, -1.5}, 1e-3));
}

TEST(Fuzzed, RestoredWrappingWorldCastsAlikeAtTerrainOutOfBounds) {
  World world({.bounds = Aabb{{0, 0}, {8, 2}}, .edges_y = EdgeMode::kWrap});
  world.add_tiles(tiles({"#"}, 1, {2, 10}));
  world.add(ball({70, 1}, 2));
  world.add(ball({-7, 1}, 0.01));
  World restored;
  restored.restore(world.snapshot());
  EXPECT_EQ(restored.raycast_all({2.5, 0.5}, {22, -20}).size(),
            world.raycast_all({2.5, 0.5}, {22, -20}).size());
}

TEST(Fuzzed, MovingBodyThatReachesRoundAWrappingWorldIsRefused) {
  World world({.bounds = Aabb{{0, 0}, {100, 4}}, .edges_y = EdgeMode::kWrap});
  const BodyId fits = world.add(ball({10, 2}, 4));
  const BodyId wall = world.add(block(50, -10, 51, 10));
  const std::uint64_t before = world.hash();
  EXPECT_THROW(world.add(ball({30, 2}, 4.1)), Error);
  EXPECT_THROW(world.set_shape(fits, Box{1, 9}), Error);
  EXPECT_THROW(static_cast<void>(world.try_resize(fits, Circle{5})), Error);
  EXPECT_THROW(world.set_type(wall, PhysicsType::kKinematic), Error);
  EXPECT_EQ(world.hash(), before);
}

}  // namespace
}  // namespace jostle
