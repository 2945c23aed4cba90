// A step that fails halfway leaves a world that refuses every call until it is restored.

#include "faults/allocator.hpp"
#include "faults/busy_world.hpp"

#include <stdexcept>

namespace jostle::faults {
namespace {

/// Runs its tasks on the calling thread, and throws from one of its calls, after half of that call's tasks.
class FailingExecutor final : public Executor {
 public:
  struct Failure {};

  mutable std::size_t calls_left = ~std::size_t{0};

  void run(std::size_t count, FunctionRef<void(std::size_t)> task) override {
    for (std::size_t i = 0; i < count; ++i) {
      if (i == count / 2) count_call();
      task(i);
    }
  }
  [[nodiscard]] int concurrency() const override {
    count_call();
    return 2;
  }

 private:
  void count_call() const {
    if (calls_left-- == 0) throw Failure{};
  }
};

/// A world just before a step, and what that step makes of it.
struct Saved {
  explicit Saved(int circles) {
    World world({.bounds = kYard, .edges_x = EdgeMode::kWrap, .threads = 1});
    fill(world, circles);
    world.step(kDt);
    world.remove(world.bodies().front());
    fill(world, 10);
    before = world.snapshot();
    world.step(kDt);
    after = world.snapshot();
  }

  std::vector<std::byte> before;
  std::vector<std::byte> after;
};

void expect_failed(World& world) {
  const BodyId id{5, 1};
  const std::vector<std::function<void()>> calls{[&] { static_cast<void>(world.events()); },
                                                 [&] { static_cast<void>(world.hash()); },
                                                 [&] { static_cast<void>(world.snapshot()); },
                                                 [&] { static_cast<void>(world.position(id)); },
                                                 [&] { static_cast<void>(world.query_point({})); },
                                                 [&] { static_cast<void>(world.nearest({})); },
                                                 [&] { static_cast<void>(world.raycast_batch({})); },
                                                 [&] { static_cast<void>(world.footing(id)); },
                                                 [&] { world.add({}); },
                                                 [&] { world.remove(id); },
                                                 [&] { world.remove({}); },
                                                 [&] { world.set_rules(0, LayerMask::none(), {}); },
                                                 [&] { world.set_velocity(id, {}); }};
  for (const auto& call : calls) ASSERT_TRUE(fails_with("until it is restored", call));
  ASSERT_TRUE(world.contains(id));
  ASSERT_GT(world.size(), 0U);
}

/// The world either is as it was or has failed. Either way it must then get to the right state.
void expect_recovery(World& world, const Saved& saved) {
  try {
    ASSERT_TRUE(world.snapshot() == saved.before);
  } catch (const Error&) {
    ASSERT_TRUE(fails_with("until it is restored", [&] { world.step(kDt); }));
    ASSERT_NO_FATAL_FAILURE(expect_failed(world));
    world.restore(saved.before);
  }
  world.step(kDt);
  ASSERT_TRUE(world.snapshot() == saved.after);
}

TEST(OutOfMemory, AStepLeavesAWorldThatCanBeRestored) {
  const Saved saved(100);
  for (const Index index : {Index::kGrid, Index::kQuadtree}) {
    std::size_t failing = 0;
    for (bool reached = true; reached; ++failing) {
      World world({.index = index, .threads = 1});
      world.restore(saved.before);
      const Attempt outcome = attempt(failing, [&] { world.step(kDt); });
      if (outcome.threw) {
        ASSERT_NO_FATAL_FAILURE(expect_recovery(world, saved)) << failing;
      }
      ASSERT_TRUE(world.snapshot() == saved.after) << failing;
      reached = outcome.reached;
    }
    EXPECT_GT(failing, 100U);
  }
}

TEST(OutOfMemory, AFailedRestoreLeavesAFailedWorldFailed) {
  const Saved saved(10);
  World world({.threads = 1});
  world.restore(saved.before);
  ASSERT_TRUE(attempt(20, [&] { world.step(kDt); }).threw);
  EXPECT_GT(fail_each_allocation([&] { world.restore(saved.before); }, [&] { expect_failed(world); }), 10U);
  expect_recovery(world, saved);
}

TEST(OutOfMemory, ASceneRecoversByLoadingASave) {
  const Saved saved(10);
  std::size_t failing = 0;
  for (bool reached = true; reached; ++failing) {
    Scene scene({.world = {.threads = 1}}, saved.before);
    for (const BodyId id : scene.world().bodies()) scene.adopt("", id).on_collision([](const Collision&) {});
    scene.entities().back()->remove();
    const Attempt outcome = attempt(failing, [&] { scene.step(); });
    reached = outcome.reached;
    if (!outcome.threw) continue;
    ASSERT_TRUE(fails_with("until it is restored", [&] { scene.step(); })) << failing;
    ASSERT_NO_FATAL_FAILURE(expect_failed(scene.world()));
  }
  EXPECT_GT(failing, 100U);
  Scene loaded({.world = {.threads = 1}}, saved.before);
  loaded.step();
  EXPECT_TRUE(loaded.world().snapshot() == saved.after);
}

/// Makes the executor's `failing`th call throw while `call` runs, and returns whether it did.
bool fails_in(FailingExecutor& executor, std::size_t failing, FunctionRef<void()> call) {
  executor.calls_left = failing;
  bool threw = false;
  try {
    call();
  } catch (const FailingExecutor::Failure&) {
    threw = true;
  }
  executor.calls_left = ~std::size_t{0};
  return threw;
}

TEST(ThrowingExecutor, LeavesAWorldThatCanBeRestored) {
  const Saved saved(2100);  // Two chunks.
  const auto executor = std::make_shared<FailingExecutor>();
  World world({.executor = executor});
  std::size_t failing = 0;
  for (;; ++failing) {
    world.restore(saved.before);
    if (!fails_in(*executor, failing, [&] { world.step(kDt); })) break;
    ASSERT_NO_FATAL_FAILURE(expect_recovery(world, saved)) << failing;
  }
  EXPECT_GT(failing, 15U);
  EXPECT_TRUE(world.snapshot() == saved.after);
}

TEST(ThrowingExecutor, ChangesNothingInARestoreOrAQuery) {
  const Saved saved(2100);
  const auto executor = std::make_shared<FailingExecutor>();
  World world({.executor = executor});
  world.restore(saved.before);
  world.step(kDt);
  const auto before = observe(world);
  const std::vector<Vec2> points(1000, {30, 30});
  const std::vector<std::function<void()>> calls{[&] { static_cast<void>(world.nearest_batch(points)); },
                                                 [&] { world.restore(saved.before); }};
  for (const auto& call : calls) {
    std::size_t failing = 0;
    for (; fails_in(*executor, failing, call); ++failing) ASSERT_TRUE(observe(world) == before) << failing;
    EXPECT_GT(failing, 0U);
  }
  expect_recovery(world, saved);
}

}  // namespace
}  // namespace jostle::faults
