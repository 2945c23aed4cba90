#include "threads.hpp"

#include <nanobind/nanobind.h>

#include <atomic>
#include <exception>
#include <thread>
#include <utility>

#if __has_include(<pthread.h>)
#include <pthread.h>
#endif

namespace jostle::python {
namespace {

std::atomic<bool> workers_are_lost{false};

/// Null while this thread holds the GIL.
thread_local PyThreadState* released_state = nullptr;

void release_gil() { released_state = PyEval_SaveThread(); }

void take_gil() {
  try {
    PyEval_RestoreThread(std::exchange(released_state, nullptr));
  } catch (...) {
    // Python is exiting, and ends the thread by unwinding it, which destructors do not allow. Wait instead.
    for (;;) std::this_thread::sleep_for(std::chrono::hours(1));
  }
}

void watch_for_forks() {
#if __has_include(<pthread.h>)
  [[maybe_unused]] static const int once = pthread_atfork(nullptr, nullptr, [] { workers_are_lost = true; });
#endif
}

class ForkSafeExecutor final : public Executor {
 public:
  explicit ForkSafeExecutor(int threads)
      : inner_(std::make_unique<std::shared_ptr<Executor>>(make_executor(usable_threads(threads)))) {}
  ~ForkSafeExecutor() override {
    // Even taking it down needs oneTBB's locks.
    if (workers_are_lost && (*inner_)->concurrency() > 1) static_cast<void>(inner_.release());
  }

  void run(std::size_t count, FunctionRef<void(std::size_t)> task) override {
    if (workers_are_lost) {
      for (std::size_t i = 0; i < count; ++i) task(i);
    } else {
      (*inner_)->run(count, task);
    }
  }
  [[nodiscard]] int concurrency() const override { return workers_are_lost ? 1 : (*inner_)->concurrency(); }

 private:
  std::unique_ptr<std::shared_ptr<Executor>> inner_;
};

class InterruptibleExecutor final : public Executor {
 public:
  explicit InterruptibleExecutor(int threads) : inner_(threads) {}

  void run(std::size_t count, FunctionRef<void(std::size_t)> task) override {
    const std::thread::id caller = std::this_thread::get_id();
    inner_.run(count, [&](std::size_t i) {
      if (!interrupted_ && std::this_thread::get_id() == caller) poll();
      if (!interrupted_) task(i);
    });
    if (interrupted_) std::rethrow_exception(raised_);
  }
  [[nodiscard]] int concurrency() const override { return inner_.concurrency(); }

 private:
  void poll() {
    try {
      signals_.poll();
    } catch (const nanobind::python_error&) {
      raised_ = std::current_exception();
      interrupted_ = true;
    }
  }

  ForkSafeExecutor inner_;
  SignalWatch signals_;
  std::atomic<bool> interrupted_{false};
  std::exception_ptr raised_;
};

}  // namespace

int usable_threads(int threads) {
  if (threads != 1) watch_for_forks();
  return workers_are_lost && threads >= 0 ? 1 : threads;
}

std::shared_ptr<Executor> make_fork_safe_executor(int threads) {
  return std::make_shared<ForkSafeExecutor>(threads);
}

ReleasedGil::ReleasedGil() { release_gil(); }
ReleasedGil::~ReleasedGil() { take_gil(); }

HeldGil::HeldGil() : was_released_(released_state != nullptr) {
  if (was_released_) take_gil();
}

HeldGil::~HeldGil() {
  if (was_released_) release_gil();
}

void SignalWatch::poll() {
  const auto now = std::chrono::steady_clock::now();
  if (now - last_ < std::chrono::milliseconds(50)) return;
  last_ = now;
  const HeldGil gil;
  if (PyErr_CheckSignals() != 0) throw nanobind::python_error();
}

std::shared_ptr<Executor> make_interruptible_executor(int threads) {
  return std::make_shared<InterruptibleExecutor>(threads);
}

}  // namespace jostle::python
