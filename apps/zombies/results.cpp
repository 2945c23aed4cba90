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

outbreak::Scenario with_copied_map(outbreak::Scenario scenario) {
  if (!outbreak::has_map_file(scenario)) return scenario;
  if (scenario.name.empty()) scenario.name = std::filesystem::path(scenario.map).filename().string();
  scenario.map = kMapFile;
  return scenario;
}

std::string map_text(const TileGridDef& city) {
  std::string text = fmt::format("type octile\nheight {}\nwidth {}\nmap\n", city.rows, city.columns);
  std::size_t cell = 0;
  for (int row = 0; row < city.rows; ++row) {
    for (int column = 0; column < city.columns; ++column)
      text += !city.solid.empty() && city.solid[cell++] != 0 ? '@' : '.';
    text += '\n';
  }
  return text;
}

std::vector<std::string> result_files(const outbreak::Scenario& scenario) {
  std::vector<std::string> names{"counts.csv",   "agents.csv", "infections.csv", "city.png",
                                 "invasion.gif", kReportFile,  kScenarioFile};
  if (outbreak::has_map_file(scenario)) names.emplace_back(kMapFile);
  return names;
}

void add_results(FileSet& files, const outbreak::Simulation& simulation, const Film& film) {
  write_csv(files.add("counts.csv"), outbreak::counts_table(simulation));
  write_csv(files.add("agents.csv"), outbreak::agents_table(simulation));
  write_csv(files.add("infections.csv"), outbreak::infections_table(simulation));
  files.add(kScenarioFile).write(outbreak::to_toml(simulation.scenario()));
  if (simulation.scenario().map == kMapFile) {
    const std::string map = map_text(simulation.city());
    if (!holds_users_map(files.folder(), map)) files.add(kMapFile).write(map);
  }
  files.add("city.png").write(draw_agents(simulation));
  const std::string animation = film.to_gif(simulation);
  files.add("invasion.gif").write(animation);
  write_invasion_report(files.add(kReportFile), simulation, animation);
}

}  // namespace jostle::cli
