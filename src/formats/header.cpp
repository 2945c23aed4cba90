#include "formats/header.hpp"

#include <jostle/core/error.hpp>

#include "formats/column_name.hpp"
#include "formats/number.hpp"
#include "formats/strings.hpp"

#include <algorithm>
#include <utility>

namespace jostle::detail {
namespace {

using Names = std::vector<std::string>;

Names names_in(const TableRecord& record, char delimiter) {
  Names names;
  for (const std::string_view cell : record.cells) {
    if (delimiter == ' ' && is_unit(cell) && !names.empty()) {
      names.back().append(" ").append(cell);
    } else {
      names.emplace_back(trimmed(unquoted(cell)));
    }
  }
  return names;
}

std::size_t count_expected(const Names& names, std::span<const std::string> expected_names) {
  return static_cast<std::size_t>(std::count_if(
      names.begin(), names.end(), [&](const std::string& name) { return is_among(name, expected_names); }));
}

bool holds_only_units(const TableRecord& record) {
  return std::all_of(record.cells.begin(), record.cells.end(), [](std::string_view cell) {
    return bare(cell).empty() || is_unit(bare(cell)) || is_usual_unit(bare(cell));
  });
}

// A title may stand alone or be padded with empty cells; the header has the expected names, or else the most.
const TableRecord* best_header(const Sample& sample, std::span<const std::string> expected_names) {
  const TableRecord* best = nullptr;
  std::pair<std::size_t, std::size_t> best_merit;
  bool below_rows = false;
  for (const TableRecord& record : sample.records) {
    if (record.is_comment) continue;
    if (sample.looks_like_row(record)) {
      below_rows = true;
      continue;
    }
    const Names names = names_in(record, sample.delimiter);
    const std::size_t expected = count_expected(names, expected_names);
    const auto filled = static_cast<std::size_t>(
        std::count_if(names.begin(), names.end(), [](const std::string& name) { return !is_missing(name); }));
    const bool fits = names.size() == sample.width && filled >= std::min<std::size_t>(sample.width, 2);
    const bool is_candidate = expected >= 2 || (fits && !below_rows);
    if (is_candidate && std::pair(expected, filled) > best_merit) {
      best = &record;
      best_merit = {expected, filled};
    }
  }
  return best;
}

// Scientific programs write their header as a comment, often with spaces whatever the delimiter.
Names names_in_comment(const TableRecord& comment, const Sample& sample, const TableRecord& first_row) {
  for (const char delimiter : {sample.delimiter, ' '}) {
    TableRecord record;
    if (!RecordReader(comment.comment, delimiter).next(record) || sample.looks_like_row(record)) continue;
    Names names = names_in(record, delimiter);
    if (names.size() == sample.width || names.size() == first_row.used_width()) return names;
  }
  return {};
}

// Without a header, all that has the width of a row is one, and so is never dropped as a title.
const TableRecord& find_first_row(const TextFile& file, const Sample& sample) {
  const TableRecord* above = nullptr;
  for (const TableRecord& record : sample.records) {
    const bool fits = record.cells.size() == sample.width && record.used_width() > 1;
    if (!record.is_comment && (fits || sample.looks_like_row(record))) {
      if (above == nullptr || above->is_comment || above->used_width() == 1) return record;
      reject_line(file, above->line,
                  "the header has " + std::to_string(above->cells.size()) + " cells, but the rows have " +
                      std::to_string(sample.width) + "; if this line is a title, start it with #");
    }
    above = &record;
  }
  throw Error(file.name + ": holds no table");
}

// The last comment above the rows is their header if it fits them. An earlier one needs the expected names
// too.
Header without_header_row(const TextFile& file, const Sample& sample,
                          std::span<const std::string> expected_names) {
  const TableRecord& first_row = find_first_row(file, sample);
  const std::span<const TableRecord> preamble(sample.records.data(), &first_row);
  Header header{.line = first_row.line};
  bool has_expected_names = false;
  for (const TableRecord& record : preamble) {
    if (!record.is_comment) {
      header.rows_from_line = record.line + 1;
      continue;
    }
    Names names = names_in_comment(record, sample, first_row);
    const bool is_expected = count_expected(names, expected_names) >= 2;
    if (has_expected_names && !is_expected) continue;
    has_expected_names = is_expected;
    header.line = names.empty() ? first_row.line : record.line;
    header.names = std::move(names);
  }
  return header;
}

// Rows above the header, as when two files were joined, must not be dropped as titles.
void check_titles(const TextFile& file, const Sample& sample, const TableRecord& header) {
  for (const TableRecord& record : std::span<const TableRecord>(sample.records.data(), &header)) {
    if (record.is_comment || record.cells.size() != sample.width) continue;
    std::size_t numbers = 0;
    bool fits = true;
    for (std::size_t i = 0; i < sample.width; ++i) {
      if (!sample.holds_numbers[i]) continue;
      ++numbers;
      fits = fits && is_number(bare(record.cells[i]));
    }
    if (!fits || numbers < 2) continue;
    reject_line(file, record.line,
                "this row is above the header on line " + std::to_string(header.line) +
                    "; if it is a title, start it with # and a space");
  }
}

}  // namespace

Header find_header(const TextFile& file, const Sample& sample, std::span<const std::string> expected_names) {
  const TableRecord* const record = best_header(sample, expected_names);
  if (record == nullptr) return without_header_row(file, sample, expected_names);
  check_titles(file, sample, *record);
  const bool units_follow = record != &sample.records.back() && holds_only_units(record[1]);
  return {names_in(*record, sample.delimiter), record->line, record[units_follow ? 1 : 0].line + 1};
}

}  // namespace jostle::detail
