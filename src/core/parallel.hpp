#pragma once

#include <jostle/core/executor.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace jostle::detail {

/// The positions from `begin` up to `end`.
struct Range {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;

  [[nodiscard]] std::uint32_t size() const { return end - begin; }
  [[nodiscard]] bool contains(std::uint32_t position) const { return position - begin < size(); }
};

[[nodiscard]] inline Range common_part(Range a, Range b) {
  const std::uint32_t begin = std::max(a.begin, b.begin);
  return {begin, std::max(begin, std::min(a.end, b.end))};
}

[[nodiscard]] constexpr std::size_t block_count(std::size_t count, std::size_t block_size) {
  return (count + block_size - 1) / block_size;
}

[[nodiscard]] inline Range block_range(std::size_t block, std::size_t count, std::size_t block_size) {
  return {static_cast<std::uint32_t>(std::min(count, block * block_size)),
          static_cast<std::uint32_t>(std::min(count, (block + 1) * block_size))};
}

/// Runs the tasks, on the calling thread if there is only one. If some throw, rethrows the exception of the
/// lowest-numbered, so that the error does not depend on timing.
void parallel_for(Executor& executor, std::size_t count, FunctionRef<void(std::size_t)> task);

/// Cuts [0, count) into blocks and calls `task(block, range)` for each.
template <class Task>
void parallel_blocks(Executor& executor, std::size_t count, std::size_t block_size, const Task& task) {
  parallel_for(executor, block_count(count, block_size),
               [&](std::size_t block) { task(block, block_range(block, count, block_size)); });
}

/// How many tasks the executor can run at once, and at least 1.
[[nodiscard]] inline std::size_t worker_count_of(const Executor& executor) {
  return static_cast<std::size_t>(std::max(executor.concurrency(), 1));
}

/// Like `parallel_for`, but calls `task(index, worker)`. No two tasks that run at once have the same
/// `worker`, which is below `worker_count`, so it can pick scratch memory.
void parallel_for_workers(Executor& executor, std::size_t worker_count, std::size_t count,
                          FunctionRef<void(std::size_t, std::size_t)> task);

}  // namespace jostle::detail
