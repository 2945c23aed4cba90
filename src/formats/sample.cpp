#include "formats/sample.hpp"

#include "formats/column_name.hpp"
#include "formats/number.hpp"
#include "formats/strings.hpp"

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

namespace jostle::detail {
namespace {

constexpr std::size_t kSampleRows = 200;

bool holds_number(std::string_view cell) { return is_number(bare(cell)); }

std::vector<TableRecord> first_records(std::string_view text, char delimiter) {
  std::vector<TableRecord> records;
  RecordReader reader(text, delimiter);
  std::size_t rows = 0;
  for (TableRecord record; rows < kSampleRows && reader.next(record);) {
    rows += record.is_comment ? 0 : 1;
    // However many comments there are, the sample stays small and keeps the last, which may be the header.
    if (record.is_comment && records.size() > kSampleRows && records.back().is_comment) records.pop_back();
    records.push_back(record);
  }
  return records;
}

// Records with numbers count most, so that a long title does not outvote a short table.
std::size_t usual_width(const std::vector<TableRecord>& records) {
  std::map<std::size_t, std::size_t> votes;
  for (const TableRecord& record : records) {
    if (record.is_comment) continue;
    const auto numbers = std::count_if(record.cells.begin(), record.cells.end(), holds_number);
    votes[record.cells.size()] += numbers >= 2 ? kSampleRows : 1;
  }
  std::pair<std::size_t, std::size_t> best;
  for (const auto& [width, count] : votes) best = std::max(best, {count, width});
  return best.second;
}

std::vector<bool> number_columns(const Sample& sample) {
  std::vector<int> numbers_less_words(sample.width);
  std::vector<bool> any_number(sample.width);
  for (const TableRecord& record : sample.records) {
    if (record.is_comment || std::none_of(record.cells.begin(), record.cells.end(), holds_number)) continue;
    for (std::size_t i = 0; i < std::min(sample.width, record.cells.size()); ++i) {
      if (is_missing(bare(record.cells[i]))) continue;
      const bool number = holds_number(record.cells[i]);
      numbers_less_words[i] += number ? 1 : -1;
      if (number) any_number[i] = true;
    }
  }
  for (std::size_t i = 0; i < sample.width; ++i) any_number[i] = any_number[i] && numbers_less_words[i] >= 0;
  return any_number;
}

Sample sample_with(std::string_view text, char delimiter) {
  Sample sample{.delimiter = delimiter, .records = first_records(text, delimiter)};
  sample.width = usual_width(sample.records);
  sample.holds_numbers = number_columns(sample);
  return sample;
}

bool holds_expected_names(const TableRecord& record, std::span<const std::string> expected_names) {
  return std::count_if(record.cells.begin(), record.cells.end(), [&](std::string_view cell) {
           return !holds_number(cell) && is_among(bare(cell), expected_names);
         }) >= 2;
}

// The right delimiter gives several columns, and leaves whole numbers in rows of one width: split at commas,
// "1,5;2,5" has two characters in numbers, and at semicolons six.
auto merit(const Sample& sample, std::span<const std::string> expected_names) {
  bool has_expected_header = false;
  std::size_t regular_rows = 0;
  std::size_t number_characters = 0;
  bool has_two_numbers = false;
  for (const TableRecord& record : sample.records) {
    if (record.is_comment || record.cells.size() != sample.width) continue;
    ++regular_rows;
    has_expected_header = has_expected_header || holds_expected_names(record, expected_names);
    int numbers = 0;
    for (const std::string_view cell : record.cells) {
      if (!holds_number(cell)) continue;
      ++numbers;
      number_characters += bare(cell).size();
    }
    has_two_numbers = has_two_numbers || numbers >= 2;
  }
  return std::tuple(sample.width > 1, has_two_numbers, has_expected_header, regular_rows * number_characters,
                    regular_rows);
}

// Excel reads and writes a first line such as "sep=;".
std::optional<char> announced_delimiter(std::string_view text) {
  const std::string_view line = bare(take_line(text));
  if (line.size() == 5 && line.starts_with("sep=")) return line.back();
  return std::nullopt;
}

}  // namespace

bool Sample::looks_like_row(const TableRecord& record) const {
  std::size_t numbers = 0;
  std::size_t words = 0;
  for (std::size_t i = 0; i < std::min(width, record.cells.size()); ++i) {
    if (!holds_numbers[i] || is_missing(bare(record.cells[i]))) continue;
    ++(holds_number(record.cells[i]) ? numbers : words);
  }
  return numbers > 0 && numbers >= words && 2 * record.cells.size() > width;
}

Sample take_sample(std::string_view text, std::optional<char> delimiter,
                   std::span<const std::string> expected_names) {
  if (!delimiter) delimiter = announced_delimiter(text);
  if (delimiter) return sample_with(text, *delimiter);
  Sample best = sample_with(text, ',');
  for (const char candidate : {'\t', ';', '|', ' '}) {
    Sample sample = sample_with(text, candidate);
    if (merit(sample, expected_names) > merit(best, expected_names)) best = std::move(sample);
  }
  return best;
}

}  // namespace jostle::detail
