#include "apps/program.hpp"
#include "demo/picture.hpp"
#include "play/drawing.hpp"
#include "report/palette.hpp"
#include "zombies/window_overlays.hpp"

#include <chrono>
#include <thread>

namespace jostle::cli {
namespace {

using Displayless = ProgramTest;

TEST_F(Displayless, PlayIsRefused) {
  EXPECT_TRUE(is_refused("jostle play", "play needs a window, but there is no display"));
  EXPECT_TRUE(is_refused("SDL_VIDEODRIVER=dummy \"$program\" play", "there is no display"));
}

TEST_F(Displayless, PlayStillSaysWhatIsWrongWithAMap) {
  write("m.tmx",
        "<map orientation='orthogonal' width='4' height='4' tilewidth='8' tileheight='8'>"
        "<objectgroup name='Rocks'><object id='1' x='0' y='24' width='32' height='8'/></objectgroup></map>");
  EXPECT_TRUE(is_refused("jostle play absent.tmx", "absent.tmx"));
  EXPECT_TRUE(
      is_refused("jostle play m.tmx",
                 "m.tmx: there is nothing to stand on; name its solid layers with --solid: it has 'Rocks'"));
  EXPECT_TRUE(is_refused("jostle play m.tmx --solid Rocks", "there is no display"));
  EXPECT_TRUE(is_refused("jostle play --solid Rocks", "requires MAP"));
}

TEST_F(Displayless, TheInvasionSaysSoAndRunsHeadless) {
  const std::string options = " zombies --humans 50 --steps 5 --json";
  const Outcome outcome = run("\"$program\"" + options);
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.out, output_of("jostle" + options));
  EXPECT_TRUE(outcome.err.starts_with("jostle: there is no display")) << outcome.err;
  EXPECT_TRUE(outcome.err.ends_with("so this run is headless\n")) << outcome.err;
}

// The pixels of one colour.
struct Patch {
  int count = 0;
  Vec2 center;
};

// Runs the program on an X server of its own, and works it with real key and mouse events.
class SlowWindow : public ProgramTest {
 protected:
  void SetUp() override {
    ProgramTest::SetUp();
    if (run("command -v Xvfb && command -v xdotool").status != 0) GTEST_SKIP() << "Xvfb or xdotool is absent";
    act("Xvfb -displayfd 3 -screen 0 1280x800x24 -fbdir . -nolisten tcp -noreset 3>display >log 2>&1 & echo "
        "$! >server");
    ASSERT_TRUE(soon([&] { return read("display").ends_with('\n'); })) << read("log");
  }
  // The program ends with its server.
  void TearDown() override {
    if (!read("server").empty()) {
      act("kill $(cat server)");
      EXPECT_TRUE(soon([&] { return !std::filesystem::exists(path("Xvfb_screen0")); }));
      if (has_started_) static_cast<void>(ending());
    }
    ProgramTest::TearDown();
  }

  template <class Condition>
  [[nodiscard]] static bool soon(const Condition& condition) {
    for (int attempt = 0; attempt < 600; ++attempt) {
      if (condition()) return true;
      std::this_thread::sleep_for(std::chrono::milliseconds(50));
    }
    return false;
  }

  void start(const std::string& arguments) {
    // Graphics drivers leave memory behind, which a sanitizer would report.
    std::string command = R"((ASAN_OPTIONS=detect_leaks=0 DISPLAY=:$(cat display) "$program" )";
    act(command.append(arguments).append(" >out 2>err; echo $? >status) >/dev/null 2>&1 &"));
    has_started_ = true;
    ASSERT_TRUE(shows("Jostle: ")) << read("err");
    send("search --name Jostle: windowfocus --sync");
  }
  void send(const std::string& events) const { act(on_screen("xdotool " + events)); }
  [[nodiscard]] std::string title() const {
    return run(on_screen("xdotool search --name Jostle: getwindowname")).out;
  }
  [[nodiscard]] testing::AssertionResult shows(const std::string& words) const {
    if (soon([&] { return title().find(words) != std::string::npos; })) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "the title is " << title();
  }
  /// The program's exit status, once it has one.
  [[nodiscard]] std::string ending() const {
    return soon([&] { return !read("status").empty(); }) ? read("status") : "none";
  }

