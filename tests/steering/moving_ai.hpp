#pragma once

#include <jostle/world/terrain.hpp>

#include <fstream>
#include <optional>
#include <string>
#include <vector>

namespace jostle {

inline TileGridDef grid_of(const std::vector<std::string>& rows) {
  TileGridDef grid{.columns = static_cast<int>(rows.front().size()), .rows = static_cast<int>(rows.size())};
  for (const std::string& row : rows) {
    for (const char cell : row) grid.solid.push_back(cell == '.' ? 0 : 1);
  }
  return grid;
}

/// A map of the Moving AI benchmarks, with its pairs of cells.
struct StreetTasks {
  struct Task {
    Vec2 start;
    Vec2 goal;
    double optimal = 0;  ///< Over 8 neighbours.
  };

  TileGridDef grid;
  std::vector<Task> tasks;
};

/// Nothing if the outside data is absent.
inline std::optional<StreetTasks> read_street_tasks(const std::string& name) {
  std::ifstream map(JOSTLE_OUTSIDE_DATA "/maps/" + name);
  std::ifstream list(JOSTLE_OUTSIDE_DATA "/maps/" + name + ".scen");
  if (!map || !list) return std::nullopt;
  std::string word;
  while (map >> word && word != "map") continue;
  std::vector<std::string> rows;
  while (map >> word) rows.push_back(word);
  StreetTasks streets{grid_of(rows), {}};
  std::getline(list, word);
  for (StreetTasks::Task task; list >> word >> word >> word >> word >> task.start.x >> task.start.y >>
                               task.goal.x >> task.goal.y >> task.optimal;)
    streets.tasks.push_back(task);
  return streets;
}

}  // namespace jostle
