#pragma once

#include <jostle/core/function_ref.hpp>

#include <cstddef>
#include <memory>

namespace jostle {

/// Runs Jostle's parallel loops. Implement it to use your own job system. Results never depend on it.
class Executor {
 public:
  virtual ~Executor() = default;

  /// Calls `task(i)` once for each i in [0, count), in any order and on any threads, and returns when all
  /// have finished. The tasks that Jostle passes neither throw nor wait for each other.
  virtual void run(std::size_t count, FunctionRef<void(std::size_t)> task) = 0;

  /// How many tasks can run at once.
  [[nodiscard]] virtual int concurrency() const = 0;
};

/// The built-in executor, on `threads` threads (0: one for each core).
/// Throws `Error` if `threads` is negative or past the limit.
[[nodiscard]] std::shared_ptr<Executor> make_executor(int threads = 0);

}  // namespace jostle
