#include "demo/recording.hpp"

#include "demo/picture.hpp"
#include "output/progress.hpp"
#include "report/gif.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace jostle::cli {
namespace {

constexpr int kFilmWidth = 800;
constexpr int kFilmHeight = 450;
/// Three steps take five hundredths of a second, which is the unit of a GIF's delays.
constexpr int kStepsPerFrame = 3;
constexpr int kFrameDelay = 5;

std::uint8_t nearest_in_palette(std::uint32_t pixel) {
  const Color color = Frame::unpack(pixel);
  const auto distance = [&](Color other) {
    return std::abs(color.red - other.red) + std::abs(color.green - other.green) +
           std::abs(color.blue - other.blue);
  };
  return static_cast<std::uint8_t>(std::ranges::min_element(kDemoPalette, {}, distance) -
                                   kDemoPalette.begin());
}

void reduce_to_palette(std::span<const std::uint32_t> pixels, std::vector<std::uint8_t>& places) {
  places.resize(pixels.size());
  for (std::size_t i = 0; i < pixels.size(); ++i)
    places[i] = i > 0 && pixels[i] == pixels[i - 1] ? places[i - 1] : nearest_in_palette(pixels[i]);
}

}  // namespace

std::string record_gif(workloads::Show& show, bool contacts) {
  GifWriter gif(kFilmWidth, kFilmHeight, kDemoPalette);
  Camera camera = camera_for(show, {kFilmWidth, kFilmHeight});
  Frame frame;
  std::vector<std::uint8_t> places;
  Progress progress;
  for (int step = 0; step <= show.steps; ++step) {
    if (step > 0 && show.script != nullptr) show.script(show, step);
    if (step > 0) show.step();
    if (progress.is_due()) progress.show(fmt::format("step {} of {}", step, show.steps));
    if (step % kStepsPerFrame != 0 && step != show.steps) continue;
    follow_star(show, camera);
    draw_show(show, camera, contacts, frame);
    reduce_to_palette(frame.pixels(), places);
    gif.add_frame(places, kFrameDelay);
  }
  return gif.finish();
}

}  // namespace jostle::cli
