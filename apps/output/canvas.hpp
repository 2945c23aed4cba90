#pragma once

#include <jostle/core/aabb.hpp>
#include <jostle/core/vec2.hpp>
#include <jostle/world/terrain.hpp>

#include "viewer/frame.hpp"

#include <span>
#include <string>

namespace jostle::cli {

/// A fill, and a rim of one pixel inside the shape's edge.
struct Paint {
  Color color;
  double fill_opacity = 1;
};

/// A picture of part of the plane, with y pointing down. It takes shapes from the plane to the pixels of a
/// `Frame`, which draws them. Shapes too small to see are drawn as dots.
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
  /// It has no rim, and no colours in between. A chain is a line of one pixel.
  void fill_outline(const OutlineDef& outline, Color color);
  /// Fills whole pixels, at least one, so that boxes side by side leave no seam.
  void fill_box(const Aabb& box, Color color);

  /// Gives `color` to each pixel whose centre satisfies `covers(point)`.
  template <class Predicate>
  void fill_where(const Predicate& covers, Color color) {
    for (int y = 0; y < frame_.height(); ++y) {
      for (int x = 0; x < frame_.width(); ++x) {
        if (covers(origin_ + Vec2{x + 0.5, y + 0.5} / scale_)) frame_.fill_span(y, x, x + 1, color);
      }
    }
  }

  /// Mirrors what has been drawn, top to bottom.
  void turn_upside_down() { frame_.turn_upside_down(); }

  [[nodiscard]] const Frame& frame() const { return frame_; }
  /// The bytes of a PNG file.
  [[nodiscard]] std::string to_png() const;

 private:
  [[nodiscard]] Vec2 to_pixels(Vec2 point) const { return (point - origin_) * scale_; }
  [[nodiscard]] double visible_reach(double distance) const;

  Vec2 origin_;
  double scale_;  // Pixels per unit.
  Frame frame_;
};

}  // namespace jostle::cli
