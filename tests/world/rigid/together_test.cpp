// Rotation, compounds, joints and sleep at random, together with the older features.

#include "workloads/rigid_quality.hpp"
#include "world/history.hpp"
#include "world/rigid/playground.hpp"

#include <cstdlib>
#include <set>

namespace jostle {
namespace {

/// Checks that each contact begins once, stays in every step, and ends once.
class EventLedger {
 public:
  testing::AssertionResult note(const World& world) {
    std::multiset<std::pair<std::uint64_t, std::uint64_t>> before = std::exchange(open_, {});
    for (const CollisionEvent& event : world.events()) {
      const std::pair<std::uint64_t, std::uint64_t> pair = std::minmax({event.src.bits(), event.dst.bits()});
      if (event.phase != Phase::kEnd) open_.insert(pair);
      if (event.phase == Phase::kBegin) continue;
      if (!before.contains(pair)) return testing::AssertionFailure() << "a contact goes on without a begin";
      before.erase(before.find(pair));
    }
    return before.empty() ? testing::AssertionSuccess()
                          : testing::AssertionFailure() << "a contact has gone without an end";
  }

 private:
  std::multiset<std::pair<std::uint64_t, std::uint64_t>> open_;
};

/// `JOSTLE_PLAYGROUNDS` makes it run longer.
TEST(RigidTogether, TwinsAgreeAcrossIndexesThreadsSnapshotsAndRollbacks) {
  const char* asked = std::getenv("JOSTLE_PLAYGROUNDS");  // NOLINT(concurrency-mt-unsafe): no test sets it
  const std::uint64_t count = asked != nullptr ? std::stoull(asked) : 4;
  std::size_t slept = 0;
  for (std::uint64_t seed = 0; seed < count; ++seed) {
    Playground steady(seed, {.threads = 1});
    Playground twin(seed, {.index = Index::kQuadtree, .threads = 2});
    EventLedger ledger;
    std::array<History, 2> histories;
    for (int frame = 0; frame < 300; ++frame) {
      steady.write(frame);
      twin.write(frame);
      if (frame % 7 == 0) twin.world.restore(twin.world.snapshot());
      if (frame % 11 == 0) {
        const WorldSave save = twin.world.save();
        run(twin.world, 2);
        twin.world.rollback(save);
      }
      histories[0].step(steady.world);
      histories[1].step(twin.world);
      ASSERT_EQ(histories[0].result(steady.world), histories[1].result(twin.world))
          << "seed " << seed << ", frame " << frame;
      ASSERT_TRUE(ledger.note(steady.world)) << "seed " << seed << ", frame " << frame;
      slept += steady.world.stats().asleep;
    }
  }
  EXPECT_GT(slept, 0U);
}

double gap_between(const World& world, BodyId a, BodyId b) {
  return distance(world.shape(a), world.pose(a), world.shape(b), world.pose(b)).gap;
}

TEST(RigidTogether, PolygonsWithShortFacesThatOverlapAreInContact) {
  Random random(3);
  int overlaps = 0;
  for (int trial = 0; trial < 600; ++trial) {
    const int corners = trial % 2 == 0 ? 8 : 48;
    std::vector<Vec2> points;
    for (int i = 0; i < corners; ++i) {
      const Vec2 way = direction(2 * std::numbers::pi * i / corners);
      points.push_back({way.x * 0.7, way.y * 0.35});
    }
    World world({.threads = 1});
    const BodyId a = world.add({.shape = ConvexPolygon(points), .rotates = true});
    const BodyId b = world.add({.shape = ConvexPolygon(points),
                                .position = random.direction() * random.uniform(0.3, 0.9),
                                .angle = random.uniform(0, 3),
                                .rotates = true});
    const double depth = -gap_between(world, a, b);
    if (depth < 0.01) continue;
    world.step(kDt);
    ASSERT_EQ(world.events().size(), 1U) << trial;
    ASSERT_GE(world.events()[0].depth, 0.49 * depth) << trial;
    ++overlaps;
  }
  EXPECT_GT(overlaps, 400);
}

TEST(RigidTogether, ABallThatBouncesMeetsWhatIsOnItsRealPath) {
  World world({.threads = 1});
  world.set_rule(0, 1, kSensor);
  world.add(block(-0.05, -5, 0.05, 5));
  const BodyId shot = world.add(
      {.shape = Circle{0.1}, .position = {-0.35, 0}, .velocity = {20, 0}, .material = {.restitution = 1}});
  const BodyId beyond = world.add({.shape = Box{0.2, 0.2}, .position = {0.2, 0}, .rotates = true});
  const BodyId left = world.add({.shape = Circle{0.1}, .position = {-0.5, 0}, .layer = 1, .rotates = true});
  world.step(kDt);
  EXPECT_LT(world.velocity(shot).x, 0);
  EXPECT_TRUE(world.events_of(beyond).empty());
  EXPECT_EQ(world.events_of(left).size(), 1U);
}

TEST(RigidTogether, ACrateRestsOnALongThinPlatform) {
  World world({.gravity = {0, 10}, .threads = 1});
  const BodyId platform = world.add(block(-50, 0, 50, 0.2, PhysicsType::kKinematic));
  const BodyId box = world.add(turning(crate(0, -2, 1, -1)));
  run(world, 90);
  EXPECT_NEAR(gap_between(world, platform, box), 0, 0.005);
}

TEST(RigidTogether, PilesComeToRest) {
  using namespace workloads;
  for (const RigidScene& scene : {tower({20}), pyramid({55}), gravel({100}), rubble({100})}) {
    RigidWorld played(scene);
    run(played.world, 420);
    const RigidQuality quality = measure_quality(scene, states_of(played));
    EXPECT_LT(quality.rms_speed, 0.01) << scene.bodies.size();
    EXPECT_LT(quality.overlap_p99, 0.01) << scene.bodies.size();
    EXPECT_LT(quality.top_moved, 0.05) << scene.bodies.size();
    EXPECT_EQ(quality.outside, 0U);
  }
}

/// The depths lie on both sides of the load at which the crowd takes more substeps.
TEST(RigidTogether, PilesThatDoNotTurnComeToRestAtAnyDepth) {
  using namespace workloads;
  for (const std::size_t depth : {5U, 9U, 10U, 11U, 12U, 15U, 20U, 40U}) {
    for (RigidScene scene : {tower({depth}), pyramid({depth * (depth + 1) / 2}), gravel({5 * depth})}) {
      for (BodyDef& body : scene.bodies) body.rotates = false;
      RigidWorld played(scene);
      run(played.world, 420);
      const RigidQuality quality = measure_quality(scene, states_of(played));
      EXPECT_LT(quality.rms_speed, 0.01) << depth << " deep, " << scene.bodies.size() << " bodies";
      EXPECT_EQ(quality.outside, 0U);
    }
  }
}

TEST(RigidTogether, ADeepPileReportsItsWeightIsSavedExactlyAndLeavesOtherPathsAlone) {
  constexpr int kBoxes = 30;
  const BodyDef stone{.position = {500, -100}, .velocity = {3, -8}};
  World alone({.gravity = {0, 10}});
  World world({.gravity = {0, 10}});
  const BodyId thrown = world.add(stone);
  ASSERT_EQ(alone.add(stone), thrown);
  world.add(block(-5, 0, 5, 1));
  for (int i = 0; i < kBoxes; ++i) world.add(crate(0, -1 - i, 1, -i));
  for (int step = 0; step < 240; ++step) {
    World copy;
    copy.restore(world.snapshot());
    for (World* one : {&world, &copy, &alone}) one->step(kDt);
    ASSERT_EQ(copy.snapshot(), world.snapshot()) << step;
    ASSERT_EQ(world.position(thrown), alone.position(thrown)) << step;
  }
  ASSERT_EQ(world.events().size(), std::size_t{kBoxes});
  for (const CollisionEvent& event : world.events())
    EXPECT_NEAR(event.impulse, std::round(kBoxes + event.point.y) * 10 * kDt, 1e-3) << event.point.y;
}

TEST(RigidTogether, ASettingThatACompoundHasLostLeavesNothingThatASnapshotLacks) {
  const std::array<void (*)(World&, BodyId), 3> histories{
      [](World& world, BodyId id) { world.remove_joint(world.add_joint(RevoluteJoint{.b = id})); },
      [](World& world, BodyId id) {
        world.apply_force(id, {1, 0});
      },
      [](World& world, BodyId id) {
        world.set_rotates(id, true);
        world.set_rotates(id, false);
      }};
  for (const auto history : histories) {
    World world({.gravity = {0, 10}});
    const BodyId lopsided =
        world.add({.shape = Compound({{Circle{0.7}, {{0.3, 0.1}}}, {Circle{0.4}, {{1.3, 0.2}}}})});
    world.add({.shape = Compound({{Box{3, 1}, {{-1, 0}}}, {Box{3, 1}, {{2, 0}}}, {Circle{0.2}, {}}}),
               .position = {0, 1.1},
               .angle = 0.1});
    history(world, lopsided);
    world.step(kDt);
    World copy;
    copy.restore(world.snapshot());
    for (World* one : {&world, &copy}) one->step(kDt);
    ASSERT_FALSE(world.events().empty());
    EXPECT_EQ(copy.snapshot(), world.snapshot());
  }
}

TEST(DebugDraw, DescribesShapesJointsContactsAndSleep) {
  struct Recorder : DebugDraw {
    void circle(Vec2, double, double, DrawKind kind) override { kinds.insert(kind); }
    void capsule(Vec2, Vec2, double, DrawKind kind) override { kinds.insert(kind); }
    void polygon(std::span<const Vec2>, DrawKind kind) override { kinds.insert(kind); }
    void line(Vec2, Vec2, DrawKind kind) override { kinds.insert(kind); }
    void point(Vec2 at, DrawKind kind) override {
      if (kind == DrawKind::kContact) contacts.push_back(at);
    }

    std::multiset<DrawKind> kinds;
    std::vector<Vec2> contacts;
  };
  World world({.gravity = {0, 10}, .sleep = true});
  world.add_tiles(tiles({"###.#"}));
  world.add(ball({1, -0.5}, 0.5));
  const BodyId rotor = world.add(
      {.shape = Compound({{Box{2, 0.2}, {}}, {Circle{0.3}, {}}}), .position = {20, 0}, .rotates = true});
  world.add_joint(RevoluteJoint{.b = rotor, .anchor = {20, 0}, .motor = Motor{1, 9}});
  run(world, 60);
  Recorder all;
  world.debug_draw(all, {.contacts = true});
  using enum DrawKind;
  EXPECT_EQ(all.kinds, (std::multiset{kTerrain, kTerrain, kAsleep, kDynamic, kDynamic, kJoint, kContact}));
  ASSERT_EQ(all.contacts.size(), 1U);
  EXPECT_TRUE(is_near(all.contacts[0], {1, 0}, 1e-3));
  Recorder some;
  world.debug_draw(some, {.view = Aabb{{-1, -1}, {2, 2}}});
  EXPECT_EQ(some.kinds, (std::multiset{kTerrain, kAsleep}));
}

}  // namespace
}  // namespace jostle
