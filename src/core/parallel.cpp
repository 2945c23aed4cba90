#include "core/parallel.hpp"

#include <array>
#include <atomic>
#include <exception>
#include <mutex>

namespace jostle::detail {
namespace {

/// Keeps the exception of the lowest-numbered task that threw.
class FirstFailure {
 public:
  template <class Task>
  void guard(std::size_t index, const Task& task) noexcept {
    try {
      task();
    } catch (...) {
      const std::lock_guard lock(mutex_);
      if (error_ && index_ < index) return;
      index_ = index;
      error_ = std::current_exception();
    }
  }

  void rethrow() const {
    if (error_) std::rethrow_exception(error_);
  }

 private:
  std::mutex mutex_;
  std::size_t index_ = 0;
  std::exception_ptr error_;
};

/// Tasks dealt out in runs. Neighbouring tasks share memory, so a worker that starts on the same run in each
/// loop finds that in its own cache. It then helps with the other runs.
class Runs {
 public:
  Runs(std::size_t count, std::size_t workers) : count_(count), run_count_(std::min(workers, kMostRuns)) {
    for (std::size_t run = 0; run < run_count_; ++run)
      cursors_[run].next.store(start_of(run), std::memory_order_relaxed);
  }

  template <class Task>
  void work(std::size_t worker, const Task& task) {
    for (std::size_t tried = 0; tried < run_count_; ++tried) {
      const std::size_t run = (worker + tried) % run_count_;
      std::atomic<std::size_t>& next = cursors_[run].next;
      for (std::size_t i = next++, end = start_of(run + 1); i < end; i = next++) task(i);
    }
  }

 private:
  static constexpr std::size_t kMostRuns = 16;
  struct alignas(64) Cursor {
    std::atomic<std::size_t> next;
  };

  [[nodiscard]] std::size_t start_of(std::size_t run) const { return count_ * run / run_count_; }

  std::size_t count_;
  std::size_t run_count_;
  std::array<Cursor, kMostRuns> cursors_{};
};

}  // namespace

void parallel_for(Executor& executor, std::size_t count, FunctionRef<void(std::size_t)> task) {
  if (count <= 1 || executor.concurrency() <= 1) {
    for (std::size_t i = 0; i < count; ++i) task(i);
    return;
  }
  FirstFailure failure;
  executor.run(count, [&](std::size_t i) { failure.guard(i, [&] { task(i); }); });
  failure.rethrow();
}

void parallel_for_workers(Executor& executor, std::size_t worker_count, std::size_t count,
                          FunctionRef<void(std::size_t, std::size_t)> task) {
  const std::size_t workers = std::min(count, worker_count);
  if (workers <= 1) {
    for (std::size_t i = 0; i < count; ++i) task(i, 0);
    return;
  }
  FirstFailure failure;
  Runs runs(count, workers);
  executor.run(workers, [&](std::size_t worker) {
    runs.work(worker, [&](std::size_t i) { failure.guard(i, [&] { task(i, worker); }); });
  });
  failure.rethrow();
}

}  // namespace jostle::detail
