#pragma once

#include "formats/records.hpp"

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace jostle::detail {

/// The start of a file, split at one delimiter: the evidence for how its table is laid out.
struct Sample {
  char delimiter = ',';
  std::vector<TableRecord> records;
  std::size_t width = 0;            ///< The usual number of cells in a row.
  std::vector<bool> holds_numbers;  ///< For each column.

  /// Whether `record` has numbers where the rows do, as a header or a title has not.
  [[nodiscard]] bool looks_like_row(const TableRecord& record) const;
};

/// Samples `text` with `delimiter`, or else with the one that makes the best table of it.
[[nodiscard]] Sample take_sample(std::string_view text, std::optional<char> delimiter,
                                 std::span<const std::string> expected_names);

}  // namespace jostle::detail
