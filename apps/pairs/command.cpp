#include "pairs/command.hpp"

#include <jostle/core/error.hpp>
#include <jostle/formats/csv.hpp>
#include <jostle/geometry/side.hpp>

#include "output/file_format.hpp"
#include "output/output.hpp"
#include "output/progress.hpp"
#include "pairs/input.hpp"
#include "pairs/labels.hpp"
#include "pairs/plot.hpp"
#include "pairs/sorted_input.hpp"
#include "platform/platform.hpp"

#include <algorithm>
#include <array>

namespace jostle::cli {
namespace {

double without_negative_zero(double value) { return value + 0.0; }

std::vector<std::string> id_cells(const PairsInput& input, const Group& group) {
  std::vector<std::string> cells;
  cells.reserve(group.shapes.rows.size());
  for (const std::string& id : group.ids) cells.push_back(formats::csv_cell(id));
  if (!cells.empty()) return cells;
  for (const std::size_t row : group.shapes.rows) {
    cells.push_back(input.id_column ? formats::csv_cell(input.table.text(row, *input.id_column))
                                    : std::to_string(row + 1));
  }
  return cells;
}

void write_header(Output& out, const PairsInput& input, char delimiter) {
  constexpr std::array<std::string_view, 6> kColumns{"src", "dst", "normal_x", "normal_y", "depth", "side"};
  if (input.by_column) {
    const auto header = input.table.header();
    const std::string name = header.empty() ? "" : header[*input.by_column];
    out.print("{}{}", group_heading(name, kColumns), delimiter);
  }
  for (const std::string_view column : kColumns)
    out.print("{}{}", column, column == kColumns.back() ? '\n' : delimiter);
}

void write_group(Output& out, const PairsInput& input, const Group& group, const PairOptions& options,
                 Vec2 up, char delimiter) {
  const std::string prefix = input.by_column ? formats::csv_cell(group.value) + delimiter : "";
  const std::string_view row = delimiter == ',' ? "{}{},{},{},{},{},{}\n" : "{}{}\t{}\t{}\t{}\t{}\t{}\n";
  std::vector<std::string> ids;
  group.shapes.for_sorted_pairs(options, [&](std::span<const Pair> pairs) {
    if (ids.empty()) ids = id_cells(input, group);
    for (const Pair pair : pairs) {
      const Distance apart = group.shapes.distance(pair, options.lon_lat);
      // Rounding must not put a pair beyond the distance that it was found within.
      const double gap = std::min(apart.gap, options.within.value_or(0));
      out.print(fmt::runtime(row), prefix, ids[pair.a], ids[pair.b], without_negative_zero(apart.normal.x),
                without_negative_zero(apart.normal.y), without_negative_zero(-gap),
                to_string(side_of(apart.normal, up)));
    }
  });
}

void write_pairs(Output& out, const PairsArguments& arguments, const PairsInput& input,
                 const PairOptions& options, Vec2 up, char delimiter) {
  write_header(out, input, delimiter);
  for_each_group(arguments, input,
                 [&](const Group& group) { write_group(out, input, group, options, up, delimiter); });
}

void write_count(Output& out, const PairsArguments& arguments, const PairsInput& input,
                 const PairOptions& options) {
  std::uint64_t count = 0;
  for_each_group(arguments, input, [&](const Group& group) { count += group.shapes.count_pairs(options); });
  out.print("{}\n", count);
}

}  // namespace

void run_pairs(const PairsArguments& arguments) {
  const std::string table = arguments.file == "-" ? platform::standard_input_path() : arguments.file;
  refuse_to_replace_input(table, arguments.output, "pairs", "table");
  refuse_to_replace_input(table, arguments.plot, "plot", "table");
  std::optional<PairsInput> sorted = check_sorted_input(arguments);
  const PairsInput input = sorted ? std::move(*sorted) : read_pairs_input(arguments);
  const bool y_up = arguments.y_up || arguments.search.lon_lat;
  PairOptions options = arguments.search;
  options.executor = make_executor(options.threads);  // One for all the groups.

  Output out(arguments.output);
  std::optional<Output> plot;
  if (!arguments.plot.empty()) plot.emplace(arguments.plot);
  if (plot && plot->clashes_with(out)) {
    throw Error(arguments.plot + ": cannot take both the plot and the pairs; give -o another file");
  }
  if (arguments.count) check_count_name(arguments.output);
  const char delimiter = arguments.count ? ',' : delimiter_for(arguments.output);
  if (plot) {
    check_png_name(arguments.plot);
    plot->write(plot_pairs(input.groups, options, y_up));
    plot->finish();
  }
  try {
    if (arguments.count) {
      write_count(out, arguments, input, options);
    } else {
      write_pairs(out, arguments, input, options, {0, y_up ? 1.0 : -1.0}, delimiter);
    }
    out.commit();
  } catch (const PipeClosed&) {
    // The reader has seen enough of the pairs, but still wants the plot.
  }
  if (plot) plot->commit();

  warn(input.warnings);
  if (input.skipped_rows > 0) {
    tell(fmt::format("{}: skipped {} of {} rows for an empty cell", input.table.name(), input.skipped_rows,
                     input.rows));
  }
}

}  // namespace jostle::cli
