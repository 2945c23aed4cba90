#pragma once

#include <jostle/core/vec2.hpp>

#include "viewer/color.hpp"

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace jostle::cli {

/// The program's rasteriser, for windows and for picture files. A window sends the pixels as one texture: for
/// very many small things, that beats a call to the graphics card for each. Places are in pixels, and may lie
/// any distance off the frame.
class Frame {
 public:
  /// 0xffRRGGBB.
  [[nodiscard]] static constexpr std::uint32_t pack(Color color) {
    return 0xff000000U | std::uint32_t{color.red} << 16U | std::uint32_t{color.green} << 8U | color.blue;
  }
  [[nodiscard]] static constexpr Color unpack(std::uint32_t pixel) {
    const auto byte = [pixel](unsigned shift) { return static_cast<std::uint8_t>(pixel >> shift); };
    return {byte(16), byte(8), byte(0)};
  }

  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int height() const { return height_; }
  /// Row after row.
  [[nodiscard]] std::span<const std::uint32_t> pixels() const { return pixels_; }
  /// The first column or row whose centre is at `place` or past it, from 0 to the width or height.
  [[nodiscard]] int column_from(double place) const;
  [[nodiscard]] int row_from(double place) const;

  /// Takes a new size, and fills it.
  void reset(Vec2 size, Color color);
  /// Fills a row from `left` up to `right`, which must be on the frame.
  void fill_span(int row, int left, int right, Color color);
  /// Fills the pixels whose centres are inside. The polygon may be concave.
  void fill_polygon(std::span<const Vec2> corners, Color color, double opacity = 1);
  /// One pixel wide, with hard edges.
  void draw_line(Vec2 from, Vec2 to, Color color);

  // These three have smooth edges. `opacity` is that of the inside; a rim of one pixel is always opaque.

  /// One smaller than a pixel tints the pixel that it is in.
  void fill_disc(Vec2 center, double radius, Color color, double opacity = 1);
  void fill_box(Vec2 center, Vec2 half_size, Color color, double opacity = 1);
  void fill_capsule(Vec2 a, Vec2 b, double radius, Color color, double opacity = 1);

  /// Mirrors what has been drawn, top to bottom.
  void turn_upside_down();

 private:
  template <class Depth>
  void fill_smooth(Vec2 center, Vec2 reach, Color color, double opacity, const Depth& depth_at);

  [[nodiscard]] std::uint32_t& at(int column, int row) {
    return pixels_[static_cast<std::size_t>(row) * static_cast<std::size_t>(width_) +
                   static_cast<std::size_t>(column)];
  }
  [[nodiscard]] bool holds(Vec2 place) const {
    return place.x >= 0 && place.x < width_ && place.y >= 0 && place.y < height_;
  }

  int width_ = 0;
  int height_ = 0;
  std::vector<std::uint32_t> pixels_;
  // The row and column of each place where a polygon's side cuts a row. It is kept for its memory.
  std::vector<std::pair<int, int>> crossings_;
};

}  // namespace jostle::cli
