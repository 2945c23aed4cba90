#include "pairs/input.hpp"

#include <jostle/core/limits.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <tuple>
#include <unordered_map>

namespace jostle::cli {
namespace {

using formats::Table;

// The numbers that make a shape, a column each: x, y and radius, or left, top, width and height.
using Measures = std::vector<std::vector<double>>;
constexpr std::size_t kFirstSize = 2;
constexpr std::size_t kBoxMeasures = 4;

Table input_table(const PairsArguments& arguments) {
  formats::TableOptions options{arguments.delimiter, arguments.decimal_mark, arguments.box};
  // The usual names mark a header even if the columns are chosen by number.
  if (arguments.box.empty()) options.expected_names = {arguments.x, arguments.y, "x", "y"};
  if (arguments.file == "-") return formats::parse_table(formats::read_standard_input(), options);
  return formats::read_table(arguments.file, options);
}

std::optional<std::size_t> radius_column(const Table& table, const PairsArguments& arguments) {
  if (arguments.radius) return std::nullopt;
  if (arguments.radius_column) return table.column(*arguments.radius_column);
  const auto short_name = table.find_column("r");
  const auto long_name = table.find_column("radius");
  if (short_name && long_name) {
    throw Error(table.name() + ": has both a column r and a column radius; choose with --radius-column");
  }
  if (!short_name && !long_name && !arguments.search.within) {
    throw Error(table.name() + ": has no column r or radius; give --radius, --radius-column or --within");
  }
  return short_name ? short_name : long_name;
}

std::vector<double> read_measure(const Table& table, std::size_t column, bool is_size, bool may_be_empty) {
  const double lowest = is_size ? 0 : -limits::kMaxCoordinate;
  std::vector<double> values = table.numbers(column);
  for (std::size_t row = 0; row < values.size(); ++row) {
    if (std::isnan(values[row]) && !may_be_empty) {
      throw Error(table.describe(row, column) + ", but a number is needed; --skip-empty skips such rows");
    }
    if (values[row] < lowest || values[row] > limits::kMaxCoordinate) {
      throw Error(fmt::format("{}, but must be from {:g} to {:g}", table.describe(row, column), lowest,
                              limits::kMaxCoordinate));
    }
  }
  return values;
}

Measures read_measures(const Table& table, const PairsArguments& arguments) {
  std::vector<std::size_t> columns;
  for (const std::string& name : arguments.box) columns.push_back(table.column(name));
  if (columns.empty()) {
    columns = {table.column(arguments.x), table.column(arguments.y)};
    if (const auto radius = radius_column(table, arguments)) columns.push_back(*radius);
  }
  Measures measures;
  for (const std::size_t column : columns) {
    measures.push_back(read_measure(table, column, measures.size() >= kFirstSize, arguments.skip_empty));
  }
  if (measures.size() == kFirstSize) measures.emplace_back(table.rows(), arguments.radius.value_or(0));
  return measures;
}

void add_shape(Shapes& shapes, const Measures& measures, std::size_t row) {
  const Vec2 point{measures[0][row], measures[1][row]};
  shapes.rows.push_back(row);
  if (measures.size() == kBoxMeasures) {
    shapes.boxes.push_back({point, point + Vec2{measures[2][row], measures[3][row]}});
  } else {
    shapes.centers.push_back(point);
    shapes.radii.push_back(measures[2][row]);
  }
}

// Numbers come first, by value, so that frame 9 precedes frame 10.
auto sort_key(const Group& group) {
  const std::string_view text = group.value;
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  const bool is_number = error == std::errc{} && end == text.data() + text.size() && !std::isnan(number);
  return std::tuple(!is_number, is_number ? number : 0, text);
}

void form_groups(PairsInput& input, const Measures& measures) {
  std::unordered_map<std::string, std::size_t> group_of;
  if (!input.by_column) input.groups.emplace_back();
  for (std::size_t row = 0; row < input.table.rows(); ++row) {
    if (std::any_of(measures.begin(), measures.end(),
                    [&](const auto& values) { return std::isnan(values[row]); })) {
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
    add_shape(input.groups[group].shapes, measures, row);
  }
  std::sort(input.groups.begin(), input.groups.end(),
            [](const Group& a, const Group& b) { return sort_key(a) < sort_key(b); });
}

}  // namespace

PairsInput read_pairs_input(const PairsArguments& arguments) {
  PairsInput input{input_table(arguments)};
  if (arguments.id) input.id_column = input.table.column(*arguments.id);
  if (arguments.by) input.by_column = input.table.column(*arguments.by);
  try {
    form_groups(input, read_measures(input.table, arguments));
  } catch (const formats::AmbiguousNumber& error) {
    throw Error(std::string(error.what()) + "; give --decimal-mark point or --decimal-mark comma");
  }
  return input;
}

}  // namespace jostle::cli
