#include "world/fixtures.hpp"

#include <map>
#include <set>
#include <tuple>

namespace jostle {
namespace {

TEST(Events, BodiesMovingTogetherDoNotMeetInEitherOrder) {
  for (const double first : {10.0, 13.0}) {
    World world;
    world.add(ball({first, 0}, 1, {3, 0}));
    world.add(ball({23 - first, 0}, 1, {3, 0}));
    EXPECT_EQ(Tally().step(world, 1, 1).begins, 0);
  }
}

TEST(Events, DescribeAnOverlapFromBothSides) {
  World world({.up = {0, 1}});
  const BodyId a = world.add({.shape = Circle{1}, .velocity = {0, 2}, .layer = 3, .tag = 10});
  const BodyId b = world.add({.shape = Circle{1}, .position = {0, 1.5}, .layer = 5, .tag = 20});
  world.step(kDt);
  ASSERT_EQ(world.events_of(a).size(), 1U);
  const CollisionEvent event = world.events_of(a)[0];
  EXPECT_EQ(std::tuple(event.dst, event.src_tag, event.dst_tag, event.side, event.phase),
            std::tuple(b, 10U, 20U, Side::kTop, Phase::kBegin));
  EXPECT_EQ(std::tuple(event.normal, event.point, event.depth, event.approach_speed),
            std::tuple(Vec2{0, 1}, Vec2{0, 0.75}, 0.5, 2.0));
  EXPECT_NEAR(event.impulse, world.velocity(b).y, 1e-6);
  ASSERT_EQ(world.events_between(5, 3).size(), 1U);
  const CollisionEvent other = world.events_between(5, 3)[0];
  EXPECT_EQ(std::tuple(other.src, other.src_tag, other.normal, other.side),
            std::tuple(b, 20U, Vec2{0, -1}, Side::kBottom));
  EXPECT_TRUE(world.events_between(3, 3).empty());
}

TEST(Events, FollowTheTableOfTypes) {
  const std::array types{PhysicsType::kNone, PhysicsType::kStatic, PhysicsType::kKinematic,
                         PhysicsType::kDynamic};
  for (const PhysicsType a : types) {
    for (const PhysicsType b : types) {
      World world;
      world.add({.type = a});
      world.add({.type = b, .position = {0.75, 0}});
      const bool meet = a != PhysicsType::kNone && b != PhysicsType::kNone &&
                        (a != PhysicsType::kStatic || b != PhysicsType::kStatic);
      ASSERT_EQ(Tally().step(world).begins, meet ? 1 : 0);
      if (meet) {
        EXPECT_NEAR(world.events()[0].depth, 0.25, 1e-9);
      }
    }
  }
}

TEST(Events, FollowTheRules) {
  for (int bits = 0; bits < 8; ++bits) {
    const Rule rule{(bits & 1) != 0, (bits & 2) != 0, (bits & 4) != 0};
    World world;
    world.set_rule(2, 1, rule);
    world.add({.type = PhysicsType::kKinematic, .layer = 1});
    const BodyId id = world.add({.position = {0.5, 0}, .layer = 2});
    Tally tally;
    tally.step(world, 3);
    EXPECT_EQ(world.position(id).x > 0.5, rule.solid);
    EXPECT_EQ(world.contacts_of(id).size(), rule.report ? 1U : 0U);
    world.set_position(id, {9, 9});
    tally.step(world, 2);
    EXPECT_EQ(std::tuple(tally.begins, tally.stays, tally.ends),
              std::tuple(rule.report ? 1 : 0, rule.report && rule.stay ? 2 : 0, rule.report ? 1 : 0));
  }
}

TEST(Events, ABounceShorterThanAStepBeginsNowAndEndsNext) {
  for (const PhysicsType type : {PhysicsType::kStatic, PhysicsType::kDynamic}) {
    World world;
    world.add({.velocity = {12, 0}, .material = {1}});
    world.add({.type = type, .position = {1.15, 0}});
    EXPECT_EQ(Tally().step(world).begins, 1);
    EXPECT_NEAR(world.events()[0].time, 0.75, 1e-9);
    EXPECT_NEAR(world.events()[0].impulse, type == PhysicsType::kStatic ? 24 : 12, 1e-6);
    EXPECT_EQ(Tally().step(world).ends, 1);
    EXPECT_EQ(world.events().size(), 1U);
  }
}

TEST(Events, ACircleRestingInASensorBeginsOnceAndEndsOnce) {
  for (int kind = 0; kind < 4; ++kind) {
    World world;
    world.set_rule(0, kTerrainLayer, kSensor);
    if (kind < 2)
      world.add(on_layer(kTerrainLayer,
                         block(-5, -5, 5, 5, kind == 0 ? PhysicsType::kStatic : PhysicsType::kKinematic)));
    if (kind == 2) world.add_tiles(tiles({"###", "###", "###"}, 3, {-4, -4}));
    if (kind == 3) world.add_outline({.points = {{-5, -5}, {5, -5}, {0, 9}}});
    const BodyId id = world.add({.position = {-7, 0}, .velocity = {7, 0}});
    Tally tally;
    tally.step(world, 60);
    world.set_velocity(id, {});
    tally.step(world, 1000);
    EXPECT_EQ(tally.ends, 0);
    world.remove(id);
    tally.step(world, 3);
    EXPECT_EQ(std::tuple(tally.begins, tally.ends), std::tuple(1, 1)) << kind;
  }
}

TEST(Events, AnEndKeepsTheIdsAndTagsOfARemovedBody) {
  World world;
  const BodyId gone = world.add({.tag = 1});
  const BodyId left = world.add({.position = {0.5, 0}, .tag = 2});
  world.step(kDt);
  EXPECT_TRUE(world.remove(gone));
  EXPECT_FALSE(world.remove(gone));
  const BodyId added = world.add({.position = {50, 0}, .tag = 3});
  EXPECT_EQ(world.events()[0].phase, Phase::kBegin);
  world.step(kDt);
  ASSERT_EQ(world.events_of(gone).size(), 1U);
  const CollisionEvent end = world.events_of(gone)[0];
  EXPECT_EQ(std::tuple(end.phase, end.dst, end.src_tag, end.dst_tag), std::tuple(Phase::kEnd, left, 1U, 2U));
  EXPECT_NE(added, gone);
  EXPECT_FALSE(world.contains(gone));
  EXPECT_TRUE(world.events_of(added).empty());
}

TEST(Events, AContactSurvivesChangesInPlace) {
  World world;
  for (const int layer : {0, 1}) world.set_rule(0, layer, kSensor);
  const BodyId id = world.add({});
  world.add({.position = {0.3, 0}});
  Tally tally;
  tally.step(world);
  world.set_shape(id, Box{2, 1});
  world.set_angle(id, 1);
  tally.step(world);
  world.set_type(id, PhysicsType::kStatic);
  tally.step(world);
  world.set_layer(id, 1);
  world.set_type(id, PhysicsType::kKinematic);
  tally.step(world);
  world.set_bullet(id, true);
  world.set_mass(id, 3);
  tally.step(world);
  EXPECT_EQ(std::tuple(tally.begins, tally.stays, tally.ends), std::tuple(1, 4, 0));
  world.set_type(id, PhysicsType::kNone);
  EXPECT_EQ(tally.step(world).ends, 1);
}

TEST(Events, EveryFastSensorBulletHitsItsMovingTarget) {
  World world;
  world.set_rule(0, 1, kSensor);
  Random random(1);
  for (int i = 0; i < 100; ++i) {
    const Vec2 meeting{0, 500.0 * i};
    const double time = random.uniform(0.2, 0.9);
    const Vec2 target_velocity = random.direction() * random.uniform(0, 200);
    const Vec2 velocity = random.direction() * 119;
    world.add({.position = meeting - target_velocity * time + random.direction() * 0.5,
               .velocity = target_velocity});
    world.add({.shape = Circle{0.05},
               .position = meeting - velocity * time,
               .velocity = velocity,
               .layer = 1,
               .bullet = true});
  }
  const Tally tally = Tally().step(world, 70);
  EXPECT_EQ(std::tuple(tally.begins, tally.ends), std::tuple(100, 100));
}

TEST(Events, ABulletsHitsComeInTimeOrderAcrossABounceAndSkipItsShooter) {
  World world({.bounds = Aabb{{-20, -20}, {10.1, 20}}});
  world.set_rule(0, 1, kSensor);
  const BodyId shooter = world.add({});
  for (const double x : {7.0, -8.0, 3.0})
    world.add({.position = {x, 0}, .tag = static_cast<std::uint64_t>(x + 10)});
  world.add({.shape = Circle{0.1},
             .velocity = {30, 0},
             .material = {1},
             .layer = 1,
             .bullet = true,
             .ignore = shooter});
  world.step(1);
  std::vector<std::pair<std::uint64_t, long>> hits;
  for (const CollisionEvent& event : world.events())
    hits.emplace_back(event.dst_tag, std::lround(event.time * 300));
  EXPECT_EQ(hits, (decltype(hits){{13, 24}, {17, 64}, {0, 100}, {2, 274}}));
}

TEST(Events, ABulletHitsFromMoreThanHalfAWrappingWorldAway) {
  for (const bool solid : {false, true}) {
    World world({.bounds = Aabb{{0, 0}, {100, 100}}, .edges_x = EdgeMode::kWrap, .edges_y = EdgeMode::kWrap});
    world.set_rule(0, 0, {.solid = solid});
    world.add({.position = {35, 50}});
    const BodyId bullet = world.add({.position = {80, 50}, .velocity = {90, 0}, .bullet = true});
    EXPECT_EQ(Tally().step(world, 1, 1).begins, 1);
    EXPECT_NEAR(world.events()[0].time, 0.6, 1e-9);
    EXPECT_NEAR(world.velocity(bullet).x, solid ? 45 : 90, 1e-9);
  }
}

TEST(Events, AFollowerSensesAlongItsLeadersBounce) {
  World world({.bounds = Aabb{{0, 0}, {10, 10}}});
  const BodyId leader = world.add({.position = {5, 5}, .velocity = {9, 0}, .material = {1}});
  world.follow(world.add({}), leader, {0, 2});
  const BodyId coin = world.add({.type = PhysicsType::kStatic, .position = {8, 7}});
  world.step(1);
  ASSERT_EQ(world.events_of(coin).size(), 1U);
  EXPECT_NEAR(world.events_of(coin)[0].time, 2.0 / 9, 1e-9);
}

TEST(Events, BulletsThatIgnoreEachOtherCostNothingAmongThemselves) {
  for (const bool swept : {false, true}) {
    World world;
    world.set_rule(1, 1, kIgnored);
    world.set_rule(0, 1, kSensor);
    world.add(ball({}, 5));
    world.add_many(std::vector<Vec2>(20'000), {.shape = Circle{0.05}, .layer = 1, .bullet = swept});
    world.step(kDt);
    EXPECT_EQ(world.events().size(), 20'000U);
    EXPECT_EQ(world.stats().candidates, 20'000U);
  }
}

/// The loop is that of docs/crowds.md.
TEST(Events, AShotIsSpentOnTheWallOrEnemyThatItMeetsFirst) {
  constexpr int kHorde = 1;
  constexpr int kShots = 2;
  for (const bool wall_is_solid : {true, false}) {
    for (const double enemy_x : {0.6, 1.3}) {
      World world;
      world.set_rule(kShots, kHorde, Rule::sensor());
      if (!wall_is_solid) world.set_rule(kShots, 0, Rule::sensor());
      const BodyId enemy = world.add(on_layer(kHorde, ball({enemy_x, 0}, 0.15)));
      world.add(block(1, -5, 1.05, 5));
      const BodyId shot =
          world.add({.shape = Circle{0.05}, .velocity = {120, 0}, .layer = kShots, .bullet = true});
      world.step(kDt);
      for (const CollisionEvent& event : world.events()) {
        const CollisionEvent hit = event.src_layer == kShots ? event : swapped(event);
        if (hit.phase != Phase::kBegin || hit.src_layer != kShots || !world.contains(hit.src)) continue;
        if (hit.dst_layer == kHorde && !world.remove(hit.dst)) continue;
        world.remove(hit.src);
      }
      EXPECT_FALSE(world.contains(shot));
      EXPECT_EQ(world.contains(enemy), enemy_x > 1);
    }
  }
}

TEST(Events, ASensorFollowsItsLeader) {
  World world({.gravity = {0, 10}, .bounds = Aabb{{-50, -50}, {50, 0.5}}});
  const BodyId leader = world.add({.velocity = {6, 0}});
  const BodyId aura = world.add({.shape = Circle{2}, .layer = 1});
  const BodyId coin = world.add({.type = PhysicsType::kKinematic, .position = {5, -2}});
  world.set_rule(1, kTerrainLayer, kIgnored);
  world.follow(aura, leader, {0, -1});
  std::vector<Phase> phases;
  for (int step = 0; step < 120; ++step) {
    world.step(kDt);
    ASSERT_EQ(world.position(aura), (world.position(leader) + Vec2{0, -1}));
    for (const CollisionEvent& event : world.events_of(aura)) {
      EXPECT_EQ(event.dst, coin);
      if (event.phase != Phase::kStay) phases.push_back(event.phase);
    }
  }
  EXPECT_EQ(phases, (std::vector{Phase::kBegin, Phase::kEnd}));
  world.set_position(leader, {-20, -20});
  EXPECT_EQ(world.query_point({-20, -22.5}), std::vector{aura});
  world.remove(leader);
  run(world, 30);
  EXPECT_GT(world.position(aura).y, -20.5);
}

/// Checks each step's events against the contacts that are open, and against all overlaps by brute force.
class Auditor {
 public:
  void step(World& world) {
    const std::map<std::pair<BodyId, BodyId>, double> overlaps = overlaps_in(world);
    world.step(kDt);
    std::set<Key> seen;
    std::map<std::pair<BodyId, BodyId>, double> depths;
    for (const CollisionEvent& event : world.events()) {
      const Key key = key_of(event);
      ASSERT_TRUE(seen.insert(key).second);
      ASSERT_EQ(open_.contains(key), event.phase != Phase::kBegin);
      ASSERT_NEAR(length(event.normal), 1, 1e-9);
      if (event.phase == Phase::kEnd) open_.erase(key);
      if (event.phase == Phase::kBegin) open_.insert(key);
      if (event.phase != Phase::kEnd) depths[std::minmax(event.src, event.dst)] = event.depth;
    }
    for (const Key& key : open_) ASSERT_TRUE(seen.contains(key));
    for (const auto& [pair, depth] : overlaps) {
      ASSERT_TRUE(depths.contains(pair));
      ASSERT_NEAR(depths[pair], depth, 1e-9);
    }
    events += seen.size();
  }

  [[nodiscard]] std::size_t open_count() const { return open_.size(); }
  std::size_t events = 0;

 private:
  using Key = std::tuple<BodyId, BodyId, int>;

  static Key key_of(const CollisionEvent& event) {
    return {std::min(event.src, event.dst), std::max(event.src, event.dst),
            event.cell ? static_cast<int>(event.side) : -1};
  }

  /// Among moving bodies that no wall is about to lift.
  static std::map<std::pair<BodyId, BodyId>, double> overlaps_in(const World& world) {
    std::vector<std::pair<BodyId, BodyDef>> bodies;
    for (const BodyId id : world.bodies()) {
      const BodyDef def = world.definition(id);
      const std::vector<BodyId> under = world.query_shape(def.shape, {def.position, def.angle});
      const bool buried = std::any_of(under.begin(), under.end(), [&](BodyId other) {
        return world.type(other) == PhysicsType::kStatic;
      });
      if (!buried && def.type != PhysicsType::kNone) bodies.emplace_back(id, def);
    }
    std::map<std::pair<BodyId, BodyId>, double> depths;
    for (const auto& [i, a] : bodies) {
      for (const auto& [j, b] : bodies) {
        if (i >= j || length(a.position - b.position) > 6 || !world.rule(a.layer, b.layer).report) continue;
        if (const auto contact = collide(a.shape, {a.position, a.angle}, b.shape, {b.position, b.angle}))
          depths[{i, j}] = contact->depth;
      }
    }
    return depths;
  }

  std::set<Key> open_;
};

void write_at_random(World& world, Random& random) {
  const auto type = static_cast<PhysicsType>(std::min(3U, random.below(9)));
  const Vec2 place = random.point_in({{0, 0}, {24, 24}});
  const int layer = static_cast<int>(random.below(3));
  const std::vector<BodyId> ids = world.bodies();
  const BodyId id = ids.empty() ? BodyId{} : ids[random.below(static_cast<std::uint32_t>(ids.size()))];
  switch (ids.size() < 60 ? 0 : random.below(8)) {
    case 0:
      world.add({.type = type,
                 .shape = random_shape(random, random.below(20) == 0 ? 3 : 0.8),
                 .position = place,
                 .material = {random.below(3) * 0.5},
                 .layer = layer,
                 .bullet = random.below(6) == 0});
      break;
    case 1:
      world.remove(id);
      break;
    case 2:
      world.set_type(id, type);
      break;
    case 3:
      world.set_position(id, place);
      break;
    case 4:
      world.set_layer(id, layer);
      break;
    case 5:
      world.set_rule(layer, static_cast<int>(random.below(3)), {random.below(3) > 0, random.below(5) > 0});
      break;
    default:
      world.set_velocity(id, random.direction() * std::ldexp(1, static_cast<int>(random.below(9))));
  }
}

TEST(Events, BeginsAndEndsBalanceUnderRandomWrites) {
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    World world({.gravity = {0, 5}, .index = seed % 2 == 0 ? Index::kGrid : Index::kQuadtree});
    world.add_tiles(tiles({"#....#", "#....#", "#..#.#", "#....#", "######"}, 5, {-3, 0}));
    Auditor auditor;
    for (int step = 0; step < 150; ++step) {
      for (int write = 0; write < 6; ++write) write_at_random(world, random);
      ASSERT_NO_FATAL_FAILURE(auditor.step(world)) << step;
    }
    world.remove_many(world.bodies());
    auditor.step(world);
    EXPECT_EQ(auditor.open_count(), 0U);
    EXPECT_GT(auditor.events, 1000U);
  }
}

}  // namespace
}  // namespace jostle
