// The short cuts that keep features from being cliffs must lose no contact and no neighbour.

#include "geometry/capsules.hpp"
#include "world/fixtures.hpp"

#include <set>

namespace jostle {
namespace {

using Overlaps = std::set<std::pair<std::uint32_t, std::uint32_t>>;

Overlaps reported_by(const World& world) {
  Overlaps found;
  for (const CollisionEvent& event : world.events()) {
    if (event.phase != Phase::kEnd) found.insert(std::minmax(event.src.index, event.dst.index));
  }
  return found;
}

/// Takes a step. Each pair that overlapped before it must be reported if its rule says so, and not otherwise.
void expect_reports_of_all_overlaps(World& world, std::span<const BodyId> probes, std::size_t least) {
  std::vector<std::pair<BodyId, BodyId>> overlaps;
  for (const BodyId id : probes) {
    for (const BodyId other :
         world.query_shape(world.shape(id), {world.position(id), world.angle(id)}, {.ignore = id})) {
      if (world.type(other) == PhysicsType::kDynamic) overlaps.emplace_back(id, other);
    }
  }
  world.step(kDt);
  const Overlaps reported = reported_by(world);
  for (const auto& [a, b] : overlaps)
    ASSERT_EQ(reported.contains(std::minmax(a.index, b.index)),
              world.rule(world.layer(a), world.layer(b)).report);
  EXPECT_GT(overlaps.size(), least);
}

std::uint64_t hash_with_bars(Index index, PhysicsType type, int layer, bool wraps) {
  WorldConfig config{.index = index};
  if (wraps)
    config = {.bounds = Aabb{{0, 0}, {130, 130}},
              .edges_x = EdgeMode::kWrap,
              .edges_y = EdgeMode::kWrap,
              .index = index};
  World world(config);
  world.set_rule(0, 0, kIgnored);
  world.set_rule(layer, layer, kIgnored);
  world.set_rule(0, layer, kSensor);
  Random random(3);
  for (int i = 0; i < 3000; ++i)
    world.add({.shape = Circle{0.3},
               .position = random.point_in({{0, 0}, {70, 70}}),
               .velocity = random.direction() * 4});
  std::vector<BodyId> bars;
  for (int i = 0; i < 5; ++i) {
    bars.push_back(world.add({.type = type,
                              .shape = Box{50, 0.2},
                              .position = random.point_in({{0, 0}, {60, 60}}),
                              .angle = random.uniform(0, 3),
                              .layer = layer}));
    if (type == PhysicsType::kStatic) continue;
    world.set_velocity(bars.back(), random.direction() * 20 * i);
    world.set_angular_velocity(bars.back(), i % 2);
  }
  for (int step = 0; step < 5; ++step) expect_reports_of_all_overlaps(world, bars, 30);
  // The discs around the bars hold most of the crowd.
  if (layer != 0) {
    EXPECT_LT(world.stats().candidates, 2500U);
  }
  return world.hash();
}

TEST(ShortCuts, LongBarsMeetAllThatTheyCrossAndLittleElse) {
  for (const PhysicsType type : {PhysicsType::kStatic, PhysicsType::kKinematic}) {
    for (const int layer : {0, 1}) {
      for (const bool wraps : {false, true})
        EXPECT_EQ(hash_with_bars(Index::kGrid, type, layer, wraps),
                  hash_with_bars(Index::kQuadtree, type, layer, wraps));
    }
  }
}

TEST(ShortCuts, ManyLayersKeepTheirOwnRules) {
  std::vector<std::uint64_t> hashes;
  for (const Index index : {Index::kGrid, Index::kQuadtree}) {
    World world({.index = index});
    Random random(5);
    for (int a = 0; a < 20; ++a) {
      for (int b = a; b < 20; ++b)
        world.set_rule(a, b, random.below(a < 3 ? 10 : 3) < (a < 3 ? 9U : 1U) ? kIgnored : kSensor);
    }
    for (int i = 0; i < 600; ++i)
      world.add(
          {.position = random.point_in({{0, 0}, {20, 20}}), .velocity = random.direction(), .layer = i % 20});
    expect_reports_of_all_overlaps(world, world.bodies(), 500);
    hashes.push_back(world.hash());
  }
  EXPECT_EQ(hashes[0], hashes[1]);
}

void add_anything(World& world, Random& random) {
  world.add({.type = static_cast<PhysicsType>(random.below(4)),
             .shape = random_shape(random, random.uniform(0.1, 1)),
             .position = random.point_in({{0, 0}, {30, 30}}),
             .layer = random.below(30) == 0 ? 1 : 0});
}

void change_anything(World& world, BodyId one, const WorldSave& start, Random& random) {
  const std::uint32_t choice = random.below(8);
  if (choice == 0) world.step(kDt);
  if (choice == 1) add_anything(world, random);
  if (choice == 2) world.remove(one);
  if (choice == 3) world.set_position(one, random.direction() * 200);
  if (choice == 4) world.set_layer(one, 1 - world.layer(one));
  if (choice == 5) world.set_type(one, static_cast<PhysicsType>(random.below(4)));
  if (choice == 6) world.set_shape(one, Circle{20});
  if (choice == 7) world.rollback(start);
}

/// A copy that is new has no trees, so it searches the grid.
TEST(ShortCuts, FarAndRareNeighboursAreTheSameFromATree) {
  World world({.sleep = true});
  Random random(7);
  for (int i = 0; i < 200; ++i) add_anything(world, random);
  const WorldSave start = world.save();
  for (int round = 0; round < 60; ++round) {
    const BodyId one = world.bodies()[random.below(150)];
    change_anything(world, one, start, random);
    World fresh;
    for (int query = 0; query < 16; ++query) {
      const Vec2 point = random.direction() * 300;
      const NearestOptions options{
          query % 4 == 0 ? 300U : 3U, query == 15 ? 290 : kAnyDistance, {{query % 2}, one}};
      if (query % 4 == 0) fresh.restore(world.snapshot());
      const std::vector found = world.nearest(point, options);
      const std::vector expected = fresh.nearest(point, options);
      ASSERT_TRUE(std::ranges::equal(
          found, expected,
          [](const Neighbor& a, const Neighbor& b) { return a.body == b.body && a.distance == b.distance; }))
          << round << ' ' << query;
    }
  }
}

TEST(ShortCuts, TheClosedFormForCapsulesAgreesWithTheGeneralTest) {
  Random random(9);
  int known = 0;
  for (int trial = 0; trial < 3000; ++trial) {
    const auto any_hull = [&](int kind) {
      const Shape shape =
          kind == 0 ? Shape(Circle{0.4}) : Shape(Capsule{{-random.uniform(0.1, 2), 0}, {1, 0}, 0.3});
      return detail::ShapeHull(shape, kind == 1 ? 0 : random.uniform(0, 7));
    };
    const detail::ShapeHull a = any_hull(trial % 3);
    const detail::ShapeHull b = any_hull(trial / 3 % 3);
    const Vec2 offset = random.point_in({{-3, -2}, {3, 2}});
    const std::optional quick = separation_of_capsules(a.view(), b.view(), offset);
    if (!quick) continue;
    const detail::Separation exact = separation(a.view(), b.view(), offset);
    ASSERT_NEAR(quick->gap, exact.gap, 1e-9);
    ASSERT_TRUE(is_near(quick->normal, exact.normal, 1e-6));
    ++known;
  }
  EXPECT_GT(known, 2000);
}

}  // namespace
}  // namespace jostle
