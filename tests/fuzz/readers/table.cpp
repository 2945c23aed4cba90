#include <jostle/formats/csv.hpp>
#include <jostle/formats/table.hpp>

#include "fuzz/targets/targets.hpp"

#include <algorithm>
#include <cmath>

namespace jostle::fuzz {
namespace {

using formats::Table;

/// The length chooses them, so that an input is a plain file.
formats::TableOptions options_for(Bytes input) {
  formats::TableOptions options;
  const std::size_t bits = input.size();
  if (bits % 2 == 0) options.expected_names = {"id", "x", "y", "radius"};
  if (bits % 7 == 0) options.delimiter = ",;\t |"[bits % 5];
  if (bits % 3 == 0) options.decimal_mark = bits % 9 == 0 ? ',' : '.';
  return options;
}

void read_every_way(const Table& table) {
  expect(table.header().empty() || table.header().size() == table.columns(), "the header names each column");
  for (const char* name : {"x", "2"}) {
    accepts([&] { expect(table.column(name) < table.columns(), "a column that is found exists"); });
  }
  for (std::size_t column = 0; column < std::min<std::size_t>(table.columns(), 8); ++column) {
    if (table.rows() > 0) expect(table.describe(0, column).starts_with("table:"), "messages name the file");
    accepts([&] {
      const std::vector<double> numbers = table.numbers(column);
      expect(numbers.size() == table.rows(), "a column has a number for each row");
      for (const double number : numbers) expect(!std::isinf(number), "numbers are finite or missing");
    });
  }
}

/// As the program writes ids: each cell on a row of its own, before two numbers.
void write_and_read_back(const std::vector<std::string>& cells) {
  std::string text = "id,x,y\n";
  for (const std::string& cell : cells) text += formats::csv_cell(cell) + ",1.5,2\n";
  const Table table =
      formats::parse_table(formats::decode_text("written", text), {.expected_names = {"id", "x", "y"}});
  expect(table.rows() == cells.size() && table.columns() == 3, "a written table keeps its shape");
  for (std::size_t row = 0; row < cells.size(); ++row) {
    const std::string cell = table.text(row, 0);
    const bool may_be_formula = cells[row].find_first_of("=+-@") != std::string::npos;
    expect(cell == cells[row] || (may_be_formula && cell == '\'' + cells[row]), "a written cell reads back");
    expect(!cell.starts_with('=') && !cell.starts_with('@'), "no written cell is a formula");
  }
}

}  // namespace

void try_table(Bytes input) {
  std::optional<Table> table;
  if (!accepts([&] {
        table = formats::parse_table(formats::decode_text("table", std::string(text_of(input))),
                                     options_for(input));
      })) {
    return;
  }
  read_every_way(*table);
  std::vector<std::string> cells(table->header().begin(), table->header().end());
  for (std::size_t row = 0; row < table->rows(); ++row) {
    for (std::size_t column = 0; column < table->columns(); ++column)
      cells.push_back(table->text(row, column));
  }
  write_and_read_back(cells);
}

}  // namespace jostle::fuzz
