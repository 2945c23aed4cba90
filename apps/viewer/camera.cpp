#include "viewer/camera.hpp"

#include <algorithm>

namespace jostle::cli {

void Camera::fit(const Aabb& area, const Aabb& pixels) {
  set_scale(std::min(pixels.size().x / area.size().x, pixels.size().y / area.size().y));
  pan(pixels.center() - to_screen(area.center()));
}

void Camera::zoom(double factor, Vec2 pixel) {
  const Vec2 anchor = to_world(pixel);
  set_scale(scale_ * factor);
  pan(pixel - to_screen(anchor));
}

void Camera::set_scale(double scale) { scale_ = std::max(least_scale_, std::min(scale, most_scale_)); }

}  // namespace jostle::cli
