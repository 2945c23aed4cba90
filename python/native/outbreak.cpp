#include <jostle/formats/geojson.hpp>
#include <jostle/outbreak/checkpoint.hpp>
#include <jostle/outbreak/city.hpp>
#include <jostle/outbreak/ending.hpp>
#include <jostle/outbreak/tables.hpp>

#include "arrays.hpp"
#include "threads.hpp"
#include "towns.hpp"

// The invasion. Python holds a `Checkpoint`, so that the animation which the program attached goes back to
// it.

namespace jostle::python {
namespace {

using namespace nb::literals;
using outbreak::Checkpoint;
using outbreak::Simulation;

nb::dict to_columns(const std::vector<outbreak::Column>& table) {
  nb::dict columns;
  for (const auto& [name, values] : table) {
    if (const auto* integers = std::get_if<std::vector<std::int64_t>>(&values)) {
      columns[to_text(name)] = to_array<std::int64_t>(*integers, "i8");
    } else if (const auto* numbers = std::get_if<std::vector<double>>(&values)) {
      columns[to_text(name)] = to_array<double>(*numbers, "f8");
    } else {
      nb::list words;
      for (const std::string_view word : std::get<std::vector<std::string_view>>(values))
        words.append(nb::str(word.data(), word.size()));
      columns[to_text(name)] = words;
    }
  }
  return columns;
}

/// They are blamed on the caller of `jostle.zombies` or `jostle.Simulation`, which both come here by one
/// function.
void warn_of(const std::vector<std::string>& warnings) {
  for (const std::string& warning : warnings)
    nb::module_::import_("warnings").attr("warn")(to_text(warning), nb::arg("stacklevel") = 3);
}

/// `town` is None for the scenario's own map, or else a `Town` or the text of a GeoJSON file.
outbreak::LoadedMap map_for(const outbreak::Scenario& scenario, nb::handle town) {
  if (town.is_none()) return without_gil([&] { return outbreak::load_map(scenario); });
  if (!nb::isinstance<nb::bytes>(town)) return {.town = town_of(town)};
  formats::Town parsed = without_gil([&, text = text_of(nb::cast<nb::bytes>(town))] {
    return formats::parse_geojson({"map", text}, {scenario.solid_layers, scenario.cell_size});
  });
  std::vector<std::string> warnings = parsed.warnings;
  return {.town = std::move(parsed), .warnings = std::move(warnings)};
}

/// Gives the run and its town, of which a simulation keeps only the walls. `starts` is None, or the text of
/// that table.
nb::tuple start_outbreak(const nb::bytes& name_or_path, const nb::dict& settings, int threads, Index index,
                         nb::handle town, nb::handle starts) {
  outbreak::LoadedScenario loaded =
      name_or_path.size() == 0 ? outbreak::LoadedScenario{} : outbreak::load_scenario(text_of(name_or_path));
  warn_of(loaded.warnings);
  outbreak::Scenario& scenario = loaded.scenario;
  for (const auto [key, value] : settings)
    outbreak::set_setting(scenario, nb::cast<std::string>(key), text_of(nb::cast<nb::bytes>(value)));
  outbreak::LoadedMap map = map_for(scenario, town);
  if (!starts.is_none()) map.starts = formats::TextFile{"starts", text_of(nb::cast<nb::bytes>(starts))};
  warn_of(map.warnings);
  const nb::object town_used = map.town ? town_object(*map.town) : nb::none();
  const outbreak::Execution execution{.index = index, .executor = make_fork_safe_executor(threads)};
  Checkpoint run =
      without_gil([&] { return Checkpoint{Simulation::on_map(scenario, std::move(map), execution)}; });
  return nb::make_tuple(std::move(run), town_used);
}

Checkpoint load_outbreak(const nb::bytes& saved, int threads, Index index) {
  const auto bytes = std::as_bytes(std::span(saved.c_str(), saved.size()));
  const outbreak::Execution execution{.index = index, .executor = make_fork_safe_executor(threads)};
  return without_gil([&] { return outbreak::load_checkpoint(bytes, execution); });
}

nb::bytes save_outbreak(const Checkpoint& run) {
  const std::vector<std::byte> bytes =
      without_gil([&] { return outbreak::save_checkpoint(run.simulation, run.attachment); });
  return nb::bytes(bytes.data(), bytes.size());
}

void run_outbreak(Checkpoint& run, std::optional<std::uint64_t> most_steps) {
  const ReleasedGil released;
  SignalWatch signals;
  for (std::uint64_t step = 0; step != most_steps && !run.simulation.is_finished(); ++step) {
    run.simulation.step();
    signals.poll();
  }
}

/// The columns of the program's summary.csv, in their order.
nb::dict outcome_of(const Simulation& simulation) {
  const outbreak::Ending ending = outbreak::ending_of(simulation);
  const outbreak::Course course = ending.course.value_or(outbreak::Course{});
  nb::dict outcome;
  outcome["died_out"] = simulation.is_finished() && outbreak::has_died_out(ending, simulation.scenario());
  outcome["humans"] = ending.humans;
  outcome["zombies"] = ending.zombies;
  outcome["zombies_if_won"] = ending.humans == 0 ? nb::cast(ending.zombies) : nb::none();
  outcome["duration"] = course.duration;
  outcome["peak_zombies"] = course.peak_zombies;
  outcome["peak_time"] = course.peak_time;
  outcome["escaped"] = course.escaped;
  return outcome;
}

nb::tuple results_of(const Checkpoint& run) {
  const Simulation& simulation = run.simulation;
  return nb::make_tuple(to_columns(counts_table(simulation)), to_columns(agents_table(simulation)),
                        to_columns(infections_table(simulation)), to_columns(trajectories_table(simulation)),
                        simulation.city(), to_text(to_toml(simulation.scenario())), outcome_of(simulation));
}

nb::dict counts_of(const Checkpoint& run) {
  const auto [humans, zombies, destroyed, bitten, immune, escaped] = run.simulation.counts();
  nb::dict counts;
  for (const auto& [name, count] : {std::pair{"humans", humans},
                                    {"zombies", zombies},
                                    {"destroyed", destroyed},
                                    {"bitten", bitten},
                                    {"immune", immune},
                                    {"escaped", escaped}})
    counts[name] = count;
  return counts;
}

}  // namespace

void bind_outbreak(nb::module_& module) {
  nb::class_<Checkpoint>(module, "Simulation")
      .def("run", &run_outbreak, nb::arg().none())
      .def("step", [](Checkpoint& run) { without_gil([&] { run.simulation.step(); }); })
      .def("is_finished", [](const Checkpoint& run) { return run.simulation.is_finished(); })
      .def("steps", [](const Checkpoint& run) { return run.simulation.steps(); })
      .def("time", [](const Checkpoint& run) { return run.simulation.time(); })
      .def("hash", [](const Checkpoint& run) { return run.simulation.hash(); })
      .def("set_step_limit",
           [](Checkpoint& run, std::uint64_t steps) { run.simulation.set_step_limit(steps); })
      .def("drop_zombies", [](Checkpoint& run, Vec2 position,
                              std::size_t count) { return run.simulation.drop_zombies(position, count); })
      .def("world",
           [](const Checkpoint& run) {
             const std::vector<std::byte> bytes = run.simulation.world().snapshot();
             return nb::bytes(bytes.data(), bytes.size());
           })
      .def("town",
           [](const Checkpoint& run) {
             return run.simulation.town() != nullptr ? town_object(*run.simulation.town()) : nb::none();
           })
      .def("counts", &counts_of)
      .def("results", &results_of)
      .def("checkpoint", &save_outbreak);
  module.def("start_outbreak", &start_outbreak, nb::arg(), nb::arg(), nb::arg(), nb::arg(), nb::arg().none(),
             nb::arg().none());
  module.def("load_outbreak", &load_outbreak);
}

}  // namespace jostle::python
