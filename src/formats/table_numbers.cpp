#include <jostle/formats/table.hpp>

#include "formats/number.hpp"
#include "formats/records.hpp"

#include <algorithm>
#include <limits>

// Reading a table's cells as numbers. The hard part is "1,234" and "1.234", whose mark may group thousands.

namespace jostle::formats {
namespace {

bool contains(std::string_view text, char c) { return text.find(c) != std::string_view::npos; }

// Whether `cell` has two readings, and `decimal_mark` does not make it the one with decimals.
bool may_be_thousands(std::string_view cell, std::optional<char> decimal_mark) {
  const bool has_other_mark =
      (decimal_mark != '.' && contains(cell, '.')) || (decimal_mark != ',' && contains(cell, ','));
  return has_other_mark && !detail::decimal_mark_shown_by(cell);
}

}  // namespace

bool Table::any_cell_has(std::size_t column, std::string_view characters) const {
  for (std::size_t row = 0; row < rows(); ++row) {
    const auto is_in_cell = [&](char c) { return contains(raw(row, column), c); };
    if (std::all_of(characters.begin(), characters.end(), is_in_cell)) return true;
  }
  return false;
}

std::optional<char> Table::shown_decimal_mark(std::size_t column) const {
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
  if (detail::is_missing(cell)) return std::numeric_limits<double>::quiet_NaN();
  if (!detail::is_number(cell)) throw Error(describe(row, column) + ", which is not a number");
  throw Error(describe(row, column) + ", but the decimal mark of this table is a " +
              (mark == '.' ? "point" : "comma"));
}

std::vector<double> Table::numbers(std::size_t column) const {
  if (rows() == 0) return {};
  check_cell(0, column);
  const std::optional<char> mark = decimal_mark(column);
  bool trust_groups = given_decimal_mark_.has_value();
  std::vector<double> values(rows());
  for (std::size_t row = 0; row < rows(); ++row) {
    const std::string_view cell = detail::bare(raw(row, column));
    const auto plain = mark == '.' ? detail::parse_plain_number(cell) : std::nullopt;
    values[row] = plain ? *plain : number(row, column, mark.value_or('.'));
    if (plain || trust_groups || !may_be_thousands(cell, mark)) continue;
    trust_groups = any_cell_has(column, ".,");  // As "1,200.5" does, which settles it.
    if (!trust_groups) {
      throw AmbiguousNumber(describe(row, column) + ", whose mark could start decimals or group thousands");
    }
  }
  return values;
}

}  // namespace jostle::formats
