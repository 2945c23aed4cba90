#include "core/parallel.hpp"

#include "support/expect.hpp"

#include <gtest/gtest.h>

#include <atomic>
#include <string>
#include <thread>
#include <vector>

namespace jostle::detail {
namespace {

/// Claims four threads but runs the tasks from last to first: the least helpful order allowed.
class BackwardExecutor final : public Executor {
 public:
  void run(std::size_t count, FunctionRef<void(std::size_t)> task) override {
    while (count > 0) EXPECT_NO_THROW(task(--count));
  }
  [[nodiscard]] int concurrency() const override { return 4; }
};

std::vector<std::shared_ptr<Executor>> executors() {
  return {make_executor(1), make_executor(0), std::make_shared<BackwardExecutor>()};
}

TEST(Executor, ChecksTheThreadCount) {
  EXPECT_EQ(make_executor(1)->concurrency(), 1);
  EXPECT_LE(make_executor(2)->concurrency(), 2);
  EXPECT_TRUE(fails_with("threads is -1", [] { return make_executor(-1); }));
  EXPECT_TRUE(fails_with("threads is 1025", [] { return make_executor(1025); }));
}

TEST(Parallel, BlocksCoverEachIndexOnce) {
  for (const auto& executor : executors()) {
    for (const std::size_t count : {0U, 1U, 64U, 1000U}) {
      std::vector<int> visits(count);
      parallel_blocks(*executor, count, 64, [&](std::size_t block, Range range) {
        EXPECT_EQ(range.begin, block * 64);
        for (std::uint32_t i = range.begin; i < range.end; ++i) ++visits.at(i);
      });
      EXPECT_EQ(visits, std::vector<int>(count, 1));
    }
  }
}

TEST(Parallel, RethrowsTheErrorOfTheLowestTask) {
  const auto fail_some = [](std::size_t i) {
    if (i % 100 == 37) throw Error("task " + std::to_string(i));
  };
  for (const auto& executor : executors()) {
    EXPECT_TRUE(fails_with("task 37", [&] { parallel_for(*executor, 1000, fail_some); }));
    EXPECT_TRUE(fails_with("task 37", [&] {
      parallel_for_workers(*executor, worker_count_of(*executor), 1000,
                           [&](std::size_t i, std::size_t) { fail_some(i); });
    }));
  }
}

TEST(Parallel, RunningTasksNeverShareAWorker) {
  for (const auto& executor : executors()) {
    std::vector<std::atomic<bool>> busy(static_cast<std::size_t>(executor->concurrency()));
    std::vector<int> visits(200);
    parallel_for_workers(*executor, worker_count_of(*executor), visits.size(),
                         [&](std::size_t i, std::size_t worker) {
                           EXPECT_FALSE(busy.at(worker).exchange(true));
                           ++visits.at(i);
                           std::this_thread::yield();
                           busy.at(worker) = false;
                         });
    EXPECT_EQ(visits, std::vector<int>(200, 1));
  }
}

}  // namespace
}  // namespace jostle::detail
