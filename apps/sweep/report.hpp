#pragma once

#include "output/folder.hpp"
#include "sweep/plan.hpp"
#include "sweep/summary.hpp"

#include <vector>

namespace jostle::cli {

/// Adds summary.csv, outcome.svg and report.html.
void add_sweep_report(FileSet& files, const Plan& plan, const std::vector<Summary>& summaries);

}  // namespace jostle::cli
