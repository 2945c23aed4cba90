#pragma once

#include <jostle/outbreak/scenario.hpp>
#include <jostle/world/terrain.hpp>

#include <algorithm>
#include <vector>

namespace jostle::outbreak {

/// The room that anyone needs: a hair more than the larger radius, so that rounding cannot cause overlap.
[[nodiscard]] inline double clearance(const Scenario& scenario) {
  return 1.001 * std::max(scenario.human.radius, scenario.zombie.radius);
}

/// The cells of one row from `first` up to `end`.
struct CellRun {
  int row = 0;
  int first = 0;
  int end = 0;
};

/// The largest connected area of a map, as the free cells of a grid whose cells are wide enough for anyone.
struct Streets {
  TileGridDef grid;             ///< For a town it lists no tiles, since they would take memory by the area.
  std::vector<CellRun> runs{};  ///< A town's free cells, in order.

  [[nodiscard]] bool holds(Vec2 point) const;

  /// Calls `visit(run)` until all free cells are covered, row after row. Tiles come one at a time.
  template <class Visit>
  void for_each_run(const Visit& visit) const {
    for (const CellRun& run : runs) visit(run);
    if (grid.solid.empty()) return;
    auto solid = grid.solid.begin();
    for (int row = 0; row < grid.rows; ++row) {
      for (int column = 0; column < grid.columns; ++column) {
        if (*solid++ == 0) visit(CellRun{row, column, column + 1});
      }
    }
  }
};

[[nodiscard]] Streets connected_streets(const TileGridDef& city, const Scenario& scenario);

}  // namespace jostle::outbreak
