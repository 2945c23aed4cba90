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

/// Thrown for such a date if no other shows the order, which a `DateOrder` would settle.
class AmbiguousDate : public Error {
 public:
  using Error::Error;
};

/// What a column of times holds. One column holds one kind.
enum class TimeKind : std::uint8_t { kNumber, kTimeOfDay, kLocalDate, kZonedDate };

/// Reads a column of times, from one table or from its pieces in turn.
class TimeReader {
 public:
  explicit TimeReader(std::optional<DateOrder> order = {}) : order_(order) {}

  /// Numbers stay as they are. A timestamp becomes seconds from 1970, and a time of day seconds from
  /// midnight, both to the microsecond. A cell that is empty gives NaN, as in `Table::numbers`.
  /// Throws `AmbiguousDate`, as `Table::numbers` does, or `Error` for a cell that is no time of the column's
  /// kind.
  [[nodiscard]] std::vector<double> read(const Table& table, std::size_t column);

  /// Nothing until a time has been read.
  [[nodiscard]] std::optional<TimeKind> kind() const { return kind_; }

 private:
  [[nodiscard]] double read_timestamp(const Table& table, std::size_t row, std::size_t column);

  std::optional<DateOrder> order_;
  std::optional<TimeKind> kind_;
};

}  // namespace jostle::formats
