#pragma once

#include <jostle/core/executor.hpp>

#include <chrono>
#include <memory>

namespace jostle::python {

/// How many threads to ask the library for. oneTBB's workers do not survive a fork, and its locks may be held
/// by them, so the child of a process that has used it keeps to one.
[[nodiscard]] int usable_threads(int threads);

/// The library's executor, which falls back to the calling thread after a fork.
[[nodiscard]] std::shared_ptr<Executor> make_fork_safe_executor(int threads);

/// Releases the GIL for as long as it lives. Unlike nanobind's, it does not abort the process if Python is
/// exiting by the time that a daemon thread comes back.
class ReleasedGil {
 public:
  ReleasedGil();
  ReleasedGil(const ReleasedGil&) = delete;
  ReleasedGil& operator=(const ReleasedGil&) = delete;
  ~ReleasedGil();
};

/// Takes the GIL back for a while, if this thread has released it.
class HeldGil {
 public:
  HeldGil();
  HeldGil(const HeldGil&) = delete;
  HeldGil& operator=(const HeldGil&) = delete;
  ~HeldGil();

 private:
  bool was_released_;
};

template <class Work>
auto without_gil(const Work& work) {
  const ReleasedGil released;
  return work();
}

/// Lets Python handle signals during a long call that has released the GIL.
class SignalWatch {
 public:
  /// Throws what a handler raises, such as KeyboardInterrupt. It is cheap, as it seldom takes the GIL.
  void poll();

 private:
  std::chrono::steady_clock::time_point last_ = std::chrono::steady_clock::now();
};

/// An executor whose loops end early, and throw, on a signal. Only for work that may be left half done.
[[nodiscard]] std::shared_ptr<Executor> make_interruptible_executor(int threads);

}  // namespace jostle::python
