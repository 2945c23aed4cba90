#pragma once

#include "harness/figures.hpp"

#include <string_view>

namespace jostle::bench {

/// Both print a column for each figure that `figures` has.
void print_heading(const Figures& figures);
void print_row(std::string_view engine, const Figures& figures);

}  // namespace jostle::bench
