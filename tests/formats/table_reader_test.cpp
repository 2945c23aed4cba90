#include <jostle/formats/table_reader.hpp>
#include <jostle/formats/times.hpp>

#include "support/expect.hpp"

#include <cstdio>
#include <string>
#include <vector>

namespace jostle::formats {
namespace {

using Described = std::vector<std::string>;

void describe_rows(const Table& table, Described& rows) {
  const std::vector<double> numbers = table.numbers(table.column("x"));
  for (std::size_t row = 0; row < table.rows(); ++row)
    rows.push_back(table.describe(row, 0) + ' ' + std::to_string(numbers[row]));
}

Described read_in_pieces(const std::string& bytes, std::size_t piece_bytes) {
  const auto close = [](std::FILE* stream) { static_cast<void>(std::fclose(stream)); };
  const std::unique_ptr<std::FILE, decltype(close)> file(std::tmpfile());
  EXPECT_EQ(std::fwrite(bytes.data(), 1, bytes.size(), file.get()), bytes.size());
  std::rewind(file.get());
  TableReader reader("t.csv", file.get(), {.expected_names = {"x", "y"}}, piece_bytes);
  Described rows;
  while (const auto piece = reader.next()) describe_rows(*piece, rows);
  return rows;
}

std::string many_rows(const std::string& top, const std::string& rows) {
  std::string text = top;
  for (int i = 0; i < 20; ++i) text += rows;
  return text;
}

TEST(TableReader, PiecesOfAnySizeMakeTheWholeTable) {
  for (const std::string& bytes : {
           many_rows("A title\n\nid,x,y\n", "a,1,2\n\n# note\n\"b\n,c\",3.5,4\n5\" tall,6,7\n") + "z,8,9",
           many_rows("\xef\xbb\xbfid;x;y\r\nfirst;1,5;2\r\n", "K\xc3\xb6ln;1,234;2\r\n;;\r\n"),
           many_rows("# id x y\r", "K\xf6ln  1 2\r"),
           many_rows("```\nid,x,y\n", "a,1,2\n") + "```\n",
           // A fence or a byte-order mark means something only at the start of the file.
           many_rows("\xef\xbb\xbf```\nid,x,y\n", "a,1,2\n") + "```\n",
           many_rows("id,x,y\n", "\xff\xfe,1,2\n"),
           many_rows("id,x,y\n", "\xef\xbb\xbf# a,1,2\n"),
       }) {
    Described whole;
    describe_rows(parse_table({"t.csv", bytes}, {.expected_names = {"x", "y"}}), whole);
    for (std::size_t size = 40; size < 90; ++size) ASSERT_EQ(read_in_pieces(bytes, size), whole) << size;
  }
}

TEST(TableReader, FaultsInLaterPiecesNameTheirLines) {
  const std::string start = many_rows("id;x;y\n", "a;1,5;2\n");
  const auto is_refused = [&](const std::string& end, std::string_view words) {
    return fails_with(words, [&] { return read_in_pieces(start + end, 32); });
  };
  EXPECT_TRUE(is_refused("a;1\n", "t.csv:22: the row has 2 cells"));
  EXPECT_TRUE(
      is_refused(many_rows("", "\n\n\n\n\n") + "a;1.5;2\n", "t.csv:122: column \"x\" is \"1.5\", but"));
  EXPECT_TRUE(is_refused(std::string(99, 'a'), "t.csv:22: the row is longer than the limit of 32 bytes"));
  // The blank lines bring the rows in UTF-16 to the start of a piece.
  EXPECT_TRUE(
      is_refused(std::string(25, '\n') + many_rows("", {0, 'a', 0, '\n'}), "t.csv: is not a text file"));
}

std::vector<double> times_in(const Described& cells, std::optional<DateOrder> order = {}) {
  std::string text = "time|x|y\n";
  for (const std::string& cell : cells) text += cell + "|1|2\n";
  return TimeReader(order).read(parse_table({"t.csv", text}, {.delimiter = '|'}), 0);
}

// The seconds are those of `date -u -d '2024-03-21 13:05' +%s`.
TEST(TimeReader, ReadsEverySpellingOfOneTime) {
  for (const char* cell :
       {"2024-03-21 13:05", "2024-03-21T13:05:00.000Z", "2024/3/21 13:05:00 UTC", "2024-03-21T14:35:00+01:30",
        "2024-03-21 08:05:00 -0500", "2024-03-21 15:05:00+02", "20240321T130500Z", "21.03.2024 13:05",
        "21/03/24 13:05", "3/21/2024 1:05:00 PM", "21-Mar-2024 13:05", "March 21st, 2024, 1:05 p.m.",
        "Thu, 21 Mar 2024 13:05:00 GMT"}) {
    EXPECT_EQ(times_in({cell}), std::vector<double>{1711026300}) << cell;
  }
  EXPECT_EQ(times_in({"12:00:01,25 AM", "1:00"}), (std::vector<double>{1.25, 3600}));
  EXPECT_EQ(times_in({"1969-12-31"}), std::vector<double>{-86400});
}

TEST(TimeReader, DoesNotGuess) {
  EXPECT_THROW(times_in({"01/02/1970"}), AmbiguousDate);
  EXPECT_EQ(times_in({"01/02/1970"}, DateOrder::kMonthFirst)[0], 86400);
  EXPECT_EQ(times_in({"01/02/1970", "13/02/1970"})[0], 31 * 86400);
  const auto is_refused = [](const Described& cells, std::string_view words) {
    return fails_with(words, [&] { return times_in(cells); });
  };
  EXPECT_TRUE(is_refused({"13/02/1970", "02/13/1970"}, "have the day first"));
  EXPECT_TRUE(is_refused({"2024-03-21 13:05Z", "2024-03-21 13:05"}, "a date without a time zone, but"));
  EXPECT_TRUE(is_refused({"2024-03-21", "7"}, "which is a number, but"));
  for (const char* cell : {"2023-02-29", "2024-03-21 25:00", "2024-03-21 13:05 CET", "12:34.5", "soon"})
    EXPECT_TRUE(is_refused({cell}, "not a number or a real time")) << cell;
}

}  // namespace
}  // namespace jostle::formats
