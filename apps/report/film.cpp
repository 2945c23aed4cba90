#include "report/film.hpp"

#include <jostle/core/error.hpp>

#include "report/gif.hpp"
#include "report/palette.hpp"
#include "report/pictures.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

// docs/checkpoints.md describes the saved form.

namespace jostle::cli {
namespace {

using outbreak::Agent;
using outbreak::Simulation;
using outbreak::State;

constexpr std::size_t kMostFrames = 80;
constexpr int kLargestSide = 1024;
constexpr std::size_t kClockRows = 4;

// Where dots meet, the later ink wins.
enum Ink : std::uint8_t { kStreet, kBuilding, kDestroyed, kHuman, kBitten, kZombie, kClock, kSafe, kInks };
constexpr std::array<Color, kInks> kPalette{kStreetColor, kBuildingColor, kDestroyedColor,   kHumanColor,
                                            kBittenColor, kZombieColor,   Color{90, 90, 90}, kSafeColor};

std::uint8_t ink_of(const Agent& agent) {
  if (agent.immune) return kSafe;
  if (agent.state == State::kHuman) return agent.bitten ? kBitten : kHuman;
  return agent.state == State::kZombie ? kZombie : kDestroyed;
}

void expect(bool is_sound) {
  if (!is_sound) throw Error("the checkpoint is damaged in its animation");
}

void put(std::vector<std::byte>& bytes, std::uint64_t number) {
  for (; number >= 128; number /= 128) bytes.push_back(static_cast<std::byte>(number % 128 + 128));
  bytes.push_back(static_cast<std::byte>(number));
}

void put_frame(std::vector<std::byte>& bytes, std::uint64_t step, std::span<const std::byte> dots) {
  put(bytes, step);
  put(bytes, dots.size());
  bytes.insert(bytes.end(), dots.begin(), dots.end());
}

std::uint64_t take(std::span<const std::byte>& bytes) {
  std::uint64_t number = 0;
  for (unsigned shift = 0;; shift += 7) {
    expect(!bytes.empty() && shift < 64);
    const auto byte = static_cast<std::uint64_t>(bytes.front());
    bytes = bytes.subspan(1);
    number |= byte % 128 << shift;
    if (byte < 128) return number;
  }
}

std::size_t clamp_pixel(double at, std::size_t pixels) {
  return static_cast<std::size_t>(std::clamp(at, 0.0, static_cast<double>(pixels - 1)));
}

void paint_dots(std::span<const std::byte> dots, std::span<std::uint8_t> pixels) {
  for (std::uint64_t pixel = 0; !dots.empty();) {
    const std::uint64_t dot = take(dots);
    pixel += dot / kInks;
    expect(pixel < pixels.size());
    pixels[pixel] = static_cast<std::uint8_t>(dot % kInks);
  }
}

}  // namespace

Film::Film(const TileGridDef& city, std::span<const std::byte> saved) {
  if (saved.empty()) {
    const Vec2 size = city.bounds().size();
    const Vec2 pixels = size * (picture_size(city, kLargestSide) / std::max(size.x, size.y));
    width_ = static_cast<std::size_t>(std::max(1.0, std::round(pixels.x)));
    height_ = static_cast<std::size_t>(std::max(1.0, std::round(pixels.y)));
    rewrite({});
    return;
  }
  saved_.assign(saved.begin(), saved.end());
  width_ = take(saved);
  height_ = take(saved);
  interval_ = take(saved);
  expect(std::min(width_, height_) > 0 && std::max(width_, height_) <= kLargestSide && interval_ > 0 &&
         frames().size() <= kMostFrames);
}

std::vector<Film::Frame> Film::frames() const {
  std::span<const std::byte> rest = saved_;
  for (int in_header = 0; in_header < 3; ++in_header) take(rest);
  std::vector<Frame> all;
  while (!rest.empty()) {
    const std::uint64_t step = take(rest);
    const std::uint64_t size = take(rest);
    expect(size <= rest.size() && (all.empty() || step > all.back().step));
    all.push_back({step, rest.first(size)});
    rest = rest.subspan(size);
  }
  return all;
}

void Film::rewrite(std::span<const Frame> frames) {
  std::vector<std::byte> bytes;
  bytes.reserve((kMostFrames + 2) * width_ *
                height_);  // Growing would copy it, and unused pages cost nothing.
  put(bytes, width_);
  put(bytes, height_);
  put(bytes, interval_);
  for (const Frame& frame : frames) put_frame(bytes, frame.step, frame.dots);
  saved_ = std::move(bytes);
}

void Film::record(const Simulation& simulation) {
  if (simulation.steps() % interval_ != 0) return;
  put_frame(saved_, simulation.steps(), shoot(simulation));
  std::vector<Frame> kept = frames();
  if (kept.size() <= kMostFrames) return;
  interval_ *= 2;
  std::erase_if(kept, [&](const Frame& frame) { return frame.step % interval_ != 0; });
  rewrite(kept);
}

double Film::scale(const TileGridDef& city) const {
  const Vec2 size = city.bounds().size();
  return static_cast<double>(std::max(width_, height_)) / std::max(size.x, size.y);
}

std::vector<std::byte> Film::shoot(const Simulation& simulation) const {
  const double pixels_per_unit = scale(simulation.city());
  std::vector<std::uint8_t> pixels(width_ * height_);
  for (const Agent& agent : simulation.agents()) {
    if (agent.state == State::kEscaped) continue;
    const Vec2 center = (agent.position - simulation.city().origin) * pixels_per_unit;
    // A dot is at least 2 pixels wide, unless the streets are too narrow on the picture for that.
    const double radius =
        std::max(agent.radius * pixels_per_unit, pixels_per_unit * agent.radius < 0.4 ? 0.0 : 1.0);
    const Vec2 reach = Vec2{1, 1} * std::max(0.0, radius - 0.5);
    for (std::size_t y = clamp_pixel(center.y - reach.y, height_);
         y <= clamp_pixel(center.y + reach.y, height_); ++y) {
      for (std::size_t x = clamp_pixel(center.x - reach.x, width_);
           x <= clamp_pixel(center.x + reach.x, width_); ++x) {
        const Vec2 offset = Vec2{static_cast<double>(x) + 0.5, static_cast<double>(y) + 0.5} - center;
        if (radius > 1 && length(offset) > radius) continue;
        pixels[y * width_ + x] = std::max(pixels[y * width_ + x], ink_of(agent));
      }
    }
  }
  std::vector<std::byte> dots;
  for (std::size_t pixel = 0, last = 0; pixel < pixels.size(); ++pixel) {
    if (pixels[pixel] == kStreet) continue;
    put(dots, (pixel - last) * kInks + pixels[pixel]);
    last = pixel;
  }
  return dots;
}

std::vector<std::uint8_t> Film::backdrop(const Simulation& simulation) const {
  const Canvas canvas = draw_city(simulation, static_cast<int>(std::max(width_, height_)));
  const std::span<const std::uint32_t> colors = canvas.frame().pixels();
  const auto columns = static_cast<std::size_t>(canvas.frame().width());
  std::vector<std::uint8_t> pixels(width_ * (height_ + kClockRows));
  for (std::size_t y = 0; y < std::min(height_, colors.size() / columns); ++y) {
    for (std::size_t x = 0; x < std::min(width_, columns); ++x) {
      const std::uint32_t color = colors[y * columns + x];
      if (color == cli::Frame::pack(kBuildingColor)) pixels[y * width_ + x] = kBuilding;
      if (color == cli::Frame::pack(kSafeColor)) pixels[y * width_ + x] = kSafe;
    }
  }
  return pixels;
}

std::string Film::to_gif(const Simulation& simulation) const {
  const std::vector<std::uint8_t> empty = backdrop(simulation);
  GifWriter gif(static_cast<int>(width_), static_cast<int>(height_ + kClockRows), kPalette);
  const auto add = [&](const Frame& frame, int hundredths_of_a_second) {
    std::vector<std::uint8_t> pixels = empty;
    paint_dots(frame.dots, pixels);
    // A bar along the bottom shows the time.
    const std::size_t elapsed =
        frame.step < simulation.steps() ? width_ * frame.step / simulation.steps() : width_;
    for (std::size_t y = height_; y < height_ + kClockRows; ++y)
      std::fill_n(&pixels[y * width_], elapsed, kClock);
    gif.add_frame(pixels, hundredths_of_a_second);
  };
  for (const Frame& frame : frames()) add(frame, 12);
  add({simulation.steps(), shoot(simulation)}, 200);
  return gif.finish();
}

}  // namespace jostle::cli
