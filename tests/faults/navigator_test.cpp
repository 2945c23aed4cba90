#include "faults/allocator.hpp"
#include "steering/war_game.hpp"

namespace jostle::faults {
namespace {

TEST(Navigator, IsAsItWasIfMemoryRunsOut) {
  WarGame game(1, {}, 12);
  WarGame twin(1, {}, 12);
  const std::vector<BodyId> ids{game.world.bodies().back()};
  const Goal goal = Goal::point({5, 30});
  std::size_t failures = 0;
  for (int frame = 0; frame < 3; ++frame) {
    const auto expect_no_change = [&] {
      ASSERT_EQ(game.navigator.snapshot(), twin.navigator.snapshot());
      ASSERT_EQ(game.world.hash(), twin.world.hash());
    };
    // A first steer allocates for every block of the map, so only some of those allocations are failed.
    for (std::size_t failing = 0; attempt(
                                      failing, [&] { game.navigator.steer(kDt); }, Shortage::kLasting)
                                      .threw;
         failing += 1 + failing / 8) {
      expect_no_change();
      ++failures;
    }
    twin.navigator.steer(kDt);
    failures += fail_each_allocation([&] { game.navigator.send(ids, goal, 2); }, expect_no_change,
                                     Shortage::kLasting);
    twin.navigator.send(ids, goal, 2);
    expect_no_change();
  }
  EXPECT_GT(failures, 40U);
}

}  // namespace
}  // namespace jostle::faults
