#pragma once

#include <string>
#include <string_view>

namespace jostle::formats {

/// Formats `text` as one cell of a CSV file. It adds quotes if they are needed, and puts an apostrophe in
/// front if a spreadsheet would otherwise run the text as a formula.
[[nodiscard]] std::string csv_cell(std::string_view text);

}  // namespace jostle::formats
