#pragma once

#include <jostle/outbreak/city.hpp>
#include <jostle/outbreak/simulation.hpp>

#include "support/expect.hpp"

#include <algorithm>
#include <string_view>
#include <vector>

namespace jostle::outbreak {

inline TileGridDef city_of(const std::vector<std::string_view>& rows, double cell_size = 1) {
  TileGridDef city{.columns = static_cast<int>(rows.front().size()),
                   .rows = static_cast<int>(rows.size()),
                   .cell_size = {cell_size, cell_size}};
  for (const std::string_view row : rows) {
    for (const char cell : row) city.solid.push_back(cell == '@' ? 1 : 0);
  }
  return city;
}

inline Scenario field(double side, std::size_t humans, std::size_t zombies) {
  return {.humans = humans, .zombies = zombies, .map = "field", .width = side, .height = side};
}

inline Simulation after(std::uint64_t steps, Simulation simulation) {
  while (simulation.steps() < steps && !simulation.is_decided()) simulation.step();
  return simulation;
}

inline Simulation finished(const Scenario& scenario) {
  Simulation simulation(scenario, {.threads = 1});
  simulation.run();
  return simulation;
}

inline void expect_same_run(const Simulation& a, const Simulation& b) {
  EXPECT_EQ(a.hash(), b.hash());
  EXPECT_TRUE(a.agents() == b.agents());
  EXPECT_TRUE(std::ranges::equal(a.history(), b.history()));
  EXPECT_TRUE(std::ranges::equal(a.infections(), b.infections()));
}

}  // namespace jostle::outbreak
