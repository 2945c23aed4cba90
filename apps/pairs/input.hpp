#pragma once

#include <jostle/formats/table.hpp>

#include "pairs/command.hpp"
#include "pairs/shapes.hpp"

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace jostle::cli {

/// The rows that share a value of the `--by` column, or all rows without one.
struct Group {
  std::string value;
  Shapes shapes;
};

struct PairsInput {
  formats::Table table;
  std::optional<std::size_t> id_column;
  std::optional<std::size_t> by_column;
  std::vector<Group> groups;  ///< In order of value.
  std::size_t skipped_rows = 0;
};

/// Reads and checks all the input, so that no fault in it can interrupt the output.
[[nodiscard]] PairsInput read_pairs_input(const PairsArguments& arguments);

}  // namespace jostle::cli
