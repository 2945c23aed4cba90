#pragma once

#include "output/canvas.hpp"

#include <algorithm>
#include <cmath>
#include <span>

namespace jostle::cli {

/// Stands in for a `Canvas`, and adds up roughly how many pixels the shapes would make it visit.
class Effort {
 public:
  /// `pixel` is the side of one, and `side` that of the picture in pixels.
  Effort(double pixel, int side) : pixel_(pixel), side_(side) {}

  /// In whole pictures.
  [[nodiscard]] double total() const { return pixels_ / (side_ * side_); }

  void draw_circle(Vec2 center, double radius, Paint paint) { draw_capsule(center, center, radius, paint); }
  void draw_box(const Aabb& box, Paint paint) { fill_box(box, paint.color); }
  void fill_box(const Aabb& box, Color /*color*/) { add_area(box.size().x * box.size().y); }

  void draw_capsule(Vec2 a, Vec2 b, double radius, Paint /*paint*/) {
    constexpr double kLineWidth = 16;  // A line costs about as much as a band of so many pixels.
    pixels_ += kLineWidth * std::min(length(b - a) / pixel_, 2 * side_);
    add_area(2 * radius * (length(b - a) + 2 * radius));
  }

  void draw_polygon(std::span<const Vec2> corners, Paint paint) {
    double area = 0;  // Of a fan of triangles, which covers the polygon even if its sides cross.
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const Vec2 next = corners[(i + 1) % corners.size()];
      area += std::abs(cross(corners[i] - corners[0], next - corners[0])) / 2;
      draw_capsule(corners[i], next, 0, paint);
    }
    if (paint.fill_opacity > 0) add_area(area);
  }

  void fill_outline(const OutlineDef& outline, Color color) {
    draw_polygon(outline.points, {color, outline.closed ? 1.0 : 0.0});
  }

 private:
  void add_area(double area) { pixels_ += std::min(area / (pixel_ * pixel_), side_ * side_); }

  double pixel_;
  double side_;
  double pixels_ = 0;
};

}  // namespace jostle::cli
