#pragma once

#include <gtest/gtest.h>
#include <png.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

namespace jostle {

struct Outcome {
  int status = 0;
  std::string out;
  std::string err;
};

/// Runs the real program from a shell, in a folder of its own.
class ProgramTest : public testing::Test {
 protected:
  using Pixel = std::array<std::uint8_t, 3>;

  void SetUp() override {
    std::string pattern = (std::filesystem::temp_directory_path() / "jostle-test-XXXXXX").string();
    ASSERT_NE(mkdtemp(pattern.data()), nullptr);
    folder_ = pattern;
    std::filesystem::create_directory(path(""));
  }
  void TearDown() override { std::filesystem::remove_all(folder_); }

  [[nodiscard]] std::filesystem::path path(const std::string& name) const { return folder_ / "work" / name; }
  void write(const std::string& name, const std::string& text) const { std::ofstream(path(name)) << text; }
  [[nodiscard]] std::string read(const std::string& name) const {
    std::ostringstream text;
    text << std::ifstream(path(name)).rdbuf();
    return text.str();
  }

  /// In `command`, `$program` is the program and `$data` is the folder of outside data. `jostle` runs the
  /// program, and gives `zombies` the option `--headless`. The developer's display is out of reach.
  [[nodiscard]] Outcome run(const std::string& command) const {
    const std::string script =
        "unset DISPLAY WAYLAND_DISPLAY SDL_VIDEODRIVER; "
        R"(jostle() { [ "$1" = zombies ] && shift && set -- zombies --headless "$@"; "$program" "$@"; }; )"
        "program='" JOSTLE_PROGRAM "'; data='" JOSTLE_OUTSIDE_DATA "'; cd '" +
        path("").string() + "' && (" + command + ") </dev/null >../stdout 2>../stderr";
    const int status = std::system(script.c_str());
    return {WEXITSTATUS(status), read("../stdout"), read("../stderr")};
  }

  /// What `command` prints. It must succeed, and print nothing else.
  [[nodiscard]] std::string output_of(const std::string& command) const {
    const Outcome outcome = run(command);
    EXPECT_EQ(outcome.status, 0) << command;
    EXPECT_EQ(outcome.err, "") << command;
    return outcome.out;
  }

  /// Whether `command` ends with status 2, no output, and one line of error that holds `words`.
  [[nodiscard]] testing::AssertionResult is_refused(const std::string& command,
                                                    const std::string& words) const {
    const Outcome outcome = run(command);
    if (outcome.status == 2 && outcome.out.empty() && outcome.err.find(words) != std::string::npos &&
        outcome.err.find('\n') == outcome.err.size() - 1) {
      return testing::AssertionSuccess();
    }
    return testing::AssertionFailure()
           << "status " << outcome.status << ", output: " << outcome.out << ", error: " << outcome.err;
  }

  /// How many pixels of a PNG file have exactly this colour.
  [[nodiscard]] std::ptrdiff_t count_pixels(const std::string& name, Pixel color) const {
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    if (png_image_begin_read_from_file(&image, path(name).c_str()) == 0) return -1;
    image.format = PNG_FORMAT_RGB;
    std::vector<Pixel> pixels(std::size_t{image.width} * image.height);
    if (png_image_finish_read(&image, nullptr, pixels.data(), 0, nullptr) == 0) return -1;
    return std::count(pixels.begin(), pixels.end(), color);
  }

 private:
  std::filesystem::path folder_;
};

/// For tests of real files that are not part of the project.
class OutsideDataTest : public ProgramTest {
 protected:
  void SetUp() override {
    ProgramTest::SetUp();
    if (!std::filesystem::exists(JOSTLE_OUTSIDE_DATA)) GTEST_SKIP() << JOSTLE_OUTSIDE_DATA " is absent";
  }
};

}  // namespace jostle
