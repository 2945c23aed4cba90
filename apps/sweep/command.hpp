#pragma once

#include "zombies/scenario_arguments.hpp"

#include <cstdint>
#include <string>
#include <vector>

namespace jostle::cli {

/// The options of `jostle sweep`.
struct SweepArguments {
  ScenarioArguments scenario;
  std::vector<std::string> variations;  ///< "key=a,b,c".
  std::uint64_t seeds = 10;
  int threads = 0;
  std::string out;
  bool force = false;
};

/// Throws `Error` for bad input or output.
void run_sweep(const SweepArguments& arguments);

}  // namespace jostle::cli
