#pragma once

#include <jostle/outbreak/results.hpp>

#include <chrono>
#include <cstdint>

namespace jostle::cli {

/// One line on standard error that follows a run and then vanishes. Shows nothing unless that is a terminal.
class Progress {
 public:
  explicit Progress(std::uint64_t steps);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  void show(std::uint64_t step, const outbreak::Counts& counts);

 private:
  std::uint64_t steps_;
  bool on_terminal_;
  std::chrono::steady_clock::time_point next_update_;
};

}  // namespace jostle::cli