  /// The server keeps its screen in a file that ends with the pixels: blue, green, red and a spare byte.
  [[nodiscard]] Patch patch(Color color) const {
    constexpr std::size_t kWidth = 1280;
    constexpr std::size_t kPixels = kWidth * 800;
    const std::string file = read("Xvfb_screen0");
    const auto* pixel = reinterpret_cast<const std::uint8_t*>(file.data() + file.size() - 4 * kPixels);
    Patch found;
    for (std::size_t i = 0; i < kPixels; ++i, pixel += 4) {
      if (pixel[0] != color.blue || pixel[1] != color.green || pixel[2] != color.red) continue;
      const std::size_t row = i / kWidth;
      found.center +=
          (Vec2{static_cast<double>(i % kWidth), static_cast<double>(row)} - found.center) / ++found.count;
    }
    return found;
  }
  /// Whether the key draws this colour, and then takes it away.
  [[nodiscard]] bool toggles(const std::string& key, Color color) const {
    const bool was_absent = patch(color).count == 0;
    send("key " + key);
    const bool appears = soon([&] { return patch(color).count > 0; });
    send("key " + key);
    return was_absent && appears && soon([&] { return patch(color).count == 0; });
  }

 private:
  void act(const std::string& command) const { EXPECT_EQ(run(command).status, 0) << command; }
  [[nodiscard]] static std::string on_screen(const std::string& command) {
    return "DISPLAY=:$(cat display) " + command;
  }

