#include <jostle/formats/times.hpp>

#include "formats/number.hpp"
#include "formats/strings.hpp"
#include "formats/timestamp.hpp"

#include <limits>
#include <string>

namespace jostle::formats {
namespace {

std::string time_cell(const Table& table, std::size_t row, std::size_t column) {
  return std::string(detail::trimmed(table.text(row, column)));
}

std::string name_of(TimeKind kind) {
  switch (kind) {
    case TimeKind::kNumber:
      return "a number";
    case TimeKind::kTimeOfDay:
      return "a time without a date";
    case TimeKind::kLocalDate:
      return "a date without a time zone";
    case TimeKind::kZonedDate:
      break;
  }
  return "a date with a time zone";
}

bool starts_with_number(const Table& table, std::size_t column) {
  for (std::size_t row = 0; row < table.rows(); ++row) {
    const std::string cell = time_cell(table, row, column);
    if (!detail::is_missing(cell)) return detail::is_number(cell);
  }
  return false;
}

// The order of the first date that is real in only one.
std::optional<DateOrder> shown_order(const Table& table, std::size_t column) {
  for (std::size_t row = 0; row < table.rows(); ++row) {
    const std::string cell = time_cell(table, row, column);
    const bool fits_day_first = detail::parse_timestamp(cell, DateOrder::kDayFirst).has_value();
    if (fits_day_first != detail::parse_timestamp(cell, DateOrder::kMonthFirst).has_value())
      return fits_day_first ? DateOrder::kDayFirst : DateOrder::kMonthFirst;
  }
  return std::nullopt;
}

bool depends_on_order(std::string_view cell) {
  const auto day_first = detail::parse_timestamp(cell, DateOrder::kDayFirst);
  const auto month_first = detail::parse_timestamp(cell, DateOrder::kMonthFirst);
  if (!day_first || !month_first) return day_first || month_first;
  return day_first->seconds != month_first->seconds;
}

}  // namespace

std::vector<double> TimeReader::read(const Table& table, std::size_t column) {
  if (!kind_ && starts_with_number(table, column)) kind_ = TimeKind::kNumber;
  if (kind_ == TimeKind::kNumber) return table.numbers(column);
  std::vector<double> times(table.rows(), std::numeric_limits<double>::quiet_NaN());
  std::string before;
  for (std::size_t row = 0; row < table.rows(); ++row) {
    std::string cell = time_cell(table, row, column);
    if (row > 0 && cell == before) {
      times[row] = times[row - 1];  // The rows of a frame usually stand together.
    } else if (!detail::is_missing(cell)) {
      times[row] = read_timestamp(table, row, column);
    }
    before = std::move(cell);
  }
  return times;
}

double TimeReader::read_timestamp(const Table& table, std::size_t row, std::size_t column) {
  const std::string cell = time_cell(table, row, column);
  if (!order_ && depends_on_order(cell)) {
    order_ = shown_order(table, column);
    if (!order_) throw AmbiguousDate(table.describe(row, column) + ", whose day or month could come first");
  }
  const auto stamp = detail::parse_timestamp(cell, order_.value_or(DateOrder::kDayFirst));
  if (!stamp && depends_on_order(cell)) {
    throw Error(table.describe(row, column) + ", but the dates of this table have the " +
                (order_ == DateOrder::kDayFirst ? "day" : "month") + " first");
  }
  if (!stamp && !detail::is_number(cell)) {
    throw Error(table.describe(row, column) +
                ", which is not a number or a real time such as 2024-03-01 12:00:00");
  }
  const TimeKind kind = stamp ? stamp->kind : TimeKind::kNumber;
  if (!kind_) kind_ = kind;
  if (!stamp || kind != kind_) {
    throw Error(table.describe(row, column) + ", which is " + name_of(kind) + ", but the first time is " +
                name_of(*kind_));
  }
  return stamp->seconds;
}

}  // namespace jostle::formats
