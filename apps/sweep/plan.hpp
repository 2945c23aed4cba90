#pragma once

#include <jostle/outbreak/scenario.hpp>

#include "sweep/command.hpp"

#include <cstdint>
#include <string>
#include <vector>

namespace jostle::cli {

/// One choice of a value for each varied setting.
struct Combination {
  outbreak::Scenario scenario;
  std::vector<std::string> values;  ///< As people read them, and the same however they were typed.

  /// The values as the first cells of a CSV row, each with its comma.
  [[nodiscard]] std::string cells() const;
};

/// The runs of a sweep: each combination, with each of `seeds` seeds from the scenario's upwards.
struct Plan {
  outbreak::Scenario scenario;
  std::vector<std::string> keys;
  std::vector<Combination> combinations;
  std::uint64_t seeds = 0;

  /// The varied settings' names, like `Combination::cells`.
  [[nodiscard]] std::string heading() const;
  /// The `map` and the `starts` of each combination.
  [[nodiscard]] std::vector<std::string> input_files() const;
  /// "key=value" for each varied setting from the `first` on.
  [[nodiscard]] std::string describe(const Combination& combination, std::size_t first = 0) const;
};

/// Throws `Error` for a bad key or value, too many runs, or a combination that cannot start.
[[nodiscard]] Plan make_plan(const SweepArguments& arguments);

}  // namespace jostle::cli