  bool has_started_ = false;
};

TEST_F(SlowWindow, TheHeroAnswersTheKeysAndTheCameraTheMouse) {
  ASSERT_NO_FATAL_FAILURE(start("play"));
  ASSERT_TRUE(soon([&] { return patch(kHeroColor).count > 500; }));
  const Patch standing = patch(kHeroColor);
  send("keydown Down");
  EXPECT_TRUE(soon([&] { return patch(kHeroColor).count < standing.count * 0.6; }));
  send("keyup Down");
  EXPECT_TRUE(toggles("o", kNormalColor));

  send("mousemove 600 300 mousedown 1 mousemove 800 200 mouseup 1");
  EXPECT_TRUE(soon([&] { return length(patch(kHeroColor).center - standing.center - Vec2{200, -100}) < 2; }));
  send("mousemove 300 520 click --repeat 4 4");
  EXPECT_TRUE(soon([&] { return patch(kHeroColor).count > standing.count * 5; }));

  send("key f keydown Right");
  EXPECT_TRUE(shows("6 of 19 coins")) << "it runs over the hill";
  send("keyup Right key r");
  EXPECT_TRUE(shows(": 0 of 19 coins"));
  send("key Escape");
  EXPECT_EQ(ending(), "0\n");
  EXPECT_TRUE(read("out").starts_with("0 of 19 coins, ")) << read("out");
  EXPECT_EQ(read("err"), "");
}

TEST_F(SlowWindow, TheMouseDragsABoxAndTheKeysChangeTheScene) {
  ASSERT_NO_FATAL_FAILURE(start("demo tower --bodies 10"));
  ASSERT_TRUE(soon([&] { return patch(kDemoDynamic).count > 10'000; }));
  const Patch standing = patch(kDemoDynamic);
  EXPECT_TRUE(toggles("o", kDemoContact));
  send("mousemove 640 100 mousedown 1 sleep 0.3 mousemove 1000 100");
  EXPECT_TRUE(soon(
      [&] { return patch(kDemoJoint).count > 0 && patch(kDemoDynamic).center.x > standing.center.x + 30; }));
  send("mouseup 1 key r key space");
  EXPECT_TRUE(shows("tower, paused"));
  EXPECT_TRUE(soon([&] { return length(patch(kDemoDynamic).center - standing.center) < 2; }));
  send("key n");
  EXPECT_TRUE(shows("pyramid"));
  send("key Escape");
  EXPECT_EQ(ending(), "0\n");
  EXPECT_EQ(read("err"), "");
}

TEST_F(SlowWindow, TheMouseSelectsAndSendsUnitsAndBuildsWalls) {
  ASSERT_NO_FATAL_FAILURE(start("demo rts"));
  ASSERT_TRUE(soon([&] { return patch(kDemoDynamic).count > 10'000; }));
  const Patch walls = patch(kDemoStatic);
  send("mousemove 400 720 mousedown 1 mousemove 30 420 mouseup 1");
  ASSERT_TRUE(soon([&] { return patch(kDemoKinematic).count > 10'000; }));
  const Patch selected = patch(kDemoKinematic);
  EXPECT_GT(patch(kDemoDynamic).count, 3000) << "the units outside the box are not selected";
  send("mousemove 700 400 click 3");
  EXPECT_TRUE(soon([&] { return patch(kDemoKinematic).center.x > selected.center.x + 100; }));

  send("key r key space");
  EXPECT_TRUE(shows("rts, paused"));
  send("keydown b mousemove 1000 200 mousedown 1 mousemove 1000 600 mouseup 1 keyup b");
  EXPECT_TRUE(soon([&] { return patch(kDemoStatic).count > walls.count + 4000; }));
  send("keydown x mousemove 1000 200 mousedown 1 mousemove 1000 600 mouseup 1 keyup x");
  EXPECT_TRUE(soon([&] { return patch(kDemoStatic).count == walls.count; }));
  EXPECT_EQ(read("err"), "");
}

TEST_F(SlowWindow, AJumpFinishesTheUsersMap) {
  write("m.tmx",
        "<map orientation='orthogonal' width='3' height='6' tilewidth='50' tileheight='50'>"
        "<objectgroup name='Rocks'><object id='1' x='0' y='250' width='150' height='50'/></objectgroup>"
        "<objectgroup name='Things'><object id='2' name='exit' x='0' y='0' width='150' height='180'/>"
        "</objectgroup></map>");
  ASSERT_NO_FATAL_FAILURE(start("play m.tmx --solid Rocks"));
  EXPECT_EQ(title(), "Jostle: Exploring\n");
  send("keydown space");
  EXPECT_TRUE(shows("Finished"));
}

TEST_F(SlowWindow, TheInvasionIsPausedSteppedAndAddedToAndStillRepeats) {
  ASSERT_NO_FATAL_FAILURE(start(
      "zombies --size 30x30 --humans 600 --zombies 0 --set bite_rate=0 --set kill_rate=0 --out o --json"));
  send("mousemove 60 17 click 1");
  EXPECT_TRUE(shows("600 humans, 0 zombies, paused at step 0")) << "a click on the panel drops nobody";
  send("mousemove 770 400 click 1");
  EXPECT_TRUE(shows("10 zombies, paused at step 0"));
  EXPECT_TRUE(soon([&] { return length(patch(kZombieColor).center - Vec2{770, 400}) < 150; }));
  send("key period");
  EXPECT_TRUE(shows("paused at step 1\n"));
  EXPECT_TRUE(toggles("g", kCellColor));
  EXPECT_TRUE(toggles("q", kCellColor));

  const Patch zombies = patch(kZombieColor);
  send("mousedown 1 mousemove 870 400 mouseup 1");
  EXPECT_TRUE(soon([&] { return patch(kZombieColor).center.x > zombies.center.x + 60; }));
  send("click --repeat 4 4");
  EXPECT_TRUE(soon([&] { return patch(kZombieColor).count > zombies.count * 3; }));
  send("key f key space");
  EXPECT_TRUE(shows("10 zombies\n")) << "a drag drops nobody";
  EXPECT_TRUE(toggles("n", kNormalColor));
  send("key Escape");
  ASSERT_EQ(ending(), "0\n") << read("err");

  const std::string json = read("out");
  const std::string steps = std::to_string(std::stoul(json.substr(json.find(' '))));
  EXPECT_EQ(output_of("jostle zombies o/scenario.toml --json --steps " + steps), json);
}

TEST_F(SlowWindow, TheInvasionsWindowClosesAtTheLastStep) {
  const std::string options = "zombies --humans 300 --steps 200 --json";
  ASSERT_NO_FATAL_FAILURE(start(options));
  ASSERT_EQ(ending(), "0\n") << read("err");
  EXPECT_EQ(read("out"), output_of("jostle " + options));
}

}  // namespace
}  // namespace jostle::cli
