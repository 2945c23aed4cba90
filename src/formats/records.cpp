#include "formats/records.hpp"

#include <jostle/core/limits.hpp>

#include "formats/strings.hpp"

#include <algorithm>
#include <array>

namespace jostle::detail {
namespace {

// A spreadsheet's error values start with '#' too, and their rows must not vanish.
bool starts_comment(std::string_view text) {
  constexpr std::array<std::string_view, 7> kErrors{"#N/A",   "#DIV/0!", "#VALUE!", "#REF!",
                                                    "#NAME?", "#NUM!",   "#NULL!"};
  return text.starts_with('#') &&
         std::none_of(kErrors.begin(), kErrors.end(), [&](auto error) { return text.starts_with(error); });
}

}  // namespace

std::size_t TableRecord::used_width() const {
  std::size_t width = cells.size();
  while (width > 0 && bare(cells[width - 1]).empty()) --width;
  return width;
}

bool RecordReader::next(TableRecord& record) {
  while (!rest_.empty()) {
    record.line = line_;
    record.cells.clear();
    rest_.remove_prefix(skip_padding(0));
    record.is_comment = starts_comment(rest_);
    if (record.is_comment) {
      // A quote in a comment must not reach into the lines below.
      record.comment = take_line(rest_).substr(1);
      RecordReader(record.comment, delimiter_).read_cells(record.cells);
    } else {
      read_cells(record.cells);
    }
    ++line_;
    if (record.used_width() > 0) return true;
  }
  return false;
}

void RecordReader::read_cells(std::vector<std::string_view>& cells) {
  for (bool more = true; more;) {
    rest_.remove_prefix(skip_padding(0));
    const std::string_view cell = take_cell();
    // One cell past the limit shows that it is passed.
    if ((delimiter_ != ' ' || !cell.empty()) && cells.size() <= limits::kMaxTableColumns)
      cells.push_back(cell);
    if (rest_.empty()) return;
    more = rest_.front() != '\n';
    rest_.remove_prefix(1);
  }
}

std::string_view RecordReader::take_cell() {
  std::size_t size = quoted_size();
  if (size > 0) line_ += static_cast<std::size_t>(std::count(rest_.begin(), rest_.begin() + size, '\n'));
  while (!ends_cell(size)) ++size;
  const std::string_view cell = trimmed(rest_.substr(0, size));
  rest_.remove_prefix(size);
  return cell;
}

// The size of the quoted cell that comes next, or 0. Quotes that do not enclose a whole cell are plain text.
std::size_t RecordReader::quoted_size() const {
  if (!rest_.starts_with('"')) return 0;
  std::size_t close = rest_.find('"', 1);
  while (close != std::string_view::npos && rest_.substr(close + 1).starts_with('"')) {
    close = rest_.find('"', close + 2);
  }
  if (close == std::string_view::npos) return 0;
  return ends_cell(close + 1) || ends_cell(skip_padding(close + 1)) ? close + 1 : 0;
}

std::size_t RecordReader::skip_padding(std::size_t from) const {
  while (from < rest_.size() && (rest_[from] == ' ' || (rest_[from] == '\t' && delimiter_ != '\t'))) ++from;
  return from;
}

bool RecordReader::ends_cell(std::size_t at) const {
  if (at == rest_.size()) return true;
  const char c = rest_[at];
  return c == delimiter_ || c == '\n' || (c == '\t' && delimiter_ == ' ');
}

std::string unquoted(std::string_view cell) {
  if (!is_quoted(cell)) return std::string(cell);
  std::string text;
  for (std::size_t i = 1; i + 1 < cell.size(); ++i) {
    text += cell[i];
    if (cell[i] == '"' && cell[i + 1] == '"') ++i;
  }
  return text;
}

}  // namespace jostle::detail
