#pragma once

#include <jostle/core/error.hpp>
#include <jostle/formats/text_file.hpp>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace jostle::detail {
struct Sample;
}

namespace jostle::formats {

/// Settings for reading a table. Whatever you leave out is detected.
struct TableOptions {
  std::optional<char> delimiter{};     ///< A space stands for any run of spaces and tabs.
  std::optional<char> decimal_mark{};  ///< '.' or ','.
  /// The column names that you will ask for. They help to tell the header from a title above it.
  std::vector<std::string> expected_names{};
};

/// Thrown for a number such as "1,234" if the decimal mark is not known. Set `TableOptions::decimal_mark` to
/// read it.
class AmbiguousNumber : public Error {
 public:
  using Error::Error;
};

/// A table of text, as people and spreadsheets save it. Make one with `read_table`.
///
/// Cells may be separated by commas, semicolons, tabs, bars or runs of spaces, and may be quoted. The file
/// may have a header, a title, blank rows and `#` comments.
///
/// Rows and columns count from 0, and the header does not count as a row. Errors name the file, the line and
/// the cause.
class Table {
 public:
  Table(const Table& other) = default;
  Table(Table&& other) noexcept = default;
  /// If memory runs out, this table is unchanged.
  Table& operator=(const Table& other) { return *this = Table(other); }
  Table& operator=(Table&& other) noexcept = default;
  ~Table() = default;

  /// The number of rows, not counting the header, comments and blank rows.
  [[nodiscard]] std::size_t rows() const { return lines_.size(); }
  [[nodiscard]] std::size_t columns() const { return columns_; }
  /// The name of the file.
  [[nodiscard]] const std::string& name() const { return file_.name; }
  /// The names of the columns; empty if there is no header.
  [[nodiscard]] std::span<const std::string> header() const { return header_; }

  /// The column called `name`, if there is one. If no name matches exactly, case and units are ignored, so
  /// "x" finds "X (m)". Throws `Error` if several columns match equally well.
  [[nodiscard]] std::optional<std::size_t> find_column(std::string_view name) const;
  /// The column with this name. If there is none, the text is read as a column's number, counted from 1.
  /// Throws `Error` if that fails too.
  [[nodiscard]] std::size_t column(std::string_view name_or_number) const;

  /// A cell as it was written, without its quotes or the spaces around it. Throws `Error` if there is no such
  /// cell.
  [[nodiscard]] std::string text(std::size_t row, std::size_t column) const;
  /// A column as numbers. A cell that is empty or says NA, N/A, #N/A, NaN or null gives NaN.
  /// Throws `AmbiguousNumber`, or `Error` if there is no such column or any other cell is not a finite
  /// number.
  [[nodiscard]] std::vector<double> numbers(std::size_t column) const;
  /// The start of a message about a cell: `file:line: column "x" is "abc"`. Throws as `text` does.
  [[nodiscard]] std::string describe(std::size_t row, std::size_t column) const;
  /// The line of the file on which a row starts, from 1. Throws `Error` if there is no such row.
  [[nodiscard]] std::size_t line(std::size_t row) const;

 private:
  struct Extent {
    std::uint32_t begin = 0;
    std::uint32_t size = 0;
  };

  friend Table read_table(const std::filesystem::path& path, const TableOptions& options);
  friend Table parse_table(TextFile file, const TableOptions& options);
  friend class TableReader;
  Table() = default;
  Table(TextFile file, const TableOptions& options);

  [[nodiscard]] Table without_rows() const;  // What a later piece of the same file starts from.
  void add_rows(const detail::Sample& sample, std::size_t from_line);
  void add_row(std::span<const std::string_view> cells, std::size_t line);
  std::size_t add_plain_rows(std::string_view text, std::size_t line);  // Returns the bytes that it took.
  // Each goes on from the row after those in `values`. The first stops, and gives false, at a cell that is
  // not a plain number.
  bool add_plain_numbers(std::size_t column, char mark, std::vector<double>& values) const;
  void add_numbers(std::size_t column, std::vector<double>& values) const;
  void check_cell(std::size_t row, std::size_t column) const;
  [[nodiscard]] std::string_view raw(std::size_t row, std::size_t column) const;
  [[nodiscard]] double number(std::size_t row, std::size_t column, char mark) const;
  [[nodiscard]] bool any_cell_has(std::size_t column, std::string_view characters) const;
  [[nodiscard]] std::optional<char> shown_decimal_mark(std::size_t column) const;
  [[nodiscard]] std::optional<char> decimal_mark(std::size_t column) const;

  TextFile file_;
  std::optional<char> given_decimal_mark_;
  char delimiter_ = ',';
  std::size_t columns_ = 0;
  std::size_t header_line_ = 0;
  std::vector<std::string> header_;
  std::vector<Extent> cells_;  // Row after row, pointing into the file's text.
  std::vector<std::uint32_t> lines_;
  // For a later piece of a file: the lines above its text, and the mark that each column showed in the first.
  std::size_t lines_before_ = 0;
  std::vector<std::optional<char>> earlier_marks_;
};

/// Throws `Error` if the file cannot be read, is past a limit, holds no table, or has a row with the wrong
/// number of cells.
[[nodiscard]] Table read_table(const std::filesystem::path& path, const TableOptions& options = {});
/// The same for a table in memory: `parse_table({"name", bytes})`.
[[nodiscard]] Table parse_table(TextFile file, const TableOptions& options = {});

}  // namespace jostle::formats
