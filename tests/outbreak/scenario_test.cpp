#include <jostle/core/random.hpp>
#include <jostle/formats/text_file.hpp>

#include "outbreak/fixtures.hpp"
#include "outbreak/settings.hpp"

#include <string>

namespace jostle::outbreak {
namespace {

Scenario parse(const std::string& text) { return parse_scenario({"s.toml", text}); }

testing::AssertionResult is_refused(const std::string& text, std::string_view words) {
  return fails_with(words, [&] { return parse(text); });
}

TEST(Scenario, IsParsedFromRawBytes) {
  const Scenario scenario = parse("name = 'Caf\xe9'\rhumans = 7\r");
  EXPECT_EQ(scenario.name, "Caf\xc3\xa9");
  EXPECT_EQ(scenario.humans, 7U);
}

TEST(Scenario, PrintsAsItReadsBack) {
  EXPECT_TRUE(parse("") == Scenario{});
  EXPECT_TRUE(parse(to_toml({})) == Scenario{});
  Scenario odd{.name = "\"K\xc3\xb6ln\"\n\\u0041\t# <b>",
               .seed = ~std::uint64_t{0},
               .time_step = 1.0 / 3,
               .map = R"(C:\maps\a.png)",
               .width = 1e15,
               .solid_layers = {"a, \"b\"", "[c]", "it's"},
               .kill_rate = 1e-7,
               .drops = {{0.1 + 0.2, {-1.5, 2}, 3}, {7, {0, 0}, 10000}}};
  odd.zombie.start = {{0.1, 0.2}, {0.3, 0.4}};
  EXPECT_TRUE(parse(to_toml(odd)) == odd) << to_toml(odd);
  Scenario copy;
  for (const std::string_view key : setting_keys()) set_setting(copy, key, get_setting(odd, key));
  EXPECT_TRUE(copy == odd);
}

TEST(Scenario, TakesValuesAsPeopleTypeThem) {
  Scenario scenario =
      parse("\xef\xbb\xbfhumans = 1e5\r\nzombies = \"7\"\r\nhuman.sight = 9\r\nzombie = {sight = 2}");
  set_setting(scenario, "steps", "1_000");
  set_setting(scenario, "map", "my map.png");
  set_setting(scenario, "human.start", "0, 0, .5, 1");
  set_setting(scenario, "drops", "[1, 2, 3, 4]");
  Scenario expected{
      .humans = 100000, .zombies = 7, .steps = 1000, .map = "my map.png", .drops = {{1, {2, 3}, 4}}};
  expected.human.sight = 9;
  expected.zombie.sight = 2;
  expected.human.start.max.x = 0.5;
  EXPECT_EQ(to_toml(scenario), to_toml(expected));
}

TEST(Scenario, TakesLayersAsAListOrAsText) {
  for (const char* value : {"['Old town', \"River\"]", "'Old town, River'"}) {
    EXPECT_EQ(parse(std::string("solid_layers = ") + value).solid_layers,
              (std::vector<std::string>{"Old town", "River"}));
  }
}

TEST(Scenario, TakesTextFromAWebPage) {
  const Scenario scenario = parse("```toml\nhumans\xc2\xa0=\xc2\xa0 5\nname = 'a\xc2\xa0'\n```\n");
  EXPECT_EQ(scenario.humans, 5U);
  EXPECT_EQ(scenario.name, "a\xc2\xa0");
}

TEST(Scenario, KeepsNoBreakSpacesOnlyInStrings) {
  const Scenario scenario = parse(
      "\u00a0name\u00a0= '''\né\u00a0\n\u00a0'''\u00a0# It's\u00a0\n"
      "solid_layers = ['€ ',\u00a0\"\\\"\u00a0\"]\nmap = 'é\u00a0'");
  EXPECT_EQ(scenario.name, "é\u00a0\n\u00a0");
  EXPECT_EQ(scenario.solid_layers, (std::vector<std::string>{"€ ", "\"\u00a0"}));
  EXPECT_EQ(scenario.map, "é\u00a0");
}

TEST(Scenario, SaysHowToMendWhatIsNotToml) {
  EXPECT_TRUE(is_refused("\nkill_rate = 0,3", "write a number with a decimal point"));
  EXPECT_TRUE(is_refused("map = city", "put text in quotes"));
  EXPECT_TRUE(is_refused("map = \xe2\x80\x9cpark\xe2\x80\x9d", "use straight quotes"));
  EXPECT_TRUE(is_refused(R"(map = "C:\maps\a.png")", "in single quotes"));
  EXPECT_TRUE(is_refused("\xc3\xa9 = 1", "s.toml:1: this is not TOML"));
  EXPECT_TRUE(is_refused("humans: 5", "write key = value"));
}

TEST(Scenario, OffersTheNearestKey) {
  EXPECT_TRUE(is_refused("\n\nkil_rate = 1",
                         R"(s.toml:3: there is no setting "kil_rate"; did you mean "kill_rate"?)"));
  EXPECT_TRUE(is_refused("[zombies]\nsight = 1",
                         R"(s.toml:2: there is no setting "zombies.sight"; did you mean "zombie.sight")"));
  EXPECT_TRUE(is_refused("[zombie]\nbite_rate = 1", R"(did you mean "bite_rate")"));
  EXPECT_TRUE(is_refused("run_speed = 1", R"(did you mean "human.run_speed")"));
  EXPECT_TRUE(is_refused("TIME-STEP = 1", R"(did you mean "time_step")"));
}

TEST(Scenario, NamesTheLineAndCauseOfABadValue) {
  EXPECT_TRUE(is_refused("\nkill_rate = 0,3", "s.toml:2: this is not TOML"));
  EXPECT_TRUE(is_refused("kill_rate = -1", "s.toml:1: kill_rate is -1, but must be a number from 0"));
  EXPECT_TRUE(is_refused("kill_rate = nan", "kill_rate is nan"));
  EXPECT_TRUE(is_refused("humans = 1.5", "humans is 1.5, but must be a whole number"));
  EXPECT_TRUE(is_refused("humans = true", "humans is \"true\""));
  EXPECT_TRUE(is_refused("map = 3", "map must be text"));
  EXPECT_TRUE(is_refused("human.start = [0, 0, 50, 50]", "fractions of the map"));
  EXPECT_TRUE(is_refused("drops = [[1, 2, 3]]", "[time, x, y, count]"));
  EXPECT_TRUE(is_refused(std::string(5000, 'a'), "s.toml:1: the line is longer than the limit"));
  EXPECT_TRUE(fails_with("time_step is 0", [] { return Simulation({.time_step = 0}); }));

  Scenario scenario;
  EXPECT_TRUE(fails_with("seed is -1", [&] { set_setting(scenario, "seed", "-1"); }));
  EXPECT_TRUE(scenario == Scenario{});
}

TEST(Scenario, AGarbledFileIsReadOrRefused) {
  const std::string sound = to_toml({.drops = {{1, {2, 3}, 4}}});
  constexpr std::string_view kMarks = "[]{}.,=\"'\\\n#_-e0 ";
  Random random(1);
  int refused = 0;
  for (int trial = 0; trial < 1000; ++trial) {
    std::string text = sound;
    text[random.below(static_cast<std::uint32_t>(text.size()))] = kMarks[random.below(kMarks.size())];
    try {
      check_scenario(parse(text));
    } catch (const Error& error) {
      ASSERT_TRUE(std::string_view(error.what()).starts_with("s.toml:")) << error.what();
      ++refused;
    }
  }
  EXPECT_GT(refused, 100);
}

TEST(Scenario, TheBuiltInOnesStartAndTheCityIsTheDefault) {
  for (const std::string_view name : built_in_scenarios()) {
    EXPECT_EQ(after(2, Simulation(read_scenario(std::string(name)))).steps(), 2U) << name;
  }
  Scenario city = read_scenario("city");
  city.name.clear();
  EXPECT_TRUE(city == Scenario{});
  EXPECT_TRUE(fails_with("seige: is neither a file nor a built-in scenario (city, siege, field)",
                         [] { return read_scenario("seige"); }));
}

}  // namespace
}  // namespace jostle::outbreak
