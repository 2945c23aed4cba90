#pragma once

#include <jostle/core/aabb.hpp>
#include <jostle/core/vec2.hpp>

namespace jostle::cli {

/// Maps the plane to a screen's pixels. y points down in both.
class Camera {
 public:
  /// The zoom stays within these numbers of pixels per unit.
  Camera(double least_scale, double most_scale) : least_scale_(least_scale), most_scale_(most_scale) {}

  [[nodiscard]] Vec2 to_screen(Vec2 point) const { return (point - center_) * scale_ + screen_ * 0.5; }
  [[nodiscard]] Vec2 to_world(Vec2 pixel) const { return (pixel - screen_ * 0.5) / scale_ + center_; }
  /// The part of the plane that is on the screen.
  [[nodiscard]] Aabb view() const { return {to_world({}), to_world(screen_)}; }
  /// The screen's size in pixels.
  [[nodiscard]] Vec2 screen() const { return screen_; }
  /// Pixels per unit.
  [[nodiscard]] double scale() const { return scale_; }

  /// Keeps the centre and the scale.
  void set_screen(Vec2 size) { screen_ = size; }
  void look_at(Vec2 center) { center_ = center; }
  /// Shows all of `area`, as large as fits in the rectangle `pixels`.
  void fit(const Aabb& area, const Aabb& pixels);
  /// Drags the plane across the screen.
  void pan(Vec2 pixels) { center_ -= pixels / scale_; }
  /// Magnifies by `factor`, leaving in place what is at `pixel`.
  void zoom(double factor, Vec2 pixel);

 private:
  void set_scale(double scale);

  double least_scale_;
  double most_scale_;
  double scale_ = 1;
  Vec2 center_;
  Vec2 screen_{1, 1};
};

}  // namespace jostle::cli
