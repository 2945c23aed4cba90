#include <jostle/formats/csv.hpp>
#include <jostle/formats/table.hpp>
#include <jostle/formats/table_reader.hpp>
#include <jostle/formats/times.hpp>

#include "fuzz/targets/targets.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <memory>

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
    accepts([&] {
      const std::vector<double> times = formats::TimeReader().read(table, column);
      expect(times.size() == table.rows(), "a column has a time for each row");
      for (const double time : times) expect(!std::isinf(time), "times are finite or missing");
    });
  }
}

/// The input may be gzip here. The pieces are small, so that a short input has several.
void read_in_pieces(Bytes input) {
  constexpr std::size_t kPieceBytes = 64;
  constexpr std::uint64_t kMostBytes = 1 << 16;  // A little gzip can unpack to a great deal.
  const auto close = [](std::FILE* stream) { static_cast<void>(std::fclose(stream)); };
  const std::unique_ptr<std::FILE, decltype(close)> file(std::tmpfile());
  expect(file && (input.empty() || std::fwrite(input.data(), input.size(), 1, file.get()) == 1),
         "the input can be put in a file");
  std::rewind(file.get());
  accepts([&] {
    formats::TableReader reader("table", file.get(), options_for(input), kPieceBytes);
    std::optional<std::size_t> columns;
    std::size_t line = 0;
    for (auto piece = reader.next(); piece && reader.bytes_read() < kMostBytes; piece = reader.next()) {
      expect(piece->columns() == columns.value_or(piece->columns()), "all pieces have the same columns");
      columns = piece->columns();
      for (std::size_t row = 0; row < piece->rows(); line = piece->line(row++))
        expect(piece->line(row) > line, "lines go on from piece to piece");
      read_every_way(*piece);
    }
  });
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
  read_in_pieces(input);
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
