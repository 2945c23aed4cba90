#pragma once

#include <jostle/outbreak/simulation.hpp>

#include <filesystem>
#include <span>

namespace jostle::cli {

/// Makes `folder`, and throws `Error` if it takes no files: better before a long run than after.
void prepare_results_folder(const std::filesystem::path& folder);

/// Writes counts.csv, agents.csv and city.png. `history` has the counts at the start and after each step.
void write_results(const std::filesystem::path& folder, const outbreak::Simulation& simulation,
                   std::span<const outbreak::Counts> history);

}  // namespace jostle::cli
