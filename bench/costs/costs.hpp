#pragma once

#include "harness/meters.hpp"
#include "harness/options.hpp"

#include <string>
#include <vector>

// What features cost, each beside the same work without the feature.

namespace jostle::bench {

struct Cost {
  std::string what;
  double milliseconds = 0;
  std::string against;
  double base_milliseconds = 0;
};

/// The median time of `work`.
template <class Work>
double median_of(int times, const Work& work) {
  Stopwatch stopwatch;
  for (int i = 0; i < times; ++i) stopwatch.time(work);
  Figures figures;
  stopwatch.report(figures);
  return figures["median"];
}

std::vector<Cost> costs_of_crowds(const Options& options);
std::vector<Cost> costs_of_searches(const Options& options);
std::vector<Cost> costs_of_static_geometry(const Options& options);
std::vector<Cost> costs_of_writes(const Options& options);
std::vector<Cost> costs_of_snapshots(const Options& options);
std::vector<Cost> costs_of_moves(const Options& options);

}  // namespace jostle::bench
