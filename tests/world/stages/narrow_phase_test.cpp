#include "world/stages/rig.hpp"

#include <set>

namespace jostle::detail {
namespace {

/// The solver's unit of length.
constexpr double kSubstep = kDt / kSubsteps;

TEST(NarrowPhase, GivesBodiesAtRestThePlaneOfTheirDistance) {
  Rig rig;
  Random random(6);
  std::vector<BodyDef> defs;
  for (int i = 0; i < 600; ++i) {
    defs.push_back({.shape = random_shape(random, 0.7),
                    .position = random.point_in({{0, 0}, {30, 30}}),
                    .angle = random.uniform(0, 6),
                    .mass = 1.0 + i % 4});
    rig.add(defs.back());
  }
  const CandidatePairs& candidates = rig.find_pairs();
  const Manifolds& manifolds = rig.collide(candidates);
  const std::vector<Pair> pairs = all_pairs(candidates);
  ASSERT_GT(pairs.size(), 500U);
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    const ManifoldBatch& batch = manifolds.batches[manifolds.places[i] / kBatchSize];
    const std::size_t lane = manifolds.places[i] % kBatchSize;
    ASSERT_EQ((Pair{batch.a[lane], batch.b[lane]}), pairs[i]);
    const BodyDef& a = defs[rig.bodies()[pairs[i].a].handle];
    const BodyDef& b = defs[rig.bodies()[pairs[i].b].handle];
    ASSERT_NEAR(batch.mass_share[lane], b.mass / (a.mass + b.mass), 1e-6);
    const Distance apart = distance(a.shape, {a.position, a.angle}, b.shape, {b.position, b.angle});
    const double separation = batch.separation[lane] * kSubstep;
    if (apart.gap < 0) {
      ASSERT_NEAR(separation, apart.gap, 1e-5) << i;
    } else {  // Any plane between the two will do.
      ASSERT_TRUE(separation > -1e-5 && separation < apart.gap + 1e-5) << i;
    }
  }
}

TEST(NarrowPhase, PutsNoBodyTwiceInABatchAndOverflowsWhenColoursRunOut) {
  Rig rig;
  rig.add(ball({}, 10));
  for (int i = 0; i < 50; ++i) rig.add(ball(direction(i * 2 * std::numbers::pi / 50) * 10.4, 0.5));
  const Manifolds& manifolds = rig.collide(rig.find_pairs());
  const BatchRange range = manifolds.chunks[0].batches;
  EXPECT_EQ(range.overflow_count, 50 - kWideColors);
  for (std::uint32_t i = 0; i < range.wide_count; ++i) {
    const ManifoldBatch& batch = manifolds.batches[range.first + i];
    EXPECT_EQ(std::ranges::count(batch.a, dummy_slot(51, 0)), kBatchSize - 1);
  }
}

TEST(NarrowPhase, MakesNoManifoldForASensorAndCarriesOverCachedImpulses) {
  Rig rig;
  rig.rules.set(0, 1, kSensor);
  rig.add(ball({0, 0}, 0.5));
  rig.add(ball({0.9, 0}, 0.5));
  rig.add(on_layer(1, ball({-0.9, 0}, 0.5)));
  // The last step was half as long, and left an impulse of 3 between the first two.
  rig.cache.reset(3, 1, false, false);
  std::ranges::copy(std::array{0U, 1U, 1U, 1U}, rig.cache.starts.begin());
  rig.cache.others[0] = 1;
  rig.cache.normal_impulses[0] = 3;
  rig.cache.dt = kDt / 2;
  const Manifolds& manifolds = rig.collide(rig.find_pairs());
  ASSERT_EQ(manifolds.places.size(), 2U);
  const auto [solid, sensor] = std::ranges::minmax(manifolds.places);
  EXPECT_EQ(sensor, kNothing);
  EXPECT_EQ(manifolds.batches[solid / kBatchSize].normal_impulse[solid % kBatchSize], 6);
}

TEST(NarrowPhase, FindsTheWallsNearABodyAndNoOthers) {
  Rig rig;
  rig.add(with(block(-9, 0.55, 9, 2), [](BodyDef& def) { def.material.friction = 0.25; }));
  rig.add(block(5, -9, 6, 9));
  rig.add({.material = {.friction = 1}});
  const ChunkManifolds& chunk = rig.collide(rig.find_pairs()).chunks[0];
  ASSERT_EQ(chunk.wall_manifolds.size(), 1U);
  const WallManifold& floor = chunk.wall_manifolds[0];
  EXPECT_EQ((Vec2{floor.normal_x, floor.normal_y}), (Vec2{0, 1}));
  EXPECT_NEAR(floor.separation * kSubstep, 0.05, 1e-7);
  EXPECT_EQ(floor.friction, 0.5);
}

}  // namespace
}  // namespace jostle::detail
