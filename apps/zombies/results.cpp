#include "zombies/results.hpp"

#include <jostle/outbreak/city.hpp>
#include <jostle/outbreak/tables.hpp>

#include "report/invasion_report.hpp"
#include "report/pictures.hpp"
#include "zombies/safeguards.hpp"

namespace jostle::cli {
namespace {

using outbreak::Column;

void write_csv(Output& out, const std::vector<Column>& columns) {
  const auto end_of = [&](const Column& column) { return &column == &columns.back() ? '\n' : ','; };
  for (const Column& column : columns) out.print("{}{}", column.name, end_of(column));
  const std::size_t rows =
      std::visit([](const auto& values) { return values.size(); }, columns.front().values);
  for (std::size_t row = 0; row < rows; ++row) {
    for (const Column& column : columns) {
      std::visit([&](const auto& values) { out.print("{}{}", values[row], end_of(column)); }, column.values);
    }
  }
}

}  // namespace

std::vector<std::string> result_files(const outbreak::Scenario& scenario) {
  std::vector<std::string> names{"counts.csv",   "agents.csv", "infections.csv", "city.png",
                                 "invasion.gif", kReportFile,  kScenarioFile};
  if (outbreak::has_map_file(scenario)) names.emplace_back(scenario.map == kTownFile ? kTownFile : kMapFile);
  return names;
}

void add_results(FileSet& files, const outbreak::Simulation& simulation, const Film& film) {
  write_csv(files.add("counts.csv"), outbreak::counts_table(simulation));
  write_csv(files.add("agents.csv"), outbreak::agents_table(simulation));
  write_csv(files.add("infections.csv"), outbreak::infections_table(simulation));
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
