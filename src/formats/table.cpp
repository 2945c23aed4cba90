#include <jostle/formats/table.hpp>

#include <jostle/core/limits.hpp>

#include "core/buffer.hpp"
#include "formats/column_name.hpp"
#include "formats/header.hpp"
#include "formats/number.hpp"
#include "formats/records.hpp"
#include "formats/sample.hpp"
#include "formats/strings.hpp"

#include <algorithm>
#include <utility>

namespace jostle::formats {
namespace {

using detail::in_quotes;
using detail::TableRecord;

void check_options(const TableOptions& options) {
  if (options.delimiter && (*options.delimiter == '"' || *options.delimiter == '\n')) {
    throw Error("delimiter is a quote or a line end, but must be another character");
  }
  const char mark = options.decimal_mark.value_or('.');
  if (mark != '.' && mark != ',') {
    throw Error("decimal_mark is " + in_quotes({&mark, 1}) + ", but must be a point or a comma");
  }
}

// A little more than the lines of `text`, as a rule, to reserve memory by. It counts those of a sample that
// is spread over the text, since a pass over all of a large one would add a thirtieth to the time of reading
// it.
std::size_t estimate_lines(std::string_view text) {
  constexpr std::size_t kStretch = 4096;
  constexpr std::size_t kStretches = 64;
  const std::size_t stride = 1 + text.size() / (kStretch * kStretches);
  std::size_t lines = 1;
  for (std::size_t at = 0; at < text.size(); at += stride * kStretch)
    lines += stride * static_cast<std::size_t>(std::ranges::count(text.substr(at, kStretch), '\n'));
  return lines + lines / 16;
}

void check_width(const TextFile& file, const TableRecord& record) {
  if (record.is_comment || record.cells.size() <= limits::kMaxTableColumns) return;
  detail::reject_line(
      file, record.line,
      "the row is past the limit of " + std::to_string(limits::kMaxTableColumns) + " columns");
}

// "#a,0.5,3" may be a row whose first cell starts with '#'. "#1,0.5,3" under numbers is a row commented out.
void check_comment(const TextFile& file, const TableRecord& comment, const detail::Sample& sample) {
  if (comment.cells.size() != sample.width || detail::is_blank(comment.comment.front())) return;
  if (sample.holds_numbers.front() && detail::is_number(comment.cells.front())) return;
  const auto numbers =
      std::count_if(comment.cells.begin() + 1, comment.cells.end(),
                    [](std::string_view cell) { return detail::is_number(detail::bare(cell)); });
  if (numbers < 2 && !sample.looks_like_row(comment)) return;
  detail::reject_line(file, comment.line,
                      "this could be a row or a comment; quote its first cell, or put a space after the #");
}

std::string list_of(std::span<const std::string> names) {
  constexpr std::size_t kMostListed = 20;
  std::string list;
  for (const std::string& name : names.first(std::min(names.size(), kMostListed))) {
    list += (list.empty() ? "" : ", ") + in_quotes(name);
  }
  return names.size() > kMostListed ? list + " and more" : list;
}

}  // namespace

Table::Table(TextFile file, const TableOptions& options)
    : file_(std::move(file)), given_decimal_mark_(options.decimal_mark) {
  check_options(options);
  const detail::Sample sample = detail::take_sample(file_.text, options.delimiter, options.expected_names);
  for (const TableRecord& record : sample.records) check_width(file_, record);
  detail::Header header = detail::find_header(file_, sample, options.expected_names);
  delimiter_ = sample.delimiter;
  header_ = std::move(header.names);
  header_line_ = header.line;
  // A delimiter at the end of the header opens no column that the rows lack.
  while (header_.size() > sample.width && header_.back().empty()) header_.pop_back();
  columns_ = header_.empty() ? sample.width : header_.size();
  add_rows(sample, header.rows_from_line);
}

Table Table::without_rows() const {
  Table layout;
  layout.given_decimal_mark_ = given_decimal_mark_;
  layout.delimiter_ = delimiter_;
  layout.columns_ = columns_;
  layout.header_line_ = header_line_;
  layout.header_ = header_;
  for (std::size_t column = 0; column < columns_; ++column)
    layout.earlier_marks_.push_back(shown_decimal_mark(column));
  return layout;
}

void Table::add_rows(const detail::Sample& sample, std::size_t from_line) {
  const std::size_t lines = estimate_lines(file_.text);
  cells_.reserve(std::min(lines * columns_, file_.text.size() / 2));
  lines_.reserve(std::min(lines, file_.text.size() / 2));
  detail::prefer_huge_pages(cells_.data(), cells_.capacity() * sizeof(Extent));
  detail::prefer_huge_pages(lines_.data(), lines_.capacity() * sizeof(std::uint32_t));
  detail::RecordReader reader(file_.text, delimiter_);
  for (TableRecord record; reader.next(record);) {
    if (record.line < from_line) continue;
    record.line += lines_before_;
    if (record.is_comment) {
      check_comment(file_, record, sample);
      continue;
    }
    check_width(file_, record);
    if (record.cells.size() > columns_) record.cells.resize(std::max(columns_, record.used_width()));
    add_row(record.cells, record.line);
    const std::size_t rows_before = rows();
    const std::size_t bytes = add_plain_rows(reader.rest(), reader.line());
    reader.skip(bytes, rows() - rows_before);
  }
}

void Table::add_row(std::span<const std::string_view> cells, std::size_t line) {
  if (cells.size() != columns_) {
    detail::reject_line(file_, line,
                        "the row has " + std::to_string(cells.size()) +
                            (cells.size() == 1 ? " cell" : " cells") + ", but the table has " +
                            std::to_string(columns_) + " columns");
  }
  for (const std::string_view cell : cells) {
    Extent& extent = cells_.emplace_back();
    extent.begin = static_cast<std::uint32_t>(cell.data() - file_.text.data());
    extent.size = static_cast<std::uint32_t>(cell.size());
  }
  lines_.push_back(static_cast<std::uint32_t>(line - lines_before_));
}

std::optional<std::size_t> Table::find_column(std::string_view name) const {
  using detail::NameMatch;
  for (const NameMatch quality : {NameMatch::kExact, NameMatch::kWithoutCase, NameMatch::kWithoutUnit}) {
    std::optional<std::size_t> found;
    for (std::size_t i = 0; i < header_.size(); ++i) {
      if (detail::match_name(header_[i], name) != quality) continue;
      if (found) {
        detail::reject_line(file_, header_line_,
                            "columns " + std::to_string(*found + 1) + " and " + std::to_string(i + 1) +
                                " are both called " + in_quotes(name) + "; choose one by its number");
      }
      found = i;
    }
    if (found) return found;
  }
  return std::nullopt;
}

std::size_t Table::column(std::string_view name_or_number) const {
  if (const auto named = find_column(name_or_number)) return *named;
  const std::size_t number = detail::whole_number(name_or_number).value_or(0);
  if (number >= 1 && number <= columns_) return number - 1;
  const std::string choices =
      header_.empty() ? "the table has no header, so give a number from 1 to " + std::to_string(columns_)
                      : "the columns are " + list_of(header_);
  detail::reject_line(file_, header_line_,
                      "there is no column " + in_quotes(name_or_number) + "; " + choices);
}

std::string Table::text(std::size_t row, std::size_t column) const {
  check_cell(row, column);
  return detail::unquoted(raw(row, column));
}

std::string Table::describe(std::size_t row, std::size_t column) const {
  const std::string value = text(row, column);
  const bool is_named = !header_.empty() && !header_[column].empty();
  return detail::place(file_, line(row)) + "column " +
         (is_named ? in_quotes(header_[column]) : std::to_string(column + 1)) + " is " +
         (value.empty() ? "empty" : in_quotes(value));
}

std::size_t Table::line(std::size_t row) const {
  check_cell(row, 0);
  return lines_before_ + lines_[row];
}

void Table::check_cell(std::size_t row, std::size_t column) const {
  if (row < rows() && column < columns_) return;
  throw Error(file_.name + ": has no cell at row " + std::to_string(row) + ", column " +
              std::to_string(column));
}

Table parse_table(TextFile file, const TableOptions& options) {
  return {decode_text(std::move(file.name), std::move(file.text)), options};
}

Table read_table(const std::filesystem::path& path, const TableOptions& options) {
  return {read_text_file(path), options};
}

}  // namespace jostle::formats
