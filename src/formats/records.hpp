#pragma once

#include "formats/strings.hpp"

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace jostle::detail {

/// One row of a file. It spans several lines if a quoted cell does.
struct TableRecord {
  std::size_t line = 0;
  bool is_comment = false;              ///< It starts with '#', which `cells` leaves out.
  std::string_view comment;             ///< Only for a comment: what follows the '#'.
  std::vector<std::string_view> cells;  ///< Trimmed, but still in their quotes.

  /// The number of cells, less the empty ones at the end.
  [[nodiscard]] std::size_t used_width() const;
};

/// Splits text into records, and skips those with nothing in them.
class RecordReader {
 public:
  /// A space as `delimiter` stands for any run of spaces and tabs.
  RecordReader(std::string_view text, char delimiter) : rest_(text), delimiter_(delimiter) {}

  /// Fills `record`, whose memory it reuses. False at the end of the text.
  bool next(TableRecord& record);

  /// The text that is yet to be read, and the number of its first line.
  [[nodiscard]] std::string_view rest() const { return rest_; }
  [[nodiscard]] std::size_t line() const { return line_; }
  /// Passes over whole lines that were read in another way.
  void skip(std::size_t bytes, std::size_t lines) {
    rest_.remove_prefix(bytes);
    line_ += lines;
  }

 private:
  void read_cells(std::vector<std::string_view>& cells);
  std::string_view take_cell();
  [[nodiscard]] std::size_t quoted_size() const;
  [[nodiscard]] std::size_t skip_padding(std::size_t from) const;
  [[nodiscard]] bool ends_cell(std::size_t at) const;

  std::string_view rest_;
  char delimiter_;
  std::size_t line_ = 1;
};

[[nodiscard]] inline bool is_quoted(std::string_view cell) {
  return cell.size() >= 2 && cell.front() == '"' && cell.back() == '"';
}
/// A cell without its quotes and the spaces inside them. Doubled quotes stay doubled.
[[nodiscard]] inline std::string_view bare(std::string_view cell) {
  return is_quoted(cell) ? trimmed(cell.substr(1, cell.size() - 2)) : cell;
}
/// The text that a cell stands for.
[[nodiscard]] std::string unquoted(std::string_view cell);

}  // namespace jostle::detail
