#include "zombies/safeguards.hpp"

#include <jostle/core/error.hpp>
#include <jostle/formats/text_file.hpp>

#include "zombies/results.hpp"

namespace jostle::cli {
namespace {

[[noreturn]] void reject_input(const std::string& file, const char* kind) {
  throw Error(fmt::format("{}: is the {}, but results take that name; rename it, or choose another --out",
                          file, kind));
}

}  // namespace

bool file_says(const std::filesystem::path& file, const std::string& text) {
  try {
    return std::filesystem::is_regular_file(file) && formats::read_text_file(file).text == text;
  } catch (const Error&) {
    return false;
  }
}

void refuse_other_results(const Folder& folder, const char* marker, const char* kind) {
  if (!folder.holds(marker)) return;
  throw Error(fmt::format("{}: holds {} ({}); choose another folder", folder.path().string(), kind, marker));
}

void refuse_to_replace(const Folder& folder, const std::vector<std::string>& names) {
  for (const std::string& name : names) {
    if (!folder.holds(name)) continue;
    throw Error((folder.path() / name).string() + ": already exists; choose another --out, or give --force");
  }
}

void refuse_to_replace_changed(const Folder& folder, const std::vector<std::string>& names,
                               const char* remedy) {
  for (const std::string& name : names) {
    if (!folder.holds_users(name)) continue;
    throw Error(fmt::format("{}: would be replaced, but is not as the last report lists it; {}",
                            (folder.path() / name).string(), remedy));
  }
}

void refuse_to_replace_scenario(const Folder& folder, const ScenarioArguments& arguments) {
  if (arguments.scenario && is_same_file(*arguments.scenario, folder.path() / kScenarioFile) &&
      folder.holds_users(kScenarioFile)) {
    reject_input(*arguments.scenario, "scenario");
  }
}

void refuse_to_replace_starts(const std::filesystem::path& folder, const outbreak::Scenario& scenario) {
  for (const std::string& name : result_files(scenario)) {
    if (is_same_file(scenario.starts, folder / name)) reject_input(scenario.starts, "table of starts");
  }
}

void refuse_to_replace_map(const std::filesystem::path& folder, const outbreak::Scenario& scenario,
                           const MapCopy& copy) {
  const std::string& map = scenario.map;
  if (is_same_file(map, folder / "city.png") ||
      (is_same_file(map, folder / copy.name) && !file_says(map, copy.text))) {
    reject_input(map, "map");
  }
}

bool holds_users_map(const Folder& folder, const MapCopy& copy) {
  return folder.holds_users(copy.name) && file_says(folder.path() / copy.name, copy.text);
}

}  // namespace jostle::cli
