#include <jostle/formats/table.hpp>

#include "formats/records.hpp"
#include "formats/separators.hpp"
#include "formats/strings.hpp"

// The quick way through the rows that programs write. It stops at any line that needs thought, and gives the
// same cells as `RecordReader` for the rest.

namespace jostle::formats {
namespace {

// Whether the cell surely ends here, and not at a quote further on.
bool is_whole(std::string_view cell) {
  return !cell.starts_with('"') || (cell.size() > 2 && cell.back() == '"' && cell[cell.size() - 2] != '"');
}

// A blank row and a comment are no rows.
bool starts_row(std::string_view cell) { return !detail::bare(cell).empty() && cell.front() != '#'; }

}  // namespace

std::size_t Table::add_plain_rows(std::string_view text, std::size_t line) {
  const char* const origin = file_.text.data();
  const bool joins_delimiters = delimiter_ == ' ';
  detail::Separators separators(text, delimiter_);
  std::size_t taken = 0;
  std::size_t column = 0;
  for (std::size_t start = 0, end = separators.next(); end < text.size();
       start = end + 1, end = separators.next()) {
    std::string_view cell(text.data() + start, end - start);
    if (!detail::is_visible_ascii(text[start]) || (end > start && !detail::is_visible_ascii(text[end - 1])))
      cell = detail::trimmed(cell);
    if (!cell.empty() || !joins_delimiters) {
      if (column == columns_ || !is_whole(cell) || (column == 0 && !starts_row(cell))) break;
      Extent& extent = cells_.emplace_back();
      extent.begin = static_cast<std::uint32_t>(cell.data() - origin);
      extent.size = static_cast<std::uint32_t>(cell.size());
      ++column;
    }
    if (text[end] != '\n') continue;
    if (column != columns_) break;
    lines_.push_back(static_cast<std::uint32_t>(line++));
    taken = end + 1;
    column = 0;
  }
  cells_.resize(rows() * columns_);
  return taken;
}

}  // namespace jostle::formats
