#pragma once

#include <jostle/outbreak/simulation.hpp>

#include "zombies/scenario_arguments.hpp"

#include <cstdint>
#include <optional>
#include <string>

namespace jostle::cli {

/// The options of `jostle zombies`.
struct ZombiesArguments {
  ScenarioArguments scenario;
  bool print_scenario = false;
  outbreak::Execution execution;
  bool headless = false;
  std::string out;
  bool force = false;
  std::uint64_t checkpoint_every = 0;
  std::optional<std::string> resume;
  bool json = false;
};

/// Throws `Error` for bad input or output.
void run_zombies(const ZombiesArguments& arguments);

}  // namespace jostle::cli
