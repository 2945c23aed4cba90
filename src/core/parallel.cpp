#include "core/parallel.hpp"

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

void parallel_for_workers(Executor& executor, std::size_t count,
                          FunctionRef<void(std::size_t, std::size_t)> task) {
  const std::size_t workers = std::min(count, static_cast<std::size_t>(std::max(executor.concurrency(), 1)));
  if (workers <= 1) {
    for (std::size_t i = 0; i < count; ++i) task(i, 0);
    return;
  }
  FirstFailure failure;
  std::atomic<std::size_t> next{0};
  executor.run(workers, [&](std::size_t worker) {
    for (std::size_t i = next++; i < count; i = next++) failure.guard(i, [&] { task(i, worker); });
  });
  failure.rethrow();
}

}  // namespace jostle::detail
