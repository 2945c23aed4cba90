#include <jostle/formats/table.hpp>

#include "core/buffer.hpp"
#include "formats/number.hpp"
#include "formats/plain_number.hpp"
#include "formats/records.hpp"

#include <algorithm>
#include <limits>

// Reading a table's cells as numbers. The hard part is "1,234" and "1.234", whose mark may group thousands.

namespace jostle::formats {
namespace {

constexpr double kMissing = std::numeric_limits<double>::quiet_NaN();

bool contains(std::string_view text, char c) { return text.find(c) != std::string_view::npos; }

// Whether `cell` has two readings, and `decimal_mark` does not make it the one with decimals.
bool may_be_thousands(std::string_view cell, std::optional<char> decimal_mark) {
  const bool has_other_mark =
      (decimal_mark != '.' && contains(cell, '.')) || (decimal_mark != ',' && contains(cell, ','));
  return has_other_mark && !detail::decimal_mark_shown_by(cell);
}

}  // namespace

std::string_view Table::raw(std::size_t row, std::size_t column) const {
  const Extent extent = cells_[row * columns_ + column];
  return {file_.text.data() + extent.begin, extent.size};
}

bool Table::any_cell_has(std::size_t column, std::string_view characters) const {
  for (std::size_t row = 0; row < rows(); ++row) {
    const auto is_in_cell = [&](char c) { return contains(raw(row, column), c); };
    if (std::all_of(characters.begin(), characters.end(), is_in_cell)) return true;
  }
  return false;
}

std::optional<char> Table::shown_decimal_mark(std::size_t column) const {
  if (!earlier_marks_.empty() && earlier_marks_[column]) return earlier_marks_[column];
  for (std::size_t row = 0; row < rows(); ++row) {
    if (const auto mark = detail::decimal_mark_shown_by(detail::bare(raw(row, column)))) return mark;
  }
  return std::nullopt;
}

std::optional<char> Table::decimal_mark(std::size_t column) const {
  if (given_decimal_mark_) return given_decimal_mark_;
  if (const auto mark = shown_decimal_mark(column)) return mark;
  const bool has_comma = any_cell_has(column, ",");
  // Programs that write commas between cells write points in numbers.
  if (!has_comma && (delimiter_ == ',' || !any_cell_has(column, "."))) return '.';
  for (std::size_t other = 0; other < columns_; ++other) {
    if (const auto mark = shown_decimal_mark(other)) return mark;
  }
  // Semicolons are the delimiter of countries where a point groups thousands.
  if (has_comma || delimiter_ == ';') return std::nullopt;
  return '.';
}

double Table::number(std::size_t row, std::size_t column, char mark) const {
  const std::string_view cell = detail::bare(raw(row, column));
  if (const auto value = detail::parse_number(cell, mark)) return *value;
  if (detail::is_missing(cell)) return kMissing;
  const bool is_bracketed =
      cell.starts_with('(') && cell.ends_with(')') && detail::is_number(cell.substr(1, cell.size() - 2));
  if (is_bracketed || (cell.ends_with('-') && detail::is_number(cell.substr(0, cell.size() - 1)))) {
    throw Error(describe(row, column) + "; if that is a negative number, write it with a minus in front");
  }
  if (!detail::is_number(cell)) throw Error(describe(row, column) + ", which is not a number");
  throw Error(describe(row, column) + ", but the decimal mark of this table is a " +
              (mark == '.' ? "point" : "comma"));
}

bool Table::add_plain_numbers(std::size_t column, char mark, std::vector<double>& values) const {
  const char* const text = file_.text.data();
  const std::span<const Extent> cells = cells_;
  for (std::size_t i = values.size() * columns_ + column; i < cells.size(); i += columns_) {
    double value = 0;
    if (!detail::parse_plain_number(detail::bare({text + cells[i].begin, cells[i].size}), mark, value))
      return false;
    values.push_back(value);
  }
  return true;
}

void Table::add_numbers(std::size_t column, std::vector<double>& values) const {
  const std::optional<char> mark = decimal_mark(column);
  bool trust_groups = given_decimal_mark_.has_value();
  while (!add_plain_numbers(column, mark.value_or(detail::kNoDecimalMark), values)) {
    const std::size_t row = values.size();
    values.push_back(number(row, column, mark.value_or('.')));
    if (trust_groups || !may_be_thousands(detail::bare(raw(row, column)), mark)) continue;
    trust_groups = any_cell_has(column, ".,");  // As "1,200.5" does, which settles it.
    if (!trust_groups) {
      throw AmbiguousNumber(describe(row, column) + ", whose mark could start decimals or group thousands");
    }
  }
}

std::vector<double> Table::numbers(std::size_t column) const {
  if (rows() == 0) return {};
  check_cell(0, column);
  std::vector<double> values;
  values.reserve(rows());
  detail::prefer_huge_pages(values.data(), rows() * sizeof(double));
  // Whole numbers need no mark, and the search for one would take longest in a column of them.
  if (!add_plain_numbers(column, detail::kNoDecimalMark, values)) add_numbers(column, values);
  return values;
}

}  // namespace jostle::formats
