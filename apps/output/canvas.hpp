#pragma once

#include <jostle/core/aabb.hpp>
#include <jostle/core/vec2.hpp>

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace jostle::cli {

struct Color {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;
};

/// A fill, and a rim of one pixel inside the shape's edge.
struct Paint {
  Color color;
  double fill_opacity = 1;
};

/// A picture of part of the plane, with y pointing down. Shapes too small to see are drawn as dots.
class Canvas {
 public:
  /// Shows `view`, which must have an area, with `pixels` along its longer side.
  Canvas(const Aabb& view, int pixels, Color background);

  void draw_circle(Vec2 center, double radius, Paint paint);
  void draw_box(const Aabb& box, Paint paint);
  /// With no radius it is a thin line.
  void draw_capsule(Vec2 a, Vec2 b, double radius, Paint paint);
  /// It may be concave. Its rim is a thin line along its sides.
  void draw_polygon(std::span<const Vec2> corners, Paint paint);
  /// Fills whole pixels, at least one, so that boxes side by side leave no seam.
  void fill_box(const Aabb& box, Color color);

  /// Gives `color` to each pixel whose centre satisfies `covers(point)`.
  template <class Predicate>
  void fill_where(const Predicate& covers, Color color) {
    for (int y = 0; y < height_; ++y) {
      for (int x = 0; x < width_; ++x) {
        if (covers(origin_ + Vec2{x + 0.5, y + 0.5} / scale_)) blend(x, y, color, 1);
      }
    }
  }

  /// Mirrors what has been drawn, top to bottom.
  void turn_upside_down();

  /// The bytes of a PNG file.
  [[nodiscard]] std::string to_png() const;

 private:
  template <class Depth>
  void draw(Vec2 center, Vec2 reach, Paint paint, const Depth& depth_at);
  void blend(int x, int y, Color color, double opacity);

  Vec2 origin_;
  double scale_;  // Pixels per unit.
  int width_;
  int height_;
  std::vector<Color> pixels_;
};

}  // namespace jostle::cli
