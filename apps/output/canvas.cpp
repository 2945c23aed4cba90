#include "output/canvas.hpp"

#include <jostle/core/error.hpp>

#include <png.h>

#include <algorithm>
#include <cmath>
#include <vector>

namespace jostle::cli {

Canvas::Canvas(const Aabb& view, int pixels, Color background)
    : origin_(view.min), scale_(pixels / std::max(view.size().x, view.size().y)) {
  const auto whole_pixels = [&](double side) { return std::max(1.0, std::round(side * scale_)); };
  frame_.reset({whole_pixels(view.size().x), whole_pixels(view.size().y)}, background);
}

double Canvas::visible_reach(double distance) const {
  constexpr double kSmallestReach = 1.1;  // In pixels. A smaller dot could fade between four of them.
  return std::max(distance * scale_, kSmallestReach);
}

void Canvas::draw_circle(Vec2 center, double radius, Paint paint) {
  frame_.fill_disc(to_pixels(center), visible_reach(radius), paint.color, paint.fill_opacity);
}

void Canvas::draw_box(const Aabb& box, Paint paint) {
  const Vec2 half_size{visible_reach(box.size().x / 2), visible_reach(box.size().y / 2)};
  frame_.fill_box(to_pixels(box.center()), half_size, paint.color, paint.fill_opacity);
}

void Canvas::draw_capsule(Vec2 a, Vec2 b, double radius, Paint paint) {
  frame_.fill_capsule(to_pixels(a), to_pixels(b), visible_reach(radius), paint.color, paint.fill_opacity);
}

void Canvas::draw_polygon(std::span<const Vec2> corners, Paint paint) {
  std::vector<Vec2> pixels(corners.begin(), corners.end());
  for (Vec2& pixel : pixels) pixel = to_pixels(pixel);
  frame_.fill_polygon(pixels, paint.color, paint.fill_opacity);
  for (std::size_t i = 0; i < corners.size(); ++i) {
    draw_capsule(corners[i], corners[(i + 1) % corners.size()], 0, {paint.color});
  }
}

void Canvas::fill_outline(const OutlineDef& outline, Color color) {
  std::vector<Vec2> pixels = outline.points;
  for (Vec2& pixel : pixels) pixel = to_pixels(pixel);
  if (outline.closed) return frame_.fill_polygon(pixels, color);
  for (std::size_t i = 1; i < pixels.size(); ++i) frame_.draw_line(pixels[i - 1], pixels[i], color);
}

void Canvas::fill_box(const Aabb& box, Color color) {
  const Vec2 from = to_pixels(box.min);
  const Vec2 to = to_pixels(box.max);
  const int left = frame_.column_from(from.x);
  const int right = frame_.column_from(std::max(to.x, from.x + 1));
  for (int row = frame_.row_from(from.y); row < frame_.row_from(std::max(to.y, from.y + 1)); ++row)
    frame_.fill_span(row, left, right, color);
}

std::string Canvas::to_png() const {
  static_assert(sizeof(Color) == 3);
  std::vector<Color> colors(frame_.pixels().size());
  std::ranges::transform(frame_.pixels(), colors.begin(), Frame::unpack);
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.width = static_cast<png_uint_32>(frame_.width());
  image.height = static_cast<png_uint_32>(frame_.height());
  image.format = PNG_FORMAT_RGB;
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string bytes(size, '\0');
  if (png_image_write_to_memory(&image, bytes.data(), &size, 0, colors.data(), 0, nullptr) == 0) {
    throw Error(std::string("the picture cannot be encoded: ") + image.message);
  }
  bytes.resize(size);
  return bytes;
}

}  // namespace jostle::cli
