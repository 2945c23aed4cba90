#include "zombies/scenario_arguments.hpp"

#include <jostle/core/error.hpp>

#include "output/progress.hpp"

#include <algorithm>
#include <filesystem>

namespace jostle::cli {
namespace {

std::string without_spaces(const std::string& text) {
  const std::size_t first = text.find_first_not_of(' ');
  return first == std::string::npos ? "" : text.substr(first, text.find_last_not_of(' ') + 1 - first);
}

// Other things are easily given in a scenario's place, and the reader's own error would not help with them.
outbreak::Scenario load(const std::string& name) {
  try {
    const outbreak::LoadedScenario loaded = outbreak::load_scenario(name);
    warn(loaded.warnings);
    return loaded.scenario;
  } catch (const Error&) {
    for (const char* ending : {".map", ".png", ".tmx", ".tmj", ".geojson", ".geojson.gz"}) {
      if (name.ends_with(ending)) throw Error(name + ": is not a scenario; give a map with --map");
    }
    if (std::error_code error; name.find('=') != std::string::npos && !std::filesystem::exists(name, error)) {
      throw Error(name + ": is not a scenario file; give each setting its own --set or --vary");
    }
    throw;
  }
}

}  // namespace

outbreak::Scenario make_scenario(const ScenarioArguments& arguments) {
  outbreak::Scenario scenario;
  if (arguments.scenario) scenario = load(*arguments.scenario);
  for (const auto& [key, value] : arguments.shorthands) outbreak::set_setting(scenario, key, value);
  if (!arguments.solid_layers.empty()) {
    scenario.solid_layers = arguments.solid_layers;
    // Setting them again holds them to the setting's limit.
    outbreak::set_setting(scenario, "solid_layers", outbreak::get_setting(scenario, "solid_layers"));
  }
  if (arguments.field_size) {
    scenario.map = "field";
    scenario.width = arguments.field_size->x;
    scenario.height = arguments.field_size->y;
  }
  for (const std::string& assignment : arguments.assignments) {
    const auto [key, value] = split_assignment("--set", assignment);
    outbreak::set_setting(scenario, key, value);
  }
  // A scenario that is printed names the table, which must be found from wherever that is saved.
  if (!scenario.starts.empty())
    scenario.starts = std::filesystem::absolute(scenario.starts).lexically_normal().string();
  return scenario;
}

bool is_about_a_drop(const Error& error) { return std::string_view(error.what()).starts_with("a drop's "); }

std::string source_of_drops(const ScenarioArguments& arguments) {
  for (const std::string& assignment : arguments.assignments) {
    if (split_assignment("--set", assignment).first == "drops") return "";
  }
  return arguments.scenario ? *arguments.scenario + ": " : "";
}

std::pair<std::string, std::string> split_assignment(const char* option, const std::string& text) {
  const std::size_t equals = text.find('=');
  if (equals == std::string::npos) throw Error(option + (" is \"" + text) + "\", but must be KEY=VALUE");
  return {without_spaces(text.substr(0, equals)), without_spaces(text.substr(equals + 1))};
}

std::string plain_setting(const outbreak::Scenario& scenario, const std::string& key) {
  if (key == "solid_layers" && scenario.solid_layers.size() == 1) {
    const std::string& name = scenario.solid_layers.front();
    if (name.find_first_of(",[\"'\n") == std::string::npos) return name;
  }
  std::string text = outbreak::get_setting(scenario, key);
  std::erase(text, '\n');
  return text.starts_with('"') ? text.substr(1, text.size() - 2) : text;
}

}  // namespace jostle::cli
