#include "world/fixtures.hpp"

#include <set>

// Large crowds take vector loops that a few bodies do not fill, so they are checked against plain geometry.

namespace jostle {
namespace {

/// A lattice of unequal discs that press on each other, on two layers.
World packed_discs(int side, Vec2 up) {
  World world({.up = up, .bounds = Aabb{{}, Vec2{0.95, 0.83} * (side + 1)}});
  Random random(3);
  for (int i = 0; i < side * side; ++i) {
    const int row = i / side;
    world.add({.shape = Circle{random.uniform(0.48, 0.52)},
               .position = {0.95 * (i % side + 0.6 + 0.5 * (row % 2)), 0.83 * (row + 0.8)},
               .mass = random.uniform(1, 2),
               .layer = static_cast<int>(random.below(2)),
               .tag = random.next()});
  }
  return world;
}

/// Whether an event says what `before` shows of its two bodies.
bool describes(const CollisionEvent& event, const World& before) {
  const Distance apart = distance(before.shape(event.src), {before.position(event.src)},
                                  before.shape(event.dst), {before.position(event.dst)});
  const double closing = dot(before.velocity(event.src) - before.velocity(event.dst), apart.normal);
  const bool same_figures = length(event.normal - apart.normal) < 1e-9 &&
                            length(event.point - (apart.point_a + apart.point_b) / 2) < 1e-9 &&
                            std::abs(event.depth + apart.gap) < 1e-9 && event.time == 0 &&
                            std::abs(event.approach_speed - std::max(0.0, closing)) < 1e-9;
  return (apart.gap >= 0 || same_figures) && event.side == side_of(event.normal, before.config().up) &&
         event.src_tag == before.tag(event.src) && event.dst_tag == before.tag(event.dst) &&
         event.src_layer == before.layer(event.src) && event.dst_layer == before.layer(event.dst) &&
         !event.cell;
}

TEST(CrowdEvents, DescribeEveryOverlapOfALargeCrowd) {
  World world = packed_discs(112, {0.6, -0.8});
  run(world, 2);
  World before;
  before.restore(world.snapshot());
  world.step(kDt);
  ASSERT_GT(world.events().size(), 33'000U);  // Enough to be written past the cache.

  std::set<std::pair<std::uint32_t, std::uint32_t>> reported;
  for (const CollisionEvent& event : world.events()) {
    if (event.dst == world.edges() || event.phase == Phase::kEnd) continue;
    ASSERT_TRUE(describes(event, before)) << event.src.index << " and " << event.dst.index;
    ASSERT_TRUE(reported.insert(std::minmax(event.src.index, event.dst.index)).second);
  }
  for (const BodyId id : before.bodies()) {
    for (const BodyId other : before.query_shape(before.shape(id), {before.position(id)}))
      ASSERT_TRUE(other == id || other == world.edges() ||
                  reported.contains(std::minmax(id.index, other.index)));
  }
}

TEST(CrowdEvents, CarryTheLatestTagsAndHideTheStaysOfOneRule) {
  World world = packed_discs(12, {0, -1});
  world.set_rule(0, 1, {.stay = false});
  const std::vector<std::byte> start = world.snapshot();
  Random random(4);
  std::size_t hidden = 0;
  for (int step = 0; step < 24; ++step) {
    const BodyId chosen = world.bodies()[random.below(100)];
    if (step % 4 == 1) world.set_tag(chosen, random.next());
    if (step % 4 == 2) world.remove(chosen);
    if (step % 4 == 2) world.add({.position = {5, 5}, .tag = random.next()});
    if (step == 15) world.restore(start);
    world.step(kDt);
    for (const BodyId id : world.bodies()) {
      for (const CollisionEvent& contact : world.contacts_of(id)) {
        ASSERT_EQ(std::pair(contact.src_tag, contact.dst_tag),
                  std::pair(world.tag(id), world.tag(contact.dst)));
        hidden += contact.phase == Phase::kStay && contact.src_layer + contact.dst_layer == 1 ? 1 : 0;
      }
    }
    for (const CollisionEvent& event : world.events())
      ASSERT_FALSE(event.phase == Phase::kStay && event.src_layer + event.dst_layer == 1);
  }
  EXPECT_GT(hidden, 1000U);
}

/// Elastic discs, some slow and some fast, among posts and under the fire of sensor bullets.
World hot_gas() {
  World world({.bounds = Aabb{{0, 0}, {36, 36}}});
  world.set_rule(0, 1, kSensor);
  world.set_rule(1, 1, kIgnored);
  Random random(5);
  for (int i = 0; i < 400; ++i) {
    const Vec2 place = Vec2{i % 20 + 0.5, std::floor(i / 20.0) + 0.5} * 1.8;
    world.add({.type = i % 41 == 0 ? PhysicsType::kStatic : PhysicsType::kDynamic,
               .position = place,
               .velocity = random.direction() * random.uniform(0, 25),
               .material = {1}});
    if (i % 4 != 1) continue;
    world.add({.shape = Circle{0.05},
               .position = place,
               .velocity = random.direction() * random.uniform(0, 100),
               .material = {1},
               .layer = 1,
               .bullet = true});
  }
  return world;
}

TEST(CrowdEvents, BouncedBodiesAreFoundWhereTheyEndByQueriesAndBullets) {
  World world = hot_gas();
  std::size_t hits = 0;
  for (int step = 0; step < 30; ++step) {
    world.step(kDt);
    for (const BodyId id : world.bodies()) {
      if (world.layer(id) == 1 || world.type(id) == PhysicsType::kStatic) continue;
      for (const Vec2 rim : {Vec2{0.499, 0}, {-0.499, 0}, {0, 0.499}, {0, -0.499}})
        ASSERT_EQ(std::ranges::count(world.query_point(world.position(id) + rim), id), 1);
      for (const BodyId bullet : world.query_shape(Circle{0.5}, {world.position(id)})) {
        if (world.layer(bullet) != 1) continue;
        ASSERT_EQ(std::ranges::count(world.contacts_of(bullet), id, &CollisionEvent::dst), 1);
        ++hits;
      }
    }
  }
  EXPECT_GT(hits, 500U);
}

TEST(CrowdEvents, AFastBodyThatStopsLateInTheStepIsFoundThere) {
  World world;
  world.set_rules(1, LayerMask::all(), Rule::none());
  world.set_rule(1, 0, kSensor);
  world.add({.shape = Circle{100}, .position = {105.5, 0}, .mass = 1e6});
  const BodyId runner = world.add({.velocity = {5.05, 0}, .material = {0.05}});
  const BodyId bullet = world.add(
      {.shape = Circle{0.05}, .position = {4.8, -9.9}, .velocity = {0, 10}, .layer = 1, .bullet = true});
  world.step(1);
  EXPECT_TRUE(is_near(world.position(runner), {5, 0}, 0.01));
  EXPECT_EQ(world.query_point(world.position(runner)), std::vector{runner});
  EXPECT_EQ(std::ranges::count(world.events_of(bullet), runner, &CollisionEvent::dst), 1);
}

std::vector<std::byte> brawl_with_solid_bullets(Index index, std::uint64_t seed) {
  World world({.bounds = Aabb{{0, 0}, {20, 20}}, .index = index});
  world.set_rule(1, 1, kIgnored);
  Random random(seed);
  for (int i = 0; i < 120; ++i) {
    const bool bullet = i >= 100;
    world.add({.shape = Circle{bullet ? 0.05 : 0.5},
               .position = random.point_in({{1, 1}, {19, 19}}),
               .velocity = random.point_in({{-30, -30}, {30, 30}}) * (bullet ? 10 : 1),
               .material = {0.8},
               .layer = bullet ? 1 : 0,
               .bullet = bullet});
  }
  run(world, 12);
  return world.snapshot();
}

TEST(CrowdEvents, SolidBulletsAmongBouncingBodiesDoNotDependOnTheIndex) {
  for (std::uint64_t seed = 0; seed < 20; ++seed)
    EXPECT_TRUE(brawl_with_solid_bullets(Index::kGrid, seed) ==
                brawl_with_solid_bullets(Index::kQuadtree, seed))
        << seed;
}

// A restored world has forgotten how far its bodies are from walls, so other loops move them.
TEST(CrowdEvents, AGasGoesOnAlikeWhenRestoredBeforeEveryStep) {
  World unbroken = hot_gas();
  World restored = hot_gas();
  for (int step = 0; step < 60; ++step) {
    restored.restore(restored.snapshot());
    restored.step(kDt);
    unbroken.step(kDt);
    ASSERT_EQ(restored.hash(), unbroken.hash()) << "in step " << step;
  }
}

}  // namespace
}  // namespace jostle
