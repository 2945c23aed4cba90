#include "contacts/tracks.hpp"

#include "output/progress.hpp"
#include "pairs/measures.hpp"

#include <fmt/format.h>

#include <cmath>

namespace jostle::cli {
namespace {

using formats::Table;

formats::TableReader open_table(const ContactsArguments& arguments, const std::string& name) {
  formats::TableOptions options = table_options(arguments.pairs);
  options.expected_names.push_back(arguments.pairs.id.value_or("id"));
  options.expected_names.push_back(arguments.time);
  if (arguments.pairs.file == "-") return {name, stdin, options};
  return formats::TableReader(arguments.pairs.file, options);
}

[[noreturn]] void reject_empty(const Table& table, std::size_t row, std::size_t column, const char* needed) {
  throw Error(
      fmt::format("{}, but {} is needed; --skip-empty skips such rows", table.describe(row, column), needed));
}

}  // namespace

TrackReader::TrackReader(const ContactsArguments& arguments)
    : arguments_(arguments),
      name_(arguments.pairs.file == "-" ? "standard input" : arguments.pairs.file),
      reader_(open_table(arguments, name_)),
      times_(arguments.date_order) {
  std::error_code has_no_size;
  const std::uintmax_t size = std::filesystem::file_size(arguments.pairs.file, has_no_size);
  if (!has_no_size && arguments.pairs.file != "-") file_size_ = size;
}

void TrackReader::choose_columns(const Table& table) {
  id_column_ = table.column(arguments_.pairs.id.value_or("id"));
  time_column_ = table.column(arguments_.time);
  if (arguments_.pairs.by) group_column_ = table.column(*arguments_.pairs.by);
  if (group_column_ && !table.header().empty()) group_heading_ = table.header()[*group_column_];
  measure_columns_ = measure_columns(table, arguments_.pairs);
  warnings_ = measure_warnings(table, measure_columns_, arguments_.pairs);
}

std::vector<double> TrackReader::read_times(const Table& table) {
  try {
    return times_.read(table, time_column_);
  } catch (const formats::AmbiguousNumber& error) {
    reject_ambiguous(error);
  } catch (const formats::AmbiguousDate& error) {
    throw Error(std::string(error.what()) + "; give --date-order dmy or --date-order mdy");
  }
}

// A double rounds a larger whole number, such as nanoseconds since 1970, which then would match no input row.
bool TrackReader::keeps_text_of(double time) const {
  constexpr double kLargestExactWholeNumber = 0x1p53;
  return has_timestamps() || std::abs(time) >= kLargestExactWholeNumber;
}

bool TrackReader::read_more(std::vector<Sighting>& sightings) {
  const std::optional<Table> table = reader_.next();
  if (!table) return false;
  if (measure_columns_.empty()) choose_columns(*table);
  const Measures measures = read_measures(*table, measure_columns_, arguments_.pairs);
  const std::vector<double> times = read_times(*table);
  rows_ += table->rows();
  for (std::size_t row = 0; row < table->rows(); ++row) {
    const std::string id = table->text(row, id_column_);
    if (!arguments_.pairs.skip_empty) {
      if (id.empty()) reject_empty(*table, row, id_column_, "an id");
      if (std::isnan(times[row])) reject_empty(*table, row, time_column_, "a time");
    } else if (id.empty() || std::isnan(times[row]) || measures.is_empty(row)) {
      ++skipped_rows_;
      continue;
    }
    if (keeps_text_of(times[row]) && (sightings.empty() || sightings.back().time != times[row]))
      time_texts_.try_emplace(times[row], table->text(row, time_column_));
    Sighting sighting{.time = times[row] + 0.0, .line = table->line(row)};  // Adding 0 turns -0 into 0.
    sighting.thing = roster_.number_of(group_column_ ? table->text(row, *group_column_) : "", id);
    for (std::size_t i = 0; i < measures.columns.size(); ++i) sighting.measures[i] = measures.columns[i][row];
    sightings.push_back(sighting);
  }
  return true;
}

std::string TrackReader::take_time_text(double time) {
  if (!keeps_text_of(time)) return fmt::to_string(time);
  time_texts_.erase(time_texts_.begin(), time_texts_.lower_bound(time));
  return time_texts_.at(time);
}

void TrackReader::tell_remarks() const {
  std::vector<std::string> warnings = warnings_;
  if (const auto ids = roster_.find_lookalikes()) {
    warnings.push_back(fmt::format(R"({}: the ids "{}" and "{}" look alike, but count as two)", name_,
                                   ids->first, ids->second));
  }
  warn(warnings);
  if (skipped_rows_ > 0)
    tell(fmt::format("{}: skipped {} of {} rows for an empty cell", name_, skipped_rows_, rows_));
}

}  // namespace jostle::cli
