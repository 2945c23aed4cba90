#include "viewer/frame.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace jostle::cli {
namespace {

// std::ceil is a library call on baseline x86-64, and each dot would make four.
int first_center_from(double place, int count) {
  const double least = std::clamp(place - 0.5, 0.0, static_cast<double>(count));
  const int whole = static_cast<int>(least);
  return whole < least ? whole + 1 : whole;
}

// In fixed point, with 16 bits after the point. Red and blue are spread far enough apart to share one
// product.
void blend(std::uint32_t& pixel, std::uint32_t color, double opacity) {
  constexpr std::uint64_t kWhole = 1U << 16U;
  const auto share = static_cast<std::uint64_t>(static_cast<int>(opacity * kWhole));
  const auto mix = [&](std::uint64_t over, std::uint64_t under, std::uint64_t ones) {
    return (over * share + under * (kWhole - share) + ones * (kWhole / 2)) >> 16U & ones * 0xffU;
  };
  const auto spread = [](std::uint64_t packed) { return (packed & 0xff0000U) << 16U | (packed & 0xffU); };
  const std::uint64_t red_and_blue = mix(spread(color), spread(pixel), 0x100000001U);
  const std::uint64_t green = mix(color & 0xff00U, pixel & 0xff00U, 0x100U);
  pixel = 0xff000000U | static_cast<std::uint32_t>(red_and_blue >> 16U | green | red_and_blue);
}

// The fractions of a line that lie on the frame.
struct Stretch {
  double first = 0;
  double last = 1;

  void clip(double start, double change, double size) {
    if (change == 0) {
      if (start < 0 || start > size) last = -1;
      return;
    }
    first = std::max(first, std::min(-start / change, (size - start) / change));
    last = std::min(last, std::max(-start / change, (size - start) / change));
  }
};

}  // namespace

int Frame::column_from(double place) const { return first_center_from(place, width_); }
int Frame::row_from(double place) const { return first_center_from(place, height_); }

void Frame::reset(Vec2 size, Color color) {
  width_ = static_cast<int>(size.x);
  height_ = static_cast<int>(size.y);
  pixels_.assign(static_cast<std::size_t>(width_) * static_cast<std::size_t>(height_), pack(color));
}

void Frame::fill_span(int row, int left, int right, Color color) {
  if (left < right) std::fill_n(&at(left, row), right - left, pack(color));
}

void Frame::fill_polygon(std::span<const Vec2> corners, Color color, double opacity) {
  if (corners.empty() || opacity == 0) return;
  crossings_.clear();
  Vec2 a = corners.back();
  for (const Vec2 b : corners) {
    for (int row = row_from(std::min(a.y, b.y)), end = row_from(std::max(a.y, b.y)); row < end; ++row)
      crossings_.emplace_back(row, column_from(a.x + (b.x - a.x) * (row + 0.5 - a.y) / (b.y - a.y)));
    a = b;
  }
  std::ranges::sort(crossings_);
  for (std::size_t i = 1; i < crossings_.size(); i += 2) {
    const auto [row, left] = crossings_[i - 1];
    const int right = crossings_[i].second;
    if (opacity == 1) {
      fill_span(row, left, right, color);
    } else {
      for (int column = left; column < right; ++column) blend(at(column, row), pack(color), opacity);
    }
  }
}

// `depth_at(offset)` is how far inside the shape a point lies, and the shape ends within `reach` of `center`.
// A pixel is covered by half if its centre is on the edge, and wholly if that is half a pixel inside.
template <class Depth>
void Frame::fill_smooth(Vec2 center, Vec2 reach, Color color, double opacity, const Depth& depth_at) {
  constexpr double kRimReach = 2;  // A pixel this far from the edge, on either side, has none of the rim.
  const int left = column_from(center.x - reach.x - 0.5);
  const int right = column_from(center.x + reach.x + 0.5);
  if (left == right) return;
  const std::uint32_t packed = pack(color);
  for (int row = row_from(center.y - reach.y - 0.5), end = row_from(center.y + reach.y + 0.5); row < end;
       ++row) {
    for (int column = left; column < right; ++column) {
      const double depth = depth_at(Vec2{column + 0.5, row + 0.5} - center);
      if (depth < -kRimReach || (opacity == 0 && depth > kRimReach)) {
        column += static_cast<int>(std::min<double>(std::abs(depth) - kRimReach, width_));
        continue;
      }
      const double clear = opacity == 1 ? 0 : std::clamp(depth - 1, 0.0, 1.0) * (1 - opacity);
      blend(at(column, row), packed, std::clamp(depth + 0.5, 0.0, 1.0) - clear);
    }
  }
}

void Frame::fill_disc(Vec2 center, double radius, Color color, double opacity) {
  if (const double area = std::numbers::pi * radius * radius; area <= 1) {
    if (holds(center)) blend(at(static_cast<int>(center.x), static_cast<int>(center.y)), pack(color), area);
    return;
  }
  fill_smooth(center, {radius, radius}, color, opacity, [&](Vec2 offset) { return radius - length(offset); });
}

void Frame::fill_box(Vec2 center, Vec2 half_size, Color color, double opacity) {
  fill_smooth(center, half_size, color, opacity, [&](Vec2 offset) {
    return std::min(half_size.x - std::abs(offset.x), half_size.y - std::abs(offset.y));
  });
}

void Frame::fill_capsule(Vec2 a, Vec2 b, double radius, Color color, double opacity) {
  const Vec2 half = (b - a) / 2;
  const Vec2 axis = normalized(half);
  const double half_length = length(half);
  const Vec2 reach{std::abs(half.x) + radius, std::abs(half.y) + radius};
  fill_smooth((a + b) / 2, reach, color, opacity, [&](Vec2 offset) {
    return radius - length(offset - axis * std::clamp(dot(offset, axis), -half_length, half_length));
  });
}

void Frame::turn_upside_down() {
  for (int row = 0; row < height_ / 2; ++row)
    std::swap_ranges(&at(0, row), &at(0, row) + width_, &at(0, height_ - 1 - row));
}

void Frame::draw_line(Vec2 from, Vec2 to, Color color) {
  const Vec2 change = to - from;
  Stretch stretch;
  stretch.clip(from.x, change.x, width_);
  stretch.clip(from.y, change.y, height_);
  if (stretch.first > stretch.last) return;
  const Vec2 start = from + change * stretch.first;
  const Vec2 shown = change * (stretch.last - stretch.first);
  const int steps = static_cast<int>(std::max(std::abs(shown.x), std::abs(shown.y))) + 1;
  const Vec2 stride = shown / steps;
  for (int step = 0; step <= steps; ++step) {
    const Vec2 place = start + stride * step;
    if (holds(place)) at(static_cast<int>(place.x), static_cast<int>(place.y)) = pack(color);
  }
}

}  // namespace jostle::cli
