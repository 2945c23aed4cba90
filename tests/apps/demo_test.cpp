#include "apps/program.hpp"
#include "demo/picture.hpp"

#include <gif_lib.h>

#include <span>

namespace jostle::cli {
namespace {

using Demo = ProgramTest;

/// The pixels of each frame of an animation.
std::vector<std::string> frames_of(const std::filesystem::path& path) {
  std::vector<std::string> frames;
  GifFileType* file = DGifOpenFileName(path.c_str(), nullptr);
  if (file == nullptr) return frames;
  if (DGifSlurp(file) == GIF_OK) {
    for (const SavedImage& image : std::span(file->SavedImages, static_cast<std::size_t>(file->ImageCount)))
      frames.emplace_back(image.RasterBits, image.RasterBits + std::ptrdiff_t{file->SWidth} * file->SHeight);
  }
  DGifCloseFile(file, nullptr);
  return frames;
}

TEST_F(Demo, RecordsEveryListedSceneWithoutADisplay) {
  std::istringstream list(output_of("jostle demo --list"));
  int count = 0;
  for (std::string line; std::getline(list, line); ++count) {
    const std::string scene = line.substr(0, line.find(' '));
    EXPECT_EQ(output_of("jostle demo " + scene + " --gif a.gif --steps 4"), "");
    const std::vector<std::string> frames = frames_of(path("a.gif"));
    ASSERT_EQ(frames.size(), 3U) << scene;
    EXPECT_NE(frames[0].find_first_not_of('\0'), std::string::npos) << scene << " is blank";
  }
  EXPECT_EQ(count, 16);
}

TEST_F(Demo, ARecordingMovesAndRepeats) {
  EXPECT_EQ(output_of("for name in a b; do jostle demo ragdoll --gif $name.gif --steps 30; done"), "");
  const std::vector<std::string> frames = frames_of(path("a.gif"));
  ASSERT_EQ(frames.size(), 11U);
  EXPECT_TRUE(frames.front() != frames.back());
  EXPECT_TRUE(read("a.gif") == read("b.gif"));
}

TEST_F(Demo, ARecordingOfTheArmyPlaysItsScript) {
  EXPECT_EQ(output_of("jostle demo rts --gif a.gif --steps 45"), "");
  const std::vector<std::string> frames = frames_of(path("a.gif"));
  ASSERT_FALSE(frames.empty());
  const auto selected = static_cast<char>(
      std::ranges::find(kDemoPalette, Frame::pack(kDemoKinematic), Frame::pack) - kDemoPalette.begin());
  EXPECT_EQ(std::ranges::count(frames.front(), selected), 0);
  EXPECT_GT(std::ranges::count(frames.back(), selected), 1000);
}

TEST_F(Demo, SaysWhatIsWrong) {
  EXPECT_TRUE(is_refused("jostle demo", "demo needs a window or --gif, but there is no display"));
  EXPECT_TRUE(is_refused("jostle demo boat", "there is no scene 'boat'; the scenes are car, bridge"));
  EXPECT_TRUE(is_refused("jostle demo car --bodies 50", "the scene car has a fixed size"));
  EXPECT_TRUE(is_refused("jostle demo tower --bodies 0", "--bodies must be at least 10"));
  EXPECT_TRUE(is_refused("jostle demo tower --bodies 2000000", "--bodies"));
  EXPECT_TRUE(is_refused("jostle demo --gif car.mp4", "car.mp4"));
  EXPECT_TRUE(is_refused("jostle demo --steps 5", "requires --gif"));
  EXPECT_FALSE(std::filesystem::exists(path("car.mp4")));
}

}  // namespace
}  // namespace jostle::cli
