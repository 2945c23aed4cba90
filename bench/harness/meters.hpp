#pragma once

#include "harness/figures.hpp"

#include <chrono>
#include <cstddef>
#include <optional>
#include <vector>

namespace jostle::bench {

class Stopwatch {
 public:
  template <class Work>
  void time(const Work& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    laps_.push_back(
        std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
  }

  /// Adds the mean, median and worst of the times.
  void report(Figures& figures) const;

 private:
  std::vector<double> laps_;
};

/// Measures how far this process's resident memory has peaked above its size at construction.
class MemoryGauge {
 public:
  MemoryGauge();

  /// Adds the bytes for each body, where the system tells.
  void report(std::size_t bodies, Figures& figures) const;

 private:
  std::optional<double> baseline_;
};

}  // namespace jostle::bench
