#pragma once

#include <jostle/geometry/shape.hpp>
#include <jostle/world/terrain.hpp>

#include "viewer/camera.hpp"
#include "viewer/frame.hpp"

#include <algorithm>
#include <span>

namespace jostle {
class World;
}

namespace jostle::cli {

/// Draws things of the plane on a frame, as a camera sees them. `fill` paints an area, and `trace` its edge.
class Painter {
 public:
  /// Clears `frame`, and gives it the camera's size. It must outlive the painter.
  Painter(Frame& frame, const Camera& camera, Color background);

  [[nodiscard]] const Camera& camera() const { return camera_; }

  /// A disc whose radius on the screen is at least `least_pixels`.
  void dot(Vec2 center, double radius, Color color, double least_pixels = 0) {
    if (!expanded(view_, radius).contains(center)) return;
    frame_->fill_disc(camera_.to_screen(center), std::max(radius * camera_.scale(), least_pixels), color);
  }
  void line(Vec2 from, Vec2 to, Color color);
  /// An arrow from `point` along the unit vector `normal`.
  void arrow(Vec2 point, Vec2 normal, double size, Color color);

  void fill(const Shape& shape, const Pose& pose, Color color);
  void fill(const TileGridDef& grid, Color color);
  /// A chain has no inside, so it becomes a thick line.
  void fill(const OutlineDef& outline, Color color);
  void fill_polygon(std::span<const Vec2> corners, Color color);
  void fill_box(const Aabb& box, Color color);

  void trace(const Shape& shape, const Pose& pose, Color color);
  /// Only the faces that do not adjoin a solid tile. Draws nothing if tiles are too small to tell apart.
  void trace(const TileGridDef& grid, Color color);
  void trace(const OutlineDef& outline, Color color);
  void trace_polygon(std::span<const Vec2> corners, Color color);
  void trace_box(const Aabb& box, Color color);

 private:
  Frame* frame_;
  Camera camera_;
  Aabb view_;
};

inline constexpr Color kNormalColor{235, 0, 140};
inline constexpr Color kStaticColor{255, 255, 255};

/// The collision overlay: the edge of each body in view, coloured by its type, and an arrow `arrow_size` long
/// for each contact of the last step.
void draw_collisions(Painter& painter, const World& world, double arrow_size);

}  // namespace jostle::cli
