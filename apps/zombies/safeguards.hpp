#pragma once

#include <jostle/outbreak/scenario.hpp>

#include "output/folder.hpp"
#include "zombies/map_copy.hpp"
#include "zombies/scenario_arguments.hpp"

#include <string>
#include <vector>

// What keeps the results of a run or a sweep from costing someone a file. Each `refuse_` throws `Error`.

namespace jostle::cli {

/// Whether `file` can be read, and has just that text.
[[nodiscard]] bool file_says(const std::filesystem::path& file, const std::string& text);

/// For a folder that holds `marker`, the file by which `kind` of results is known.
void refuse_other_results(const Folder& folder, const char* marker, const char* kind);
/// For a folder that holds a file of one of these names.
void refuse_to_replace(const Folder& folder, const std::vector<std::string>& names);
/// The same, but only for a file that someone has changed or made. The message ends with `remedy`.
void refuse_to_replace_changed(const Folder& folder, const std::vector<std::string>& names,
                               const char* remedy);
/// For a scenario file of the user's own that results would replace.
void refuse_to_replace_scenario(const Folder& folder, const ScenarioArguments& arguments);
/// For a table of starts that results in `folder` would replace.
void refuse_to_replace_starts(const std::filesystem::path& folder, const outbreak::Scenario& scenario);
/// For a map file that results in `folder` would replace with something else.
void refuse_to_replace_map(const std::filesystem::path& folder, const outbreak::Scenario& scenario,
                           const MapCopy& copy);

/// Whether the folder's file of the copy's name is the user's own, and says the same. It then serves as the
/// copy, but must be neither written nor listed as a result, which a later run might remove.
[[nodiscard]] bool holds_users_map(const Folder& folder, const MapCopy& copy);

}  // namespace jostle::cli
