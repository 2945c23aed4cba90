#pragma once

#include <jostle/formats/csv.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <span>
#include <string>
#include <string_view>
#include <tuple>

namespace jostle::cli {

using LabelRank = std::tuple<bool, double, std::string_view>;

/// What ids and groups are sorted by. Numbers come first, by value, so that frame 9 precedes frame 10.
[[nodiscard]] inline LabelRank label_rank(std::string_view text) {
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  const bool is_number = error == std::errc{} && end == text.data() + text.size() && !std::isnan(number);
  return {!is_number, is_number ? number : 0, text};
}

/// The cell that heads the `--by` column of an output: its name, unless it has none or that of another
/// column.
[[nodiscard]] inline std::string group_heading(std::string_view name,
                                               std::span<const std::string_view> others) {
  const bool is_taken = std::find(others.begin(), others.end(), name) != others.end();
  return name.empty() || is_taken ? "by" : formats::csv_cell(name);
}

}  // namespace jostle::cli
