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

/// The names of the files that `add_results` writes.
[[nodiscard]] std::vector<std::string> result_files(const outbreak::Scenario& scenario);

void add_results(FileSet& files, const outbreak::Simulation& simulation, const Film& film);

}  // namespace jostle::cli
