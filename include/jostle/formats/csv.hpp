#pragma once

#include <string>
#include <string_view>

namespace jostle::formats {

/// `text` as one cell of a CSV file: quoted where that is needed, and after an apostrophe if a spreadsheet
/// would otherwise run it as a formula.
[[nodiscard]] std::string csv_cell(std::string_view text);

}  // namespace jostle::formats
