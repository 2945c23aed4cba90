// A drop that runs out of memory changes nothing, and a step that does leaves a simulation that says so.

#ifdef JOSTLE_WITH_OUTBREAK

#include <jostle/outbreak/checkpoint.hpp>

#include "faults/allocator.hpp"
#include "support/expect.hpp"

#include <functional>

namespace jostle::faults {
namespace {

using namespace outbreak;

/// Crowded enough for a bite in the first steps. Its drop comes at the end of the second.
Simulation small_outbreak(const Execution& execution = {.threads = 1}) {
  const Scenario scenario{.humans = 20, .zombies = 10, .bite_rate = 100, .drops = {{0.1, {4, 4}, 3}}};
  return {scenario, TileGridDef{.columns = 8, .rows = 8}, execution};
}

void expect_refusals(Simulation& simulation) {
  const std::vector<std::function<void()>> calls{[&] { simulation.step(); },
                                                 [&] { simulation.run(); },
                                                 [&] { simulation.set_step_limit(1); },
                                                 [&] { simulation.drop_zombies({}); },
                                                 [&] { static_cast<void>(simulation.is_decided()); },
                                                 [&] { static_cast<void>(simulation.is_finished()); },
                                                 [&] { static_cast<void>(simulation.scenario()); },
                                                 [&] { static_cast<void>(simulation.city()); },
                                                 [&] { static_cast<void>(simulation.world()); },
                                                 [&] { static_cast<void>(simulation.steps()); },
                                                 [&] { static_cast<void>(simulation.time()); },
                                                 [&] { static_cast<void>(simulation.counts()); },
                                                 [&] { static_cast<void>(simulation.agents()); },
                                                 [&] { static_cast<void>(simulation.history()); },
                                                 [&] { static_cast<void>(simulation.infections()); },
                                                 [&] { static_cast<void>(simulation.hash()); },
                                                 [&] { static_cast<void>(save_checkpoint(simulation)); }};
  for (const auto& call : calls) ASSERT_TRUE(fails_with("this simulation failed halfway", call));
}

TEST(OutOfMemory, ADropChangesNothing) {
  Simulation simulation = small_outbreak();
  Simulation twin = small_outbreak();
  const auto expect_alike = [&] {
    ASSERT_TRUE(save_checkpoint(simulation) == save_checkpoint(twin));
    ASSERT_EQ(simulation.counts(), twin.counts());
  };
  std::size_t added = 0;
  const auto drop = [&] { added = simulation.drop_zombies({4, 4}, 12); };
  EXPECT_GT(fail_each_allocation(drop, expect_alike, Shortage::kLasting), 10U);
  EXPECT_EQ(added, 12U);
  twin.drop_zombies({4, 4}, 12);
  for (Simulation* one : {&simulation, &twin, &simulation, &twin}) one->step();
  expect_alike();
}

TEST(OutOfMemory, AFailedStepOfASimulationSaysSo) {
  Simulation simulation = small_outbreak();
  simulation.step();
  const std::vector<std::byte> before = save_checkpoint(simulation);
  simulation.step();
  const std::vector<std::byte> after = save_checkpoint(simulation);
  std::size_t failing = 0;
  for (;; ++failing) {
    simulation = load_checkpoint(before, {.threads = 1}).simulation;
    const auto step = [&] { simulation.step(); };
    if (!attempt(failing, step, Shortage::kLasting).threw) break;
    ASSERT_NO_FATAL_FAILURE(expect_refusals(simulation)) << failing;
  }
  EXPECT_GT(failing, 50U);
  EXPECT_TRUE(save_checkpoint(simulation) == after);
}

/// Runs its tasks on the calling thread, and throws Jostle's own `Error` from one of its calls.
class RefusingExecutor final : public Executor {
 public:
  std::size_t calls_left = ~std::size_t{0};

  void run(std::size_t count, FunctionRef<void(std::size_t)> task) override {
    if (calls_left-- == 0) throw Error("no workers");
    for (std::size_t i = 0; i < count; ++i) task(i);
  }
  [[nodiscard]] int concurrency() const override { return 2; }
};

TEST(ThrowingExecutor, FailsASimulationEvenWithAnError) {
  const auto executor = std::make_shared<RefusingExecutor>();
  const Scenario two_chunks{.humans = 2100, .zombies = 10};
  const std::vector<std::byte> saved =
      save_checkpoint(Simulation(two_chunks, {.columns = 60, .rows = 60}, {.threads = 1}));
  for (const std::size_t failing : {0U, 2U, 4U, 6U}) {
    Simulation simulation = load_checkpoint(saved, {.executor = executor}).simulation;
    executor->calls_left = failing;
    ASSERT_TRUE(fails_with("no workers", [&] { simulation.step(); })) << failing;
    expect_refusals(simulation);
  }
}

}  // namespace
}  // namespace jostle::faults

#endif
