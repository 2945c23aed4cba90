#pragma once

#include <jostle/outbreak/simulation.hpp>

#include <cstdint>
#include <string_view>
#include <variant>
#include <vector>

// The results of a run as named columns of equal length. In them, an agent's id is its place in
// `Simulation::agents` plus 1. The text that they point to lasts for ever. In a town whose place on
// the Earth is known, a table with x and y ends with the further columns lon and lat.

namespace jostle::outbreak {

/// One column of a table.
struct Column {
  std::string_view name{};
  std::variant<std::vector<std::int64_t>, std::vector<double>, std::vector<std::string_view>> values{};
};

/// step, time, humans, zombies, destroyed, bitten: at the start and after each step. A run with immunity adds
/// immune, and one with exits adds escaped.
[[nodiscard]] std::vector<Column> counts_table(const Simulation& simulation);
/// id, x, y, radius, state: everyone, now.
[[nodiscard]] std::vector<Column> agents_table(const Simulation& simulation);
/// time, human, zombie, x, y: when who was bitten, by whom and where.
[[nodiscard]] std::vector<Column> infections_table(const Simulation& simulation);
/// id, frame, x, y, state: `Simulation::trajectories`, whose samples are numbered from frame 0.
[[nodiscard]] std::vector<Column> trajectories_table(const Simulation& simulation);

}  // namespace jostle::outbreak
