#pragma once

#include <jostle/core/vec2.hpp>

#include "output/canvas.hpp"

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace jostle::cli {

/// The pixels of a window, drawn by the processor and sent as one texture: for very many small things, that
/// beats a call to the graphics card for each. Places are in pixels, and may lie any distance off the frame.
class Frame {
 public:
  /// 0xffRRGGBB.
  [[nodiscard]] static constexpr std::uint32_t pack(Color color) {
    return 0xff000000U | std::uint32_t{color.red} << 16U | std::uint32_t{color.green} << 8U | color.blue;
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
  /// The polygon may be concave.
  void fill_polygon(std::span<const Vec2> corners, Color color);
  /// Its edge is smooth. One smaller than a pixel tints the pixel that it is in.
  void fill_disc(Vec2 center, double radius, Color color);
  void draw_line(Vec2 from, Vec2 to, Color color);

 private:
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
  std::vector<double> crossings_;  // Kept for its memory.
};

}  // namespace jostle::cli
