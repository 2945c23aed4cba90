#include "pairs/sorted_input.hpp"

#include <jostle/core/limits.hpp>
#include <jostle/formats/table_reader.hpp>

#include "pairs/labels.hpp"
#include "pairs/measures.hpp"

#include <filesystem>

namespace jostle::cli {
namespace {

using formats::Table;
using TakeGroup = FunctionRef<void(const Group&)>;

// A smaller file can be held even if it is gzip, which shrinks text about a thousandfold at most.
constexpr std::size_t kLeastStreamedBytes = limits::kMaxFileBytes / 1024;

// The last group may go on in the next piece, so it stays in `group`.
void add_piece(const Table& piece, const Measures& measures, PairsInput& input, Group& group,
               TakeGroup take) {
  for (std::size_t row = 0; row < piece.rows(); ++row, ++input.rows) {
    if (measures.is_empty(row)) {
      ++input.skipped_rows;
      continue;
    }
    std::string value = piece.text(row, *input.by_column);
    if (value != group.value) {
      const bool has_rows = !group.shapes.rows.empty();
      if (has_rows && label_rank(value) < label_rank(group.value)) {
        throw Error(piece.describe(row, *input.by_column) + ", but a table past the limit of " +
                    std::to_string(limits::kMaxFileBytes) + " bytes must be sorted by that column");
      }
      if (has_rows) take(group);
      group = {std::move(value)};
    }
    measures.add_shape(group.shapes, row);
    group.shapes.rows.back() = input.rows;
    if (input.id_column) group.ids.push_back(piece.text(row, *input.id_column));
  }
}

PairsInput read_groups(formats::TableReader& reader, const PairsArguments& arguments, TakeGroup take) {
  std::optional<Table> piece = reader.next();
  PairsInput input = input_with_columns(piece.value(), arguments);
  const std::vector<std::size_t> columns = measure_columns(input.table, arguments);
  input.warnings = measure_warnings(input.table, columns, arguments);
  input.is_streamed = true;
  Group group;
  for (; piece; piece = reader.next())
    add_piece(*piece, read_measures(*piece, columns, arguments), input, group, take);
  if (!group.shapes.rows.empty()) take(group);
  return input;
}

}  // namespace

std::optional<PairsInput> check_sorted_input(const PairsArguments& arguments) {
  if (!arguments.by || !arguments.plot.empty() || arguments.file == "-") return std::nullopt;
  std::error_code is_no_file;
  const std::uintmax_t size = std::filesystem::file_size(arguments.file, is_no_file);
  if (is_no_file || size < kLeastStreamedBytes) return std::nullopt;
  formats::TableReader reader(arguments.file, table_options(arguments));
  try {
    return read_groups(reader, arguments, [](const Group&) {});
  } catch (const Error&) {
    if (size > limits::kMaxFileBytes || reader.bytes_read() > limits::kMaxFileBytes) throw;
    return std::nullopt;  // Reading it whole either mends the fault or reports it.
  }
}

void for_each_group(const PairsArguments& arguments, const PairsInput& input, TakeGroup take) {
  for (const Group& group : input.groups) take(group);
  if (!input.is_streamed) return;
  formats::TableReader reader(arguments.file, table_options(arguments));
  read_groups(reader, arguments, take);
}

}  // namespace jostle::cli
