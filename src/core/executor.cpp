#include <jostle/core/executor.hpp>

#include "core/check.hpp"

#ifdef JOSTLE_WITH_TBB
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>
#endif

#include <algorithm>

namespace jostle {
namespace {

class SerialExecutor final : public Executor {
 public:
  void run(std::size_t count, FunctionRef<void(std::size_t)> task) override {
    for (std::size_t i = 0; i < count; ++i) task(i);
  }
  [[nodiscard]] int concurrency() const override { return 1; }
};

#ifdef JOSTLE_WITH_TBB
class TbbExecutor final : public Executor {
 public:
  explicit TbbExecutor(int threads) : threads_(threads), arena_(threads) {}

  void run(std::size_t count, FunctionRef<void(std::size_t)> task) override {
    arena_.execute([&] { tbb::parallel_for(std::size_t{0}, count, task); });
  }
  [[nodiscard]] int concurrency() const override { return threads_; }

 private:
  int threads_;
  tbb::task_arena arena_;
};
#endif

}  // namespace

std::shared_ptr<Executor> make_executor(int threads) {
  detail::check_range("threads", threads, 0, limits::kMaxThreads);
#ifdef JOSTLE_WITH_TBB
  if (threads != 1) {
    // oneTBB has no more workers than cores, and prints a warning when asked for them.
    const int cores = tbb::info::default_concurrency();
    if (cores > 1) return std::make_shared<TbbExecutor>(threads == 0 ? cores : std::min(threads, cores));
  }
#endif
  return std::make_shared<SerialExecutor>();
}

}  // namespace jostle
