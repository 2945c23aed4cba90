#include <jostle/spatial/find_pairs.hpp>
#include <jostle/world/world.hpp>

#include "apps/program.hpp"
#include "apps/tables.hpp"
#include "support/expect.hpp"

#include <sys/resource.h>

#include <cmath>
#include <map>

namespace jostle {
namespace {

using Values = std::map<std::string, double>;

Lines lines_of(const std::string& project_file) {
  std::ostringstream text;
  text << std::ifstream(JOSTLE_PROJECT_DIRECTORY "/" + project_file).rdbuf();
  return split(text.str(), '\n');
}

// From lines such as "inline constexpr std::size_t kMaxItems = std::size_t{1} << 28;".
Values limits_in_header() {
  Values values;
  for (std::string line : lines_of("include/jostle/core/limits.hpp")) {
    if (!line.starts_with("inline constexpr")) continue;
    std::erase(line, '\'');
    const Lines words = split(line, ' ');
    values[words.at(3)] =
        words.size() > 6 && words[6] == "<<" ? std::exp2(std::stod(words.at(7))) : std::stod(words.at(5));
  }
  return values;
}

// From such as "±10¹⁵", "65,536" or "4 KiB".
double value_in_manual(const std::string& cell) {
  const Lines raised{"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹", "⁻"};
  std::string base;
  std::string exponent;
  for (std::size_t i = 0; i < cell.size(); ++i) {
    if (cell[i] >= '0' && cell[i] <= '9') base += cell[i];
    for (std::size_t digit = 0; digit < raised.size(); ++digit) {
      if (cell.substr(i).starts_with(raised[digit])) exponent += digit < 10 ? std::to_string(digit) : "-";
    }
  }
  const double unit = cell.find("iB") == std::string::npos
                          ? 1
                          : std::pow(1024, std::string(" KMG").find(cell[cell.find("iB") - 1]));
  return unit * std::pow(std::stod(base), exponent.empty() ? 1 : std::stod(exponent));
}

TEST(Limits, TheManualsTableEqualsTheHeader) {
  Values missing = limits_in_header();
  ASSERT_GT(missing.size(), 20U);
  for (const std::string& line : lines_of("docs/limits.md")) {
    if (!line.ends_with("` |")) continue;
    const Lines cells = split(line, '|');
    const std::string name = split(cells.at(3), '`').at(1);
    ASSERT_TRUE(missing.contains(name)) << name;
    EXPECT_DOUBLE_EQ(value_in_manual(cells[2]), missing[name]) << name;
    missing.erase(name);
  }
  EXPECT_EQ(missing, Values{});
}

// The test, and all that it runs, may have 1 GiB.
class Capped : public ProgramTest {
 protected:
  void SetUp() override {
    ProgramTest::SetUp();
    ASSERT_EQ(getrlimit(RLIMIT_AS, &usual_), 0);
#ifdef JOSTLE_SANITIZED
    GTEST_SKIP() << "a sanitizer needs more address space";
#endif
    const rlimit cap{rlim_t{1} << 30U, usual_.rlim_max};
    ASSERT_EQ(setrlimit(RLIMIT_AS, &cap), 0);
  }
  void TearDown() override {
    setrlimit(RLIMIT_AS, &usual_);
    ProgramTest::TearDown();
  }

  [[nodiscard]] testing::AssertionResult is_map_refused(const std::string& name, const std::string& text,
                                                        const std::string& words) const {
    write(name, text);
    return is_refused("jostle zombies --threads 1 --map " + name, words);
  }

