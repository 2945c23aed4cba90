#include "zombies/command.hpp"

#include <jostle/core/error.hpp>
#include <jostle/formats/moving_ai.hpp>
#include <jostle/outbreak/city.hpp>
#include <jostle/outbreak/simulation.hpp>

#include "output/output.hpp"
#include "zombies/progress.hpp"
#include "zombies/results.hpp"

#include <utility>
#include <vector>

namespace jostle::cli {
namespace {

using outbreak::Counts;
using outbreak::Simulation;

TileGridDef make_city(const ZombiesArguments& arguments) {
  if (arguments.field_size) return outbreak::open_field(*arguments.field_size);
  const outbreak::Settings& settings = arguments.settings;
  TileGridDef city = arguments.map
                         ? parse_moving_ai_map(read_text_file(*arguments.map))
                         : outbreak::generate_city(settings.humans + settings.zombies, settings.seed);
  city.cell_size = {arguments.cell_size, arguments.cell_size};
  return city;
}

Simulation start(const ZombiesArguments& arguments) {
  outbreak::check(arguments.settings);
  TileGridDef city = make_city(arguments);
  try {
    return {std::move(city), arguments.settings};
  } catch (const Error& error) {
    // The settings are sound, so the fault lies with the map.
    if (arguments.map) throw Error(*arguments.map + ": " + error.what());
    throw;
  }
}

// Returns the counts at the start and after each step.
std::vector<Counts> run(Simulation& simulation, std::uint64_t steps) {
  std::vector<Counts> history{simulation.counts()};
  Progress progress(steps);
  while (simulation.steps() < steps && !simulation.is_over()) {
    simulation.step();
    history.push_back(simulation.counts());
    progress.show(simulation.steps(), history.back());
  }
  return history;
}

void print_summary(const Simulation& simulation, const ZombiesArguments& arguments) {
  const Counts counts = simulation.counts();
  Output out;
  if (arguments.json) {
    // The hash is a string because many JSON readers round integers past 2^53.
    out.print(R"({{"steps": {}, "humans": {}, "zombies": {}, "destroyed": {}, "hash": "{:016x}"}})"
              "\n",
              simulation.steps(), counts.humans, counts.zombies, counts.destroyed, simulation.hash());
  } else {
    out.print("After {} steps: {} humans, {} zombies, {} destroyed (hash {:016x})\n", simulation.steps(),
              counts.humans, counts.zombies, counts.destroyed, simulation.hash());
    if (!arguments.out.empty()) out.print("Wrote counts.csv, agents.csv and city.png in {}\n", arguments.out);
  }
  out.commit();
}

}  // namespace

void run_zombies(const ZombiesArguments& arguments) {
  Simulation simulation = start(arguments);
  if (!arguments.out.empty()) prepare_results_folder(arguments.out);
  const std::vector<Counts> history = run(simulation, arguments.steps);
  if (!arguments.out.empty()) write_results(arguments.out, simulation, history);
  print_summary(simulation, arguments);
}

}  // namespace jostle::cli
