#include "pairs/input.hpp"

#include "pairs/labels.hpp"
#include "pairs/measures.hpp"

#include <algorithm>
#include <unordered_map>

namespace jostle::cli {
namespace {

using formats::Table;

Table input_table(const PairsArguments& arguments) {
  const formats::TableOptions options = table_options(arguments);
  if (arguments.file == "-") return formats::parse_table(formats::read_standard_input(), options);
  return formats::read_table(arguments.file, options);
}

void form_groups(PairsInput& input, const Measures& measures) {
  std::unordered_map<std::string, std::size_t> group_of;
  if (!input.by_column) input.groups.emplace_back();
  for (std::size_t row = 0; row < input.table.rows(); ++row) {
    if (measures.is_empty(row)) {
      ++input.skipped_rows;
      continue;
    }
    std::size_t group = 0;
    if (input.by_column) {
      const auto [entry, is_new] =
          group_of.try_emplace(input.table.text(row, *input.by_column), group_of.size());
      if (is_new) input.groups.push_back({entry->first});
      group = entry->second;
    }
    measures.add_shape(input.groups[group].shapes, row);
  }
  std::sort(input.groups.begin(), input.groups.end(),
            [](const Group& a, const Group& b) { return label_rank(a.value) < label_rank(b.value); });
}

}  // namespace

PairsInput input_with_columns(Table table, const PairsArguments& arguments) {
  PairsInput input{std::move(table)};
  if (arguments.id) input.id_column = input.table.column(*arguments.id);
  if (arguments.by) input.by_column = input.table.column(*arguments.by);
  return input;
}

PairsInput read_pairs_input(const PairsArguments& arguments) {
  PairsInput input = input_with_columns(input_table(arguments), arguments);
  input.rows = input.table.rows();
  const std::vector<std::size_t> columns = measure_columns(input.table, arguments);
  form_groups(input, read_measures(input.table, columns, arguments));
  input.warnings = measure_warnings(input.table, columns, arguments);
  return input;
}

}  // namespace jostle::cli
