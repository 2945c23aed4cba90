#pragma once

#include <jostle/formats/text_file.hpp>

#include "formats/sample.hpp"

#include <cstddef>
#include <span>
#include <string>
#include <vector>

namespace jostle::detail {

struct Header {
  std::vector<std::string> names;  ///< Empty if the table has no header.
  std::size_t line = 0;            ///< Of the header, or else of the first row.
  std::size_t rows_from_line = 0;  ///< All above it is title, header or units.
};

/// Tells the header from titles above it and rows below. Throws `Error` if the file is empty, or if the line
/// above the rows could be either a title or a header that does not fit them.
[[nodiscard]] Header find_header(const formats::TextFile& file, const Sample& sample,
                                 std::span<const std::string> expected_names);

}  // namespace jostle::detail
