#include "world/broad_phase/refit.hpp"
#include "world/stages/rig.hpp"

#include <set>

namespace jostle::detail {
namespace {

/// Two chunks of bodies of mixed sizes on three layers, of which 1 ignores itself and 2.
std::vector<BodyDef> add_mixed_crowd(Rig& rig) {
  Random random(4);
  rig.rules.set(1, 1, kIgnored);
  rig.rules.set(1, 2, kIgnored);
  std::vector<BodyDef> defs;
  for (int i = 0; i < 2300; ++i) {
    defs.push_back(
        on_layer(i % 3, ball(random.point_in({{0, 0}, {70, 70}}), i % 200 == 0 ? 4 : random.uniform(0.2, 0.5),
                             random.direction() * 9)));
    rig.add(defs.back());
  }
  return defs;
}

TEST(BroadPhase, ListsThePairsWhoseSweptBoundsMeet) {
  for (const Index index : {Index::kGrid, Index::kQuadtree}) {
    Rig rig({.index = index});
    const std::vector<BodyDef> defs = add_mixed_crowd(rig);
    std::vector<std::pair<Vec2, double>> discs;
    discs.reserve(defs.size());
    for (const BodyDef& def : defs) {
      discs.emplace_back(def.position + def.velocity * (kDt / 2),
                         1.03 * def.shape.as<Circle>()->radius + length(def.velocity) * kDt / 2);
    }
    std::set<std::pair<std::uint32_t, std::uint32_t>> expected;
    for (std::uint32_t a = 0; a < defs.size(); ++a) {
      for (std::uint32_t b = a + 1; b < defs.size(); ++b) {
        const bool meet = length(discs[a].first - discs[b].first) <= discs[a].second + discs[b].second;
        if (meet && rig.rules.get(defs[a].layer, defs[b].layer).solid) expected.emplace(a, b);
      }
    }
    const std::vector<Pair> pairs = all_pairs(rig.find_pairs());
    std::set<std::pair<std::uint32_t, std::uint32_t>> found;
    for (const auto [a, b] : pairs) found.insert(std::minmax(rig.bodies()[a].handle, rig.bodies()[b].handle));
    EXPECT_GT(expected.size(), 1000U);
    EXPECT_EQ(found, expected);
    EXPECT_EQ(pairs.size(), expected.size());
  }
}

TEST(BroadPhase, KeepsEachBodyWholeAsItSortsAndDropsTheRemoved) {
  Rig rig({.gravity = {0, 12}});
  const std::vector<BodyDef> defs = add_mixed_crowd(rig);
  rig.find_pairs();
  for (std::uint32_t handle = 0; handle < defs.size(); ++handle) {
    rig.store.motion(handle) = {defs[handle].position * -1, defs[handle].velocity};  // Reverses the order.
    rig.store.moving.clearances[rig.store.slot(handle)] = static_cast<float>(handle);
  }
  std::vector<std::uint32_t> old_slots;
  for (std::uint32_t handle = 0; handle < defs.size(); ++handle) old_slots.push_back(rig.store.slot(handle));
  for (std::uint32_t handle = 0; handle < defs.size(); handle += 23) rig.store.remove(handle);

  rig.find_pairs();
  const SweptBodies bodies = rig.bodies();
  ASSERT_EQ(bodies.size(), 2200U);
  for (std::uint32_t slot = 0; slot < bodies.size(); ++slot) {
    const std::uint32_t handle = bodies[slot].handle;
    ASSERT_EQ(rig.store.slot(handle), slot);
    ASSERT_EQ(bodies.old_slot(slot), old_slots[handle]);
    ASSERT_EQ(bodies[slot].radius, defs[handle].shape.as<Circle>()->radius);
    ASSERT_EQ(rig.store.moving.clearances[slot], static_cast<float>(handle));
    ASSERT_EQ(bodies.start(slot).position, defs[handle].position * -1);
    // Two substeps give the mean velocity three quarters of the step's gravity.
    ASSERT_TRUE(is_near(bodies.start(slot).velocity, defs[handle].velocity + Vec2{0, 0.75 * 12 * kDt}));
  }
}

TEST(BroadPhase, TakesACensusOfTheFeaturesInUse) {
  Rig rig;
  for (int i = 0; i < 20; ++i) rig.add(ball({2.0 * i, 0}, 0.5));
  rig.add({.material = {.restitution = 0.5}, .layer = 31});
  rig.add({.velocity = {100, 0}, .layer = 3, .bullet = true});
  rig.find_pairs();
  const Census& census = rig.sweeps.census;
  EXPECT_EQ(census.groups, group_bit(0) | group_bit(31) | group_bit(kLayerCount + 3));
  EXPECT_EQ(census.bouncing_groups, group_bit(31));
  EXPECT_EQ(census.fast_groups, group_bit(kLayerCount + 3));
  EXPECT_EQ(census.flags & ~flag::kOfOneStep, flag::kBullet);
  EXPECT_FALSE(census.has_friction);
}

TEST(Refit, LetsTheIndexFindABodyThatHasLeftItsBounds) {
  Rig rig;
  for (int i = 0; i < 100; ++i) rig.add(ball({2.0 * i, 0}, 0.5));
  rig.find_pairs();
  SweptBodies bodies = rig.bodies();
  std::copy_n(rig.sweeps.starts.data(), bodies.size(), bodies.writable_ends());
  const auto finds_first = [&](Vec2 point) {
    bool found = false;
    rig.index.for_each_near({point}, [&](const BodyTraits& body, Vec2, const Region&) {
      found |= body.handle == bodies[0].handle;
    });
    return found;
  };
  bodies.writable_ends()[0].position = {150, 40};
  EXPECT_FALSE(finds_first({150, 40}));
  PerChunk<ChunkDrift> drift;
  drift.resize(1);
  drift[0].irregular_slots.push_back(0);
  Refit().refit(drift, bodies, rig.index);
  EXPECT_TRUE(finds_first({150, 40}));
  EXPECT_EQ(rig.index.partitions()[0].margin, 0);
}

}  // namespace
}  // namespace jostle::detail
