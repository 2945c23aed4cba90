#pragma once

#include <jostle/outbreak/simulation.hpp>

#include "output/folder.hpp"
#include "report/film.hpp"

#include <string>
#include <vector>

namespace jostle::cli {

inline constexpr const char* kCheckpointFile = "checkpoint.bin";
inline constexpr const char* kRunsFile = "runs.csv";
inline constexpr const char* kScenarioFile = "scenario.toml";
/// The copy of a map file that lets a folder's scenario repeat wherever the folder goes.
inline constexpr const char* kMapFile = "city.map";

/// `scenario` as a folder of results holds it: with `kMapFile` for any map file, after which it is then
/// named.
[[nodiscard]] outbreak::Scenario with_copied_map(outbreak::Scenario scenario);
/// The content of `kMapFile`, in the Moving AI format.
[[nodiscard]] std::string map_text(const TileGridDef& city);

/// The names of the files that `add_results` writes.
[[nodiscard]] std::vector<std::string> result_files(const outbreak::Scenario& scenario);

void add_results(FileSet& files, const outbreak::Simulation& simulation, const Film& film);

}  // namespace jostle::cli
