// A navigator and its world go on alike, whatever their threads and their past.

#include "steering/war_game.hpp"
#include "support/machines.hpp"
#include "workloads/siege.hpp"
#include "world/snapshot/envelope.hpp"

namespace jostle {
namespace {

/// With an odd seed there are enough bodies for routes to have tables.
void expect_restored_twins_to_agree(std::uint64_t seed, int frames) {
  const int count = seed % 2 == 0 ? 40 : 400;
  WarGame game(seed, {}, count);
  WarGame twin(seed, {.index = Index::kQuadtree}, count);
  for (int frame = 0; frame < frames; ++frame) {
    if (frame % 47 == 20) {
      // The twin goes astray for a while, so that its maps and searches are not those of the game.
      for (int astray = 0; astray < 10; ++astray) twin.play(1000 + frame + astray);
      if (frame % 2 == 0) {
        twin.world.restore(game.world.snapshot());
        twin.navigator.restore(game.navigator.snapshot());
      } else {
        twin.world.rollback(game.world.save());
        twin.navigator.rollback(game.navigator.save());
      }
    }
    game.play(frame);
    twin.play(frame);
    ASSERT_EQ(game.world.hash(), twin.world.hash()) << "seed " << seed << ", frame " << frame;
  }
  EXPECT_EQ(game.navigator.snapshot(), twin.navigator.snapshot());
}

TEST(NavigatorTwins, AgreeAfterRestoresAndRollbacksInRandomPlay) {
  for (std::uint64_t seed = 0; seed < 6; ++seed) expect_restored_twins_to_agree(seed, 120);
  // In this game, two routes that have one question are restored and then both taken over.
  expect_restored_twins_to_agree(17, 55);
}

TEST(SlowNavigatorTwins, AgreeForManySeeds) {
  for (std::uint64_t seed = 6; seed < 60; ++seed) expect_restored_twins_to_agree(seed, 400);
}

TEST(NavigatorTwins, AgreeInASiegeOnAnyNumberOfThreadsAndAfterARestore) {
  // So many take their turns by stripes.
  const workloads::Recipe recipe{17'000};
  TileGridDef city{.columns = 24, .rows = 24, .cell_size = {10, 10}};
  for (int tile = 0; tile < 24 * 24; ++tile)
    city.solid.push_back(tile % 3 == 1 && tile / 24 % 2 == 1 ? 1 : 0);
  workloads::Siege alone(city, recipe, {.threads = 1});
  workloads::Siege shared(city, recipe, {.executor = std::make_shared<ThreadExecutor>(3)});
  for (int frame = 0; frame < 26; ++frame) {
    if (frame == 20) {
      shared.navigator = Navigator(shared.world);
      shared.navigator.restore(alone.navigator.snapshot());
    }
    for (workloads::Siege* siege : {&alone, &shared}) {
      siege->disturb();
      siege->step();
    }
  }
  EXPECT_GT(alone.pace(), 0.5);
  EXPECT_EQ(alone.world.hash(), shared.world.hash());
}

TEST(NavigatorTwins, HaveTheSameBitsEverywhere) {
  WarGame game(1, {}, 200);
  for (int frame = 0; frame < 100; ++frame) game.play(frame);
  EXPECT_EQ(game.world.hash(), 0xdb94667cfc860d27U);
}

std::vector<std::byte> resealed(std::span<const std::byte> bytes) {
  detail::ByteWriter out(bytes.size());
  for (const std::byte byte : bytes) out.put(byte);
  return seal_envelope(out, {{'J', 'O', 'S', 'T', 'L', 'E', 'N', '\n'}}, 1);
}

TEST(NavigatorSnapshot, DamageUnderAGoodChecksumIsRefusedOrHarmless) {
  WarGame game(1, {}, 150);
  for (int frame = 0; frame < 12; ++frame) game.play(frame);
  const WorldSave world = game.world.save();
  const std::vector<std::byte> sound = game.navigator.snapshot();
  Random random(2);
  int refused = 0;
  constexpr int kTrials = 300;
  for (int trial = 0; trial < kTrials; ++trial) {
    std::vector<std::byte> bytes = sound;
    for (int i = 0; i < 3; ++i)
      bytes[32 + random.below(static_cast<std::uint32_t>(bytes.size() - 32))] =
          static_cast<std::byte>(random.below(256));
    game.world.rollback(world);
    try {
      game.navigator.restore(resealed(bytes));
    } catch (const Error&) {
      ++refused;
      continue;
    }
    for (int frame = 0; frame < 3; ++frame) game.step();
    for (const BodyId id : game.world.bodies()) ASSERT_TRUE(std::isfinite(length(game.world.position(id))));
  }
  EXPECT_GT(refused, kTrials / 10);
  EXPECT_LT(refused, kTrials);
}

}  // namespace
}  // namespace jostle