 private:
  rlimit usual_{};
};

std::string tiled(const std::string& side, const std::string& body) {
  return "<map width='" + side + "' height='" + side + "' tilewidth='1' tileheight='1'>" + body + "</map>";
}

TEST_F(Capped, AHeaderThatClaimsTooMuchIsRefused) {
  EXPECT_TRUE(is_map_refused("a.map", "height 1000000000\nwidth 1000000000\nmap\n", "limit of 268435456"));
  EXPECT_TRUE(is_map_refused("a.tmx", tiled("1000000000", ""), "past the limit"));
  EXPECT_TRUE(is_map_refused("a.tmj", R"({"type": "map", "width": 1000000000, "height": 1000000000})",
                             "past the limit"));
}

TEST_F(Capped, AHeaderAtTheLimitWithNoDataIsRefused) {
  EXPECT_TRUE(is_map_refused("a.map", "height 16384\nwidth 16384\nmap\n", "ends after 0 of its 16384 rows"));
  for (const std::string data : {"encoding='csv'>0", "encoding='base64'>AAAAAA==",
                                 "encoding='base64' compression='zlib'>eJxjYGBgAAAABAAB"}) {
    EXPECT_TRUE(is_map_refused("a.tmx", tiled("8192", "<layer><data " + data + "</data></layer>"),
                               "cut off after 1 of its 8192 x 8192"));
  }
}

TEST_F(Capped, TooManyPairsToHoldAreRefused) {
  const std::vector<Vec2> centers(30'000);
  const std::vector<double> radii(centers.size(), 1);
  for (const int threads : {1, 2}) {
    EXPECT_THROW(static_cast<void>(find_pairs(centers, radii, {.threads = threads})), Error);
  }
}

TEST_F(Capped, DeepNestingIsRefused) {
  std::string groups;
  std::string lists;
  for (int i = 0; i < 100'000; ++i) {
    groups += "<a>";
    lists += "[\n";
  }
  EXPECT_TRUE(is_map_refused("a.tmx", groups, "not closed"));
  EXPECT_TRUE(is_map_refused("a.tmj", "{\"a\":" + lists, "nesting is past the limit of 128"));
  write("s.toml", "drops = " + lists);
  EXPECT_TRUE(is_refused("jostle zombies s.toml", "nesting is past the limit of 256"));
}

TEST_F(Capped, AnEndlessOrEnormousFileIsRefused) {
  for (const std::string command : {"pairs", "map", "play", "zombies", "zombies --map", "sweep --out o"}) {
    EXPECT_TRUE(is_refused("jostle " + command + " /dev/zero", "/dev/zero: is not a text file"));
  }
  EXPECT_TRUE(is_refused("ln -s /dev/zero z.png; jostle zombies --map z.png", "another kind of file"));
  EXPECT_TRUE(is_refused("yes 2>&- | jostle zombies /dev/stdin", "larger than the limit of 4194304"));
  EXPECT_TRUE(is_refused("ulimit -v 200000; yes 1,2 2>&- | jostle pairs",
                         "standard input: there is not enough memory"));
  EXPECT_TRUE(is_refused("truncate -s 3G big; jostle pairs big", "big: is larger than the limit"));
  EXPECT_TRUE(is_refused("mkdir r; mv big r/checkpoint.bin; jostle zombies --resume r", "not enough memory"));
}

TEST_F(Capped, HugeCountsAreRefused) {
  EXPECT_TRUE(is_refused("jostle zombies --humans 1e12", "from 0 to 268435456"));
  EXPECT_TRUE(is_refused("jostle zombies --humans 2e8 --zombies 2e8", "together are past the limit"));
  EXPECT_TRUE(is_refused("jostle zombies --humans 2e8", "more people than fit"));
  EXPECT_TRUE(is_refused("jostle zombies --set width=1e9", "but the limit is"));
  EXPECT_TRUE(is_refused("jostle zombies --humans 2e8 --size 1e6x1e6", "there is not enough memory"));
  EXPECT_TRUE(is_refused("jostle sweep --seeds 1000000 --vary kill_rate=1,2 --out o", "but the limit is"));
}

// One thread, because each one more reserves address space that it does not use.
TEST_F(Capped, ThePairsOfAHeapAreCountedAndWrittenIn200Megabytes) {
  const std::string heap =
      "yes 1,1,1,1 2>&- | head -n 30000 > heap; ulimit -v 195000; jostle pairs heap --threads 1 ";
  for (const std::string options :
       {"--x 1 --y 2 --within 0 --index grid", "--x 1 --y 2 --radius 1 --index quadtree", "--box 1,2,3,4"}) {
    EXPECT_EQ(output_of(heap + options + " --count"), "449985000\n");
    EXPECT_TRUE(output_of(heap + options + " | sed -n '30001{p;q}'").starts_with("2,3,"));
  }
}

TEST_F(Capped, AHundredThousandBodiesAtOnePointGetAClearError) {
  for (const Index index : {Index::kGrid, Index::kQuadtree}) {
    for (const Shape& shape : {Shape(Circle{0.5}), Shape(Box{1, 1})}) {
      for (const int threads : {1, 2}) {
        World world({.index = index, .threads = threads});
        for (int i = 0; i < 100'000; ++i) world.add({.shape = shape});
        EXPECT_TRUE(fails_with("spread the bodies out", [&] { world.step(1.0 / 60); }));
      }
    }
  }
}

}  // namespace
}  // namespace jostle
