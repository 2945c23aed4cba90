#include <jostle/core/random.hpp>
#include <jostle/formats/csv.hpp>
#include <jostle/formats/table.hpp>

#include "support/expect.hpp"

#include <cmath>
#include <cstdlib>
#include <string>
#include <vector>

namespace jostle::formats {
namespace {

using Numbers = std::vector<double>;

Table table_of(std::string bytes, TableOptions options = {}) {
  options.expected_names = {"x", "y"};
  return parse_table({"t.csv", std::move(bytes)}, options);
}

Numbers column_of(const std::string& bytes, std::string_view name, const TableOptions& options = {}) {
  const Table table = table_of(bytes, options);
  return table.numbers(table.column(name));
}

testing::AssertionResult is_refused(const std::string& bytes, std::string_view words,
                                    std::string_view name = "x") {
  return fails_with(words, [&] { return column_of(bytes, name); });
}

std::string as_utf16(std::u16string_view text, bool little_endian) {
  std::string bytes;
  for (const char16_t unit : text) {
    bytes += static_cast<char>(little_endian ? unit : unit >> 8U);
    bytes += static_cast<char>(little_endian ? unit >> 8U : unit);
  }
  return bytes;
}

TEST(Table, ReadsOneTableHoweverItWasSaved) {
  for (const char* bytes : {
           "id,x,y\n007,1.5,-2\nb,30,4.25\n",
           "id,x,y\r\n007,1.5,-2\r\nb,30,4.25",
           "id,x,y\r007,1.5,-2\rb,30,4.25\r\x1a",
           "\xef\xbb\xbfid,x,y\n007,1.5,-2\nb,30,4.25\n",
           "id;x;y\n007;1,5;-2\nb;30;4,25\n",
           "sep=;\nid;x;y\n007;1.5;-2\nb;30;4.25\n",
           "id\tx\ty\n007\t1,5\t-2\nb\t30\t4,25\n",
           "id|x|y\n007|1.5|-2\nb|30|4.25\n",
           "  id   x (m)  y [m]\n 007   1,5  -2,0\n   b\t30,0  4,25  \n",
           "id, x, y\n007 , 1.5, -2\nb, 30,\302\2404.25\n",
           "\"id\",\"x\",\"y\"\n\"007\",\"1,5\",\"-2\"\n\"b\",\"30\",\"4,25\"\n",
           "id,x,y,\n007,1.5,-2,\nb,30,4.25,\n",
           "id,x,y\n007,1.5,-2,\nb,30,4.25,,\n",
           "id,x,y,\n007,1.5,-2\nb,30,4.25\n",
           "Survey of 3 May, north field\n\nid,x,y\n\n007,1.5,-2\n,,\nb,30,4.25\n\n",
           "Survey,2024,\nby,Ann,Lee\nid,x,y\n007,1.5,-2\nb,30,4.25\n",
           "# a \"note\nid,x,y\n# b,1,2\n007,1.5,-2\nb,30,4.25\n",
           "# 25 fps\n# id x/m y/m\n007\t1.5\t-2\nb\t30\t4.25\n",
           "# id x y\n# made by me\n007\t1.5\t-2\t\nb\t30\t4.25\t\n",
           "#id,x,y\n007,1.5,-2\nb,30,4.25\n",
           " ID , X (m),Y [m]\n007,1.5,-2\nb,30,4.25\n",
           "id,x,y\n,m,-\n007,1.5,-2\nb,30,4.25\n",
           "```csv\nid,x,y\n007,1.5,-2\nb,30,4.25\n```\n",
           "id,x,y\r\r\n007,１．５,－２\r\r\nb,30,4.25\r\r\n",
           "id,x,y\n,(m),(m)\n007,1.5,-2\nb,30,4.25\n",
           "id,x,y\n007,+15e-1,\342\210\2222\nb,3E+01,4.250\n",
       }) {
    SCOPED_TRACE(bytes);
    const Table table = table_of(bytes);
    EXPECT_EQ(table.numbers(table.column("x")), (Numbers{1.5, 30}));
    EXPECT_EQ(table.numbers(table.column("y")), (Numbers{-2, 4.25}));
    EXPECT_EQ(table.text(0, table.column("id")), "007");
  }
}

TEST(Table, WithoutAHeaderKeepsTheFirstRow) {
  for (const char* bytes : {"a,1.5,2\nb,3.5,4\n", "a 1,5 2\nb 3,5 4\n", "a;1,5;2\nb;3,5;4\n",
                            "Survey\na,1.5,2\nb,3.5,4\n", "x,1.5,2\ny,3.5,4\n"}) {
    EXPECT_EQ(column_of(bytes, "2"), (Numbers{1.5, 3.5})) << bytes;
  }
  EXPECT_EQ(column_of("1,5;2,5\n3,5;4,5\n", "2"), (Numbers{2.5, 4.5}));
  EXPECT_TRUE(is_refused("1,2\n3,4\n", "no header, so give a number from 1 to 2"));
}

TEST(Table, DecodesUtf16AndWindows1252) {
  constexpr std::u16string_view kText = u"\ufeffid,x,y\r\n\u00e9\u20ac\U0001F9DF,1,2\r\n";
  for (const bool little_endian : {true, false}) {
    for (const std::u16string_view text : {kText, kText.substr(1)}) {
      EXPECT_EQ(table_of(as_utf16(text, little_endian)).text(0, 0), "\xc3\xa9\xe2\x82\xac\xf0\x9f\xa7\x9f");
    }
  }
  EXPECT_EQ(table_of("id,x,y\n\xe9\x80,1,2\n").text(0, 0), "\xc3\xa9\xe2\x82\xac");
}

TEST(Table, QuotedCellsHoldDelimitersQuotesAndLineEnds) {
  const Table table = table_of("id,x,y\n\"a,\"\"b\"\"\nc\",1,2\n5\" nail,3,oops\n");
  EXPECT_EQ(table.text(0, 0), "a,\"b\"\nc");
  EXPECT_EQ(table.text(1, 0), "5\" nail");
  EXPECT_EQ(table.describe(1, 2), "t.csv:4: column \"y\" is \"oops\"");
}

TEST(Table, AMarkThatMayGroupThousandsIsNotGuessed) {
  for (const char* bytes : {"x;y\n1,234;5\n", "x;y\n1.234;5\n", "x\ty\n1,234\t5\n", "x,y\n\"1,234\",5\n",
                            "x,y\n\"1,234\",5\n2.5,6\n"}) {
    EXPECT_THROW(column_of(bytes, "x"), AmbiguousNumber) << bytes;
  }
  EXPECT_EQ(column_of("x;y\n1,234;5\n", "x", {.decimal_mark = ','}), Numbers{1.234});
  EXPECT_EQ(column_of("x;y\n1,234;5\n", "x", {.decimal_mark = '.'}), Numbers{1234});
  EXPECT_EQ(column_of("x;y\n1,234;0,5\n", "x"), Numbers{1.234});
  EXPECT_EQ(column_of("x\ty\n1,199\t1\n1,200.5\t1\n", "x"), (Numbers{1199, 1200.5}));
  EXPECT_EQ(column_of("x,y\n1.234,5\n", "x"), Numbers{1.234});
  EXPECT_EQ(column_of("x;y\n1.234,5;1\n2 000,5;1\n", "x"), (Numbers{1234.5, 2000.5}));
  EXPECT_TRUE(is_refused("x;y\n1,5;1\n2.5;1\n", "t.csv:3: column \"x\" is \"2.5\", but the decimal mark"));
}

TEST(Table, MissingValuesAreNan) {
  const Numbers values = column_of("x,y\n,1\nNA,2\n3,4\n", "x");
  ASSERT_EQ(values.size(), 3U);
  EXPECT_TRUE(std::isnan(values[0]) && std::isnan(values[1]));
  EXPECT_EQ(values[2], 3);
}

TEST(Table, RefusesWhatIsNoNumber) {
  for (const std::string cell : {"abc", "1.5m", "inf", "1e999", "0x10", "+-1", "1 2", "1.2.3", "-"}) {
    EXPECT_TRUE(is_refused("x,y\n1,2\n" + cell + ",4\n", "t.csv:3: column \"x\" is \"" + cell + '"'));
  }
}

TEST(Table, ABadFirstRowIsNotTakenForAHeader) {
  EXPECT_TRUE(is_refused("x,y\nabc,def\n1,2\n3,4\n", "t.csv:2: column \"x\" is \"abc\""));
  EXPECT_TRUE(is_refused("a,b\nabc,def\n1,2\n3,4\n", "t.csv:2: column \"a\" is \"abc\"", "1"));
  EXPECT_TRUE(is_refused("abc,5\n1,2\n3,4\n", "t.csv:1: column 1 is \"abc\"", "1"));
}

TEST(Table, ASpreadsheetErrorIsNotTakenForAComment) {
  EXPECT_TRUE(is_refused("x,y\n1,2\n#DIV/0!,4\n", "t.csv:3: column \"x\" is \"#DIV/0!\""));
  EXPECT_TRUE(is_refused("x;y\n1;2\n#WERT!;4\n", "t.csv:3: this could be a row or a comment"));
  EXPECT_EQ(column_of("x,y\n1,2\n#N/A,4\n#5,6\n", "y"), (Numbers{2, 4}));
}

TEST(Table, RefusesRowsThatDoNotFit) {
  EXPECT_TRUE(is_refused("x,y,z\n1,2,3\n4,5\n6,7,8\n", "t.csv:3: the row has 2 cells, but the table has 3"));
  EXPECT_TRUE(is_refused("x,y\n1,5,2,5\n3,5,4,5\n", "t.csv:2: the row has 4 cells, but the table has 2"));
  EXPECT_TRUE(is_refused("a,b\n1,5,2,5\n3,5,4,5\n", "t.csv:1: the header has 2 cells", "1"));
  EXPECT_TRUE(is_refused("id,x,y\na,1,2\n#b,3,4\n", "t.csv:3: this could be a row or a comment"));
}

TEST(Table, FindsTheBestMatchingColumn) {
  const Table table = table_of("X,x,y (m),y (ft),2\n1,2,3,4,5\n");
  EXPECT_EQ(table.column("x"), 1U);
  EXPECT_EQ(table.column("Y (FT)"), 3U);
  EXPECT_EQ(table.column("2"), 4U);
  EXPECT_EQ(table.column("3"), 2U);
  EXPECT_TRUE(fails_with("columns 3 and 4 are both called \"y\"", [&] { return table.column("y"); }));
  EXPECT_TRUE(fails_with("no column \"6\"; the columns are \"X\", \"x\"", [&] { return table.column("6"); }));
  EXPECT_TRUE(fails_with("no cell at row 1", [&] { return table.text(1, 0); }));
}

TEST(Table, AHeaderAloneIsAnEmptyTableButNothingIsAnError) {
  EXPECT_EQ(column_of("x;y\n", "y"), Numbers{});
  EXPECT_TRUE(is_refused("", "t.csv: holds no table"));
  EXPECT_TRUE(is_refused("# nothing\n\n", "t.csv: holds no table"));
  EXPECT_TRUE(is_refused(std::string("PK\3\4\0\0 zipped", 13), "t.csv: is not a text file"));
}

TEST(Table, DoesNotGuessThatBracketsOrALastMinusMeanNegative) {
  EXPECT_TRUE(is_refused("x,y\n1,2\n(3.5),4\n", "write it with a minus in front"));
  EXPECT_TRUE(is_refused("x,y\n1,2\n3.5-,4\n", "write it with a minus in front"));
}

TEST(Table, TheExpectedNamesShowTheDelimiter) {
  EXPECT_EQ(column_of("id,x,y\nplot 101 2024 30567 b,1.5,2\n", "x"), Numbers{1.5});
}

TEST(Table, RefusesTooManyColumns) {
  std::string row = "1";
  for (std::size_t i = 0; i < limits::kMaxTableColumns; ++i) row += ",1";
  EXPECT_EQ(table_of(row.substr(2), {.delimiter = ','}).columns(), limits::kMaxTableColumns);
  EXPECT_TRUE(fails_with("t.csv:1: the row is past the limit of 65536 columns",
                         [&] { return table_of(row, {.delimiter = ','}); }));
}

TEST(Table, FindsWindows1252FarIntoAFile) {
  for (std::size_t size = 500; size < 520; ++size) {
    const std::string ascii(size, 'a');
    EXPECT_EQ(decode_text("t", ascii + "\xe9" + ascii).text, ascii + "\xc3\xa9" + ascii);
    EXPECT_EQ(decode_text("t", "\xc3\xa9" + ascii + "\xc3\xa9").text, "\xc3\xa9" + ascii + "\xc3\xa9");
  }
}

TEST(Table, TakesOnlyValidUtf8ForUtf8) {
  const auto decoded = [](const std::string& bytes) { return decode_text("t", "x" + bytes).text.substr(1); };
  for (const char* valid : {"\u0080", "\ud7ff", "\ue000", "\uffff", "\U00010000", "\U0010ffff"})
    EXPECT_EQ(decoded(valid), valid);
  // A lone surrogate, two overlong forms, a code past U+10FFFF, and a character that is cut off or split.
  EXPECT_EQ(decoded("\xed\xa0\x80"), "í\u00a0€");
  EXPECT_EQ(decoded("\xe0\x80\xa9"), "à€©");
  EXPECT_EQ(decoded("\xf0\x80\x80\xa9"), "ð€€©");
  EXPECT_EQ(decoded("\xf4\xa9\x80\x80"), "ô©€€");
  EXPECT_EQ(decoded("\xe2\x82"), "â‚");
  EXPECT_EQ(decoded("\xc3 \xa9"), "Ã ©");
}

TEST(Table, ReplacesWhatIsNoCharacter) {
  using std::string_literals::operator""s;
  EXPECT_EQ(decode_text("t", "\x80\x81\x9d\x9f").text, "€\ufffd\ufffdŸ");
  // A pair of surrogates, a high and a low one alone, and half a unit.
  EXPECT_EQ(decode_text("t", "\xfe\xff\xd8\x3d\xde\x00\xd8\x3d\x00x\xde\x00\x00"s).text,
            "\U0001f600\ufffdx\ufffd\ufffd");
  EXPECT_EQ(decode_text("t", "\xff\xfe\x3d\xd8\x00\xde\x3d\xd8"s).text, "\U0001f600\ufffd");
}

TEST(Table, DecodesTextOfAnyLength) {
  std::string euros;
  for (int i = 0; i < 200'000; ++i) euros += "€";
  EXPECT_TRUE(decode_text("t", std::string(200'000, '\x80')).text == euros);
  EXPECT_TRUE(decode_text("t", euros).text == euros);
  EXPECT_TRUE(decode_text("t", euros + "\xe9").text.starts_with("â‚¬"));
}

TEST(Table, RefusesNumbersThatADoubleCannotHold) {
  EXPECT_EQ(column_of("x,y\n0e-999,1\n5e-324,1\n-0.000,1\n", "x"), (Numbers{0, 5e-324, 0}));
  for (const std::string cell : {"1e-999", "0.001e-322", "1e309", "inf", "0x10"})
    EXPECT_TRUE(is_refused("x,y\n1,2\n3,4\n" + cell + ",5\n", "which is not a number")) << cell;
}

TEST(Table, ReadsNumbersToTheSameBitsAsStrtod) {
  Random random(1);
  std::string text = "x;y\n";
  Numbers expected;
  for (int row = 0; row < 20'000; ++row) {
    std::string number = std::to_string(random.next() >> (random.next() % 64));
    if (row > 100) number.insert(random.next() % (number.size() + 1), ".");
    if (random.next() % 2 == 0) number.insert(0, "-");
    expected.push_back(std::strtod(number.c_str(), nullptr));
    text += number + ';';
    std::replace(number.begin(), number.end(), '.', ',');
    text += number + '\n';
  }
  EXPECT_EQ(column_of(text, "x"), expected);
  EXPECT_EQ(column_of(text, "y"), expected);
}

TEST(Table, KeepsEveryCellAndLineAmongPlainAndAwkwardRows) {
  const std::vector<std::pair<std::string, std::string>> written_and_meant{
      {"a", "a"},
      {"\xc3\xa9", "\xc3\xa9"},
      {" b ", "b"},
      {"\"c\"", "c"},
      {"\"\"", ""},
      {"5\"", "5\""},
      {"\"d,;\t e\"", "d,;\t e"},
      {"\"f\"\", g\"", "f\", g"},
      {"\"h\ni\"", "h\ni"},
      {std::string(70, 'j'), std::string(70, 'j')}};
  Random random(2);
  for (const char delimiter : {',', ';', '\t', ' '}) {
    std::string text = std::string("x") + delimiter + "id" + delimiter + "y\n";
    std::vector<std::pair<std::string, std::ptrdiff_t>> expected;
    for (int row = 0; row < 500; ++row) {
      if (random.next() % 9 == 0) text += random.next() % 2 == 0 ? "\n" : "# 1 2\n";
      const auto& [written, meant] = written_and_meant[random.next() % written_and_meant.size()];
      expected.emplace_back(meant, 1 + std::count(text.begin(), text.end(), '\n'));
      text += std::to_string(row) + delimiter + written + delimiter + "7\n";
    }
    const Table table = table_of(text, {.delimiter = delimiter});
    ASSERT_EQ(table.rows(), expected.size());
    for (std::size_t row = 0; row < table.rows(); ++row) {
      ASSERT_EQ(table.text(row, 1), expected[row].first);
      ASSERT_EQ(table.describe(row, 2),
                "t.csv:" + std::to_string(expected[row].second) + ": column \"y\" is \"7\"");
    }
  }
}

TEST(CsvCell, KeepsTextButDisarmsFormulas) {
  EXPECT_EQ(csv_cell("00501"), "00501");
  EXPECT_EQ(csv_cell("-5"), "-5");
  EXPECT_EQ(csv_cell("a-b"), "a-b");
  EXPECT_EQ(csv_cell("a,\"b\""), "\"a,\"\"b\"\"\"");
  EXPECT_EQ(csv_cell("=A1"), "'=A1");
  EXPECT_EQ(csv_cell("＝A1"), "'＝A1");
  EXPECT_EQ(csv_cell("-1+A1"), "'-1+A1");
  EXPECT_EQ(csv_cell(" @SUM(1,2)"), "\"' @SUM(1,2)\"");
}

}  // namespace
}  // namespace jostle::formats
