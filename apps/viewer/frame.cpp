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

// Red and blue are far enough apart to share one product.
void blend(std::uint32_t& pixel, std::uint32_t color, double opacity) {
  const auto share = static_cast<std::uint32_t>(opacity * 256);
  const auto mix = [&](std::uint32_t mask) {
    return ((color & mask) * share + (pixel & mask) * (256 - share)) >> 8U & mask;
  };
  pixel = 0xff000000U | mix(0xff00ffU) | mix(0xff00U);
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

void Frame::fill_polygon(std::span<const Vec2> corners, Color color) {
  if (corners.empty()) return;
  const auto [top, bottom] = std::ranges::minmax(corners, {}, &Vec2::y);
  for (int row = row_from(top.y), end = row_from(bottom.y); row < end; ++row) {
    const double y = row + 0.5;
    crossings_.clear();
    Vec2 a = corners.back();
    for (const Vec2 b : corners) {
      if ((a.y <= y) != (b.y <= y)) crossings_.push_back(a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y));
      a = b;
    }
    std::ranges::sort(crossings_);
    for (std::size_t i = 1; i < crossings_.size(); i += 2) {
      fill_span(row, column_from(crossings_[i - 1]), column_from(crossings_[i]), color);
    }
  }
}

void Frame::fill_disc(Vec2 center, double radius, Color color) {
  const std::uint32_t packed = pack(color);
  if (const double area = std::numbers::pi * radius * radius; area <= 1) {
    if (holds(center)) blend(at(static_cast<int>(center.x), static_cast<int>(center.y)), packed, area);
    return;
  }
  const double reach = radius + 0.5;
  const int left = column_from(center.x - reach);
  const int right = column_from(center.x + reach);
  if (left == right) return;
  for (int row = row_from(center.y - reach), end = row_from(center.y + reach); row < end; ++row) {
    for (int column = left; column < right; ++column) {
      const double cover = reach - length(Vec2{column + 0.5, row + 0.5} - center);
      blend(at(column, row), packed, std::clamp(cover, 0.0, 1.0));
    }
  }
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
