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
  std::vector<std::string> ids;  ///< Only where the table is streamed, and so cannot be asked for them.
};

struct PairsInput {
  formats::Table table;
  std::optional<std::size_t> id_column;
  std::optional<std::size_t> by_column;
  std::vector<Group> groups;  ///< In order of value.
  bool is_streamed = false;   ///< Then there are no `groups`, and `table` is only the first piece.
  std::size_t rows = 0;
  std::size_t skipped_rows = 0;
  std::vector<std::string> warnings;
};

/// An input that knows its columns of ids and groups, and has no groups yet.
[[nodiscard]] PairsInput input_with_columns(formats::Table table, const PairsArguments& arguments);

/// Reads and checks all the input, so that no fault in it can interrupt the output.
[[nodiscard]] PairsInput read_pairs_input(const PairsArguments& arguments);

}  // namespace jostle::cli
