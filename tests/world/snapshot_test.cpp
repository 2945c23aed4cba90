#include "workloads/crowd_world.hpp"
#include "world/fixtures.hpp"
#include "world/history.hpp"

#include <cstring>
#include <filesystem>
#include <fstream>
#include <iterator>

namespace jostle {
namespace {

/// A little of everything that a snapshot holds, with writes that no step has seen yet.
World small_world() {
  World world(
      {.gravity = {0, 10}, .up = {0, 1}, .bounds = Aabb{{0, 0}, {20, 10}}, .edges_x = EdgeMode::kWrap});
  world.set_rule(0, 2, {.solid = false, .stay = false});
  world.set_tag(world.edges(), 99);
  const BodyId grid = world.add_tiles(tiles({"#..", "###"}, 2, {2, 6}));
  world.add_outline({.points = {{12, 10}, {15, 7}, {16, 9}, {18, 10}}, .material = {0.25, 0.5}, .tag = 5});
  Random random(4);
  std::vector<BodyId> ids;
  for (std::uint64_t i = 0; i < 24; ++i) {
    ids.push_back(world.add({.type = static_cast<PhysicsType>(std::min<std::uint64_t>(3, i % 8)),
                             .shape = random_shape(random, 1),
                             .position = random.point_in({{0, 2}, {20, 9}}),
                             .angle = random.uniform(0, 6),
                             .mass = 2,
                             .material = {0, 0.5},
                             .layer = i % 5 == 0 ? 2 : 0,
                             .tag = 100 + i,
                             .damping = 0.1}));
  }
  world.follow(ids[5], ids[4], {0, -1});
  world.set_ignore(ids[6], ids[7]);
  world.add(
      {.type = PhysicsType::kKinematic, .shape = Box{3, 0.2}, .position = {9, 1}, .one_way = Side::kBottom});
  const BodyId hero = world.add({.type = PhysicsType::kKinematic, .position = {3, 1}, .tag = 8});
  run(world, 90);
  const auto pass_bodies = [&](const MoveHit& hit) {
    return world.is_terrain(hit.body) ? MoveResponse::kSlide : MoveResponse::kPass;
  };
  world.move_and_slide(hero, {0, 8}, {.step_height = 0.25, .filter = pass_bodies});
  world.remove(ids[11]);
  world.remove(ids[12]);
  world.add({.position = {3, 9}, .tag = 7, .gravity_scale = 2, .push_priority = 3, .bullet = true});
  world.set_tile(grid, {1, 0}, true);
  return world;
}

void expect_same_future(World& original, World& copy, int steps) {
  ASSERT_EQ(copy.hash(), original.hash());
  ASSERT_EQ(copy.snapshot(), original.snapshot());
  EXPECT_EQ(copy.query_box({{1, 1}, {15, 9}}), original.query_box({{1, 1}, {15, 9}}));
  std::array<History, 2> histories;
  for (int step = 0; step < steps; ++step) {
    histories[0].step(original);
    histories[1].step(copy);
    ASSERT_EQ(histories[1].result(copy), histories[0].result(original)) << step;
    ASSERT_EQ(copy.add({.position = {9, 1}}), original.add({.position = {9, 1}}));
  }
}

TEST(Snapshot, ContinuesBitForBitInAnotherWorld) {
  World original = small_world();
  World copy({.index = Index::kQuadtree, .threads = 1});
  copy.add({});
  copy.step(kDt);
  const BodyId damped = original.add({.damping = 1});
  original.set_damping(damped, 0);
  copy.restore(original.snapshot());
  EXPECT_EQ(copy.events().size(), original.events().size());
  EXPECT_EQ(copy.config().index, Index::kQuadtree);
  expect_same_future(original, copy, 60);
}

TEST(Snapshot, RollsBackEveryFeatureAgainAndAgain) {
  World original({.gravity = {0, 10}, .bounds = Aabb{{0, 0}, {80, 80}}, .edges_x = EdgeMode::kWrap});
  World copy;
  copy.restore(original.snapshot());
  add_carnival(original);
  for (std::uint32_t round = 0; round < 3; ++round) {
    copy.restore(original.snapshot());
    expect_same_future(original, copy, 3);
    original.remove(BodyId{50 + round, 1});
  }
}

TEST(Snapshot, OfAHordeTakesUnder200BytesABody) {
  const workloads::Crowd crowd = workloads::horde({.bodies = 2000});
  workloads::CrowdWorld scene(crowd);
  scene.run(crowd, crowd.warm_up_steps);
  EXPECT_LT(scene.world.snapshot().size(), 200U * 2000);
}

TEST(Snapshot, ThatIsCutAlteredOrNewerIsRefusedAndChangesNothing) {
  const std::vector<std::byte> good = small_world().snapshot();
  World world;
  world.add({});
  const std::vector<std::byte> before = world.snapshot();
  for (std::size_t at = 0; at < good.size(); at += at < 64 ? 1 : 7) {
    ASSERT_TRUE(fails_with("cut off", [&] { world.restore(std::span(good).first(at)); })) << at;
    std::vector<std::byte> bad = good;
    bad[at] ^= std::byte{0x10};
    const char* words =
        at < 8 ? "not a snapshot" : (at < 12 ? "newer" : (at >= 16 && at < 24 ? "should have" : "altered"));
    ASSERT_TRUE(fails_with(words, [&] { world.restore(bad); })) << at;
  }
  EXPECT_EQ(world.snapshot(), before);
}

/// Gives altered bytes the checksum that the manual describes.
void reseal(std::vector<std::byte>& bytes) {
  std::vector<std::uint64_t> words((bytes.size() - 1) / 32 * 4);
  std::memcpy(words.data(), &bytes[32], bytes.size() - 32);
  std::array<std::uint64_t, 4> digests{1, 2, 3, 4};
  for (std::size_t i = 0; i < words.size(); ++i)
    digests[i % 4] = jostle::detail::mix_bits(digests[i % 4] ^ words[i]);
  std::uint64_t checksum = bytes.size() - 32;
  for (const std::uint64_t digest : digests) checksum = jostle::detail::mix_bits(checksum ^ digest);
  std::memcpy(&bytes[24], &checksum, 8);
}

TEST(Snapshot, WithFalseContentIsRefusedOrRuns) {
  const std::vector<std::byte> good = small_world().snapshot();
  Random random(9);
  std::array<int, 2> outcomes{};
  for (int round = 0; round < 3000; ++round) {
    std::vector<std::byte> bytes = good;
    bytes[32 + random.below(static_cast<std::uint32_t>(good.size()) - 32)] =
        static_cast<std::byte>(random.next());
    reseal(bytes);
    World world({.threads = 1});
    const bool refused = fails_with("impossible world", [&] { world.restore(bytes); });
    ++outcomes[refused ? 1 : 0];
    run(world, 2);
    for (const BodyId id : world.bodies()) ASSERT_TRUE(std::isfinite(length(world.position(id)))) << round;
  }
  EXPECT_GT(outcomes[0], 1000);
  EXPECT_GT(outcomes[1], 200);
}

TEST(Snapshot, WithASectionOfALaterReleaseIsRefusedAsNewer) {
  World world;
  world.move_and_slide(world.add({.type = PhysicsType::kKinematic}), {}, {.bears_weight = true});
  std::vector<std::byte> bytes = world.snapshot();
  EXPECT_EQ(bytes[8], std::byte{2});
  bytes.push_back(std::byte{200});
  const std::uint64_t content_size = bytes.size() - 32;
  std::memcpy(&bytes[16], &content_size, 8);
  reseal(bytes);
  EXPECT_TRUE(fails_with("section from a newer Jostle", [&] { world.restore(bytes); }));
}

/// The file is `small_world()` in format 1, and is never to be written again.
TEST(Snapshot, OfFormat1OpensWholeAndRunsOn) {
  std::ifstream file(std::filesystem::path(JOSTLE_TEST_DIRECTORY) / "releases/0.1/stored/format-1.snapshot",
                     std::ios::binary);
  const std::vector<char> bytes(std::istreambuf_iterator<char>(file), {});
  World world;
  world.restore(std::as_bytes(std::span(bytes)));
  EXPECT_EQ(world.hash(), 2346424479531143989U);
  EXPECT_EQ(world.size(), 25U);
  EXPECT_EQ(world.tag(world.edges()), 99U);
  EXPECT_EQ(world.rule(2, 0), (Rule{false, true, false}));
  EXPECT_TRUE(world.tile(BodyId{1, 1}, {1, 0}));
  EXPECT_EQ(world.definition(world.nearest({3, 9}, {.filter = {.layers = {0}}})[0].body).push_priority, 3);
  EXPECT_EQ(world.events().size(), 22U);
  EXPECT_GT(Tally().step(world).stays, 10);
}

}  // namespace
}  // namespace jostle
