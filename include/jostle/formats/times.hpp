#pragma once

#include <jostle/core/error.hpp>
#include <jostle/formats/table.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace jostle::formats {

/// How to read a date such as 01/02/2024.
enum class DateOrder : std::uint8_t { kDayFirst, kMonthFirst };

/// Thrown for a date such as 01/02/2024 if no other date shows whether the day comes first. Give a
/// `DateOrder` to read it.
class AmbiguousDate : public Error {
 public:
  using Error::Error;
};

/// The kind of time in a column. All the times in one column must be of the same kind.
enum class TimeKind : std::uint8_t { kNumber, kTimeOfDay, kLocalDate, kZonedDate };

/// Reads a column of times, from one table or from its pieces in turn.
class TimeReader {
 public:
  explicit TimeReader(std::optional<DateOrder> order = {}) : order_(order) {}

  /// Reads a column of times as numbers. A number stays as it is, a timestamp becomes seconds since 1970, and
  /// a time of day becomes seconds since midnight. Both are exact to the microsecond. An empty cell gives
  /// NaN.
  ///
  /// Throws `AmbiguousDate` if the order of day and month is not known, and `Error` for a cell that is not a
  /// time of the column's kind. It also throws whatever `Table::numbers` would.
  [[nodiscard]] std::vector<double> read(const Table& table, std::size_t column);

  /// The column's kind of time, or nothing until a time has been read.
  [[nodiscard]] std::optional<TimeKind> kind() const { return kind_; }

 private:
  [[nodiscard]] double read_timestamp(const Table& table, std::size_t row, std::size_t column);

  std::optional<DateOrder> order_;
  std::optional<TimeKind> kind_;
};

}  // namespace jostle::formats
