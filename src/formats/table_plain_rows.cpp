#include <jostle/formats/table.hpp>

#include "formats/records.hpp"
#include "formats/separators.hpp"
#include "formats/strings.hpp"

#include <array>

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

// By byte: whether a cell that starts or ends with it may have padding or quotes, or start a comment.
constexpr auto kNeedsALook = [] {
  std::array<bool, 256> table{};
  for (const std::string_view padding : detail::kPadding) {
    for (const char end : {padding.front(), padding.back()}) table[static_cast<unsigned char>(end)] = true;
  }
  table['"'] = table['#'] = true;
  return table;
}();

bool is_plain(std::string_view cell) {
  return !cell.empty() && !kNeedsALook[static_cast<unsigned char>(cell.front())] &&
         !kNeedsALook[static_cast<unsigned char>(cell.back())];
}

}  // namespace

std::size_t Table::add_plain_rows(std::string_view text, std::size_t line) {
  const auto origin = static_cast<std::size_t>(text.data() - file_.text.data());
  const std::size_t columns = columns_;
  detail::Separators separators(text, delimiter_);
  std::size_t taken = 0;
  std::size_t column = 0;
  const auto add_cell = [&](std::size_t start, std::size_t size) {
    cells_.push_back({static_cast<std::uint32_t>(origin + start), static_cast<std::uint32_t>(size)});
    ++column;
  };
  for (std::size_t start = 0, end = separators.next(); end < text.size();
       start = end + 1, end = separators.next()) {
    if (const std::string_view written(text.data() + start, end - start); is_plain(written)) [[likely]] {
      add_cell(start, written.size());
    } else if (const std::string_view cell = detail::trimmed(written); !cell.empty() || delimiter_ != ' ') {
      if (!is_whole(cell) || (column == 0 && !starts_row(cell))) break;
      add_cell(static_cast<std::size_t>(cell.data() - text.data()), cell.size());
    }
    if (column > columns) break;
    if (text[end] != '\n') continue;
    if (column != columns) break;
    lines_.push_back(static_cast<std::uint32_t>(line++));
    taken = end + 1;
    column = 0;
  }
  cells_.resize(rows() * columns_);
  return taken;
}

}  // namespace jostle::formats
