#pragma once

#include <jostle/formats/table.hpp>

#include "pairs/command.hpp"
#include "pairs/shapes.hpp"

#include <cstddef>
#include <span>
#include <string>
#include <vector>

// From the columns of a table to shapes, for `jostle pairs` and `jostle contacts`.

namespace jostle::cli {

/// The numbers that make a shape, a column each: x, y and radius, or left, top, width and height.
struct Measures {
  std::vector<std::vector<double>> columns;

  /// Whether any of the row's cells was empty.
  [[nodiscard]] bool is_empty(std::size_t row) const;
  void add_shape(Shapes& shapes, std::size_t row) const;
};

[[nodiscard]] formats::TableOptions table_options(const PairsArguments& arguments);
/// The table's columns that hold the measures. A radius that is the same for all has none.
[[nodiscard]] std::vector<std::size_t> measure_columns(const formats::Table& table,
                                                       const PairsArguments& arguments);
/// Throws `Error` for a cell that is no number or is out of range.
[[nodiscard]] Measures read_measures(const formats::Table& table, std::span<const std::size_t> columns,
                                     const PairsArguments& arguments);
/// Throws it again with the option that settles it.
[[noreturn]] void reject_ambiguous(const formats::AmbiguousNumber& error);
/// Says so if the columns' names do not go with `--lon-lat` or its absence.
[[nodiscard]] std::vector<std::string> measure_warnings(const formats::Table& table,
                                                        std::span<const std::size_t> columns,
                                                        const PairsArguments& arguments);

}  // namespace jostle::cli
