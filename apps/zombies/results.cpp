#include "zombies/results.hpp"

#include <jostle/outbreak/city.hpp>
#include <jostle/outbreak/tables.hpp>

#include "report/invasion_report.hpp"
#include "report/pictures.hpp"
#include "zombies/safeguards.hpp"

namespace jostle::cli {
namespace {

using outbreak::Column;

constexpr const char* kTrajectoriesFile = "trajectories.txt";

void write_table(Output& out, const std::vector<Column>& columns, char delimiter = ',') {
  const auto end_of = [&](const Column& column) { return &column == &columns.back() ? '\n' : delimiter; };
  for (const Column& column : columns) out.print("{}{}", column.name, end_of(column));
  const std::size_t rows =
      std::visit([](const auto& values) { return values.size(); }, columns.front().values);
  for (std::size_t row = 0; row < rows; ++row) {
    for (const Column& column : columns) {
      std::visit([&](const auto& values) { out.print("{}{}", values[row], end_of(column)); }, column.values);
    }
  }
}

// This is the layout of the Jülich archive. PedPy takes the frame rate and the unit from its comments.
void write_trajectories(Output& out, const outbreak::Simulation& simulation) {
  const outbreak::Scenario& scenario = simulation.scenario();
  out.print("# framerate: {:.12g} fps\n# ",
            1 / (static_cast<double>(scenario.trajectory_every) * scenario.time_step));
  std::vector<Column> columns = outbreak::trajectories_table(simulation);
  for (Column& column : columns) {
    if (column.name == "x" || column.name == "y") column.name = column.name == "x" ? "x/m" : "y/m";
  }
  write_table(out, columns, '\t');
}

}  // namespace

std::vector<std::string> result_files(const outbreak::Scenario& scenario) {
  std::vector<std::string> names{"counts.csv",   "agents.csv", "infections.csv", "city.png",
                                 "invasion.gif", kReportFile,  kScenarioFile};
  if (outbreak::has_map_file(scenario)) names.emplace_back(scenario.map == kTownFile ? kTownFile : kMapFile);
  if (scenario.trajectory_every > 0) names.emplace_back(kTrajectoriesFile);
  return names;
}

void add_results(FileSet& files, const outbreak::Simulation& simulation, const Film& film) {
  write_table(files.add("counts.csv"), outbreak::counts_table(simulation));
  write_table(files.add("agents.csv"), outbreak::agents_table(simulation));
  write_table(files.add("infections.csv"), outbreak::infections_table(simulation));
  if (simulation.scenario().trajectory_every > 0)
    write_trajectories(files.add(kTrajectoriesFile), simulation);
  files.add(kScenarioFile).write(outbreak::to_toml(simulation.scenario()));
  if (simulation.scenario().map == kMapFile || simulation.scenario().map == kTownFile) {
    const MapCopy map = copy_of_map(simulation);
    if (!holds_users_map(files.folder(), map)) files.add(map.name).write(map.text);
  }
  files.add("city.png").write(draw_agents(simulation));
  const std::string animation = film.to_gif(simulation);
  files.add("invasion.gif").write(animation);
  write_invasion_report(files.add(kReportFile), simulation, animation);
}

}  // namespace jostle::cli
