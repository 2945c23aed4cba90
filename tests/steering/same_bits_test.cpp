// A navigator and its world go on alike, whatever their threads and their past.

#include "steering/war_game.hpp"
#include "support/machines.hpp"

namespace jostle {
namespace {

void expect_restored_twins_to_agree(std::uint64_t seed) {
  WarGame game(seed, {});
  WarGame twin(seed, {.index = Index::kQuadtree});
  for (int frame = 0; frame < 400; ++frame) {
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
  for (std::uint64_t seed = 0; seed < 6; ++seed) expect_restored_twins_to_agree(seed);
}

TEST(SlowNavigatorTwins, AgreeForManySeeds) {
  for (std::uint64_t seed = 6; seed < 200; ++seed) expect_restored_twins_to_agree(seed);
}

TEST(NavigatorTwins, AgreeOnAnyNumberOfThreads) {
  const auto hash_on = [](const WorldConfig& config) {
    workloads::Journey journey({}, config);
    workloads::gather(journey, 80, 1.05);
    for (int step = 0; step < 30; ++step) journey.step();
    return journey.world.hash();
  };
  EXPECT_EQ(hash_on({}), hash_on({.executor = std::make_shared<ThreadExecutor>(3)}));
}

}  // namespace
}  // namespace jostle
