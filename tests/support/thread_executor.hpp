#pragma once

#include <jostle/core/executor.hpp>

#include <atomic>
#include <thread>
#include <vector>

namespace jostle {

/// A user's job system. It hands out tasks last first, to show that their order does not matter.
class ThreadExecutor final : public Executor {
 public:
  explicit ThreadExecutor(int threads) : threads_(threads) {}

  void run(std::size_t count, FunctionRef<void(std::size_t)> task) override {
#ifdef __EMSCRIPTEN__
    // This build has no threads. The work is still divided as for `threads_` of them.
    for (std::size_t i = count; i > 0; --i) task(i - 1);
#else
    std::atomic<std::size_t> taken{0};
    std::vector<std::thread> workers(static_cast<std::size_t>(threads_));
    for (std::thread& worker : workers) {
      worker = std::thread([&] {
        for (std::size_t i = taken++; i < count; i = taken++) task(count - 1 - i);
      });
    }
    for (std::thread& worker : workers) worker.join();
#endif
  }
  [[nodiscard]] int concurrency() const override { return threads_; }

 private:
  int threads_;
};

}  // namespace jostle
