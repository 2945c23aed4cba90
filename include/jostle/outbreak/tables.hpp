#pragma once

#include <jostle/outbreak/simulation.hpp>

#include <cstdint>
#include <string_view>
#include <variant>
#include <vector>

// These functions give the results of a run as named columns of equal length. An agent's id in a table is its
// index in `Simulation::agents` plus 1.
//
// In a town with a projection, a table that has x and y also ends with the columns lon and lat. The string
// views stay valid for the life of the program.

namespace jostle::outbreak {

/// One column of a table.
struct Column {
  std::string_view name{};
  std::variant<std::vector<std::int64_t>, std::vector<double>, std::vector<std::string_view>> values{};
};

/// The counts at the start and after each step. The columns are step, time, humans, zombies, destroyed and
/// bitten. A run with immunity adds immune, and one with exits adds escaped.
[[nodiscard]] std::vector<Column> counts_table(const Simulation& simulation);
/// Every agent as it is now. The columns are id, x, y, radius and state.
[[nodiscard]] std::vector<Column> agents_table(const Simulation& simulation);
/// Every bite. The columns are time, human, zombie, x and y.
[[nodiscard]] std::vector<Column> infections_table(const Simulation& simulation);
/// The samples of `Simulation::trajectories`. The columns are id, frame, x, y and state, and frames count
/// from 0.
[[nodiscard]] std::vector<Column> trajectories_table(const Simulation& simulation);

}  // namespace jostle::outbreak
