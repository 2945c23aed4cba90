#include "output/canvas.hpp"

#include <jostle/core/error.hpp>

#include <png.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace jostle::cli {
namespace {

constexpr double kSmallestReach = 1.1;  // Pixels.

int whole_pixels(double length) { return std::max(1, static_cast<int>(std::lround(length))); }
int clamp_pixel(double at, int pixels) { return static_cast<int>(std::clamp<double>(at, 0, pixels)); }

}  // namespace

Canvas::Canvas(const Aabb& view, int pixels, Color background)
    : origin_(view.min),
      scale_(pixels / std::max(view.size().x, view.size().y)),
      width_(whole_pixels(view.size().x * scale_)),
      height_(whole_pixels(view.size().y * scale_)),
      pixels_(static_cast<std::size_t>(width_) * static_cast<std::size_t>(height_), background) {}

// `depth_at(offset)` is how far inside the shape a point lies, in pixels, which gives smooth edges.
template <class Depth>
void Canvas::draw(Vec2 center, Vec2 reach, Paint paint, const Depth& depth_at) {
  const Vec2 middle = (center - origin_) * scale_;
  const Aabb area = expanded({middle - reach, middle + reach}, 1);
  for (int y = clamp_pixel(area.min.y, height_); y < clamp_pixel(area.max.y, height_); ++y) {
    for (int x = clamp_pixel(area.min.x, width_); x < clamp_pixel(area.max.x, width_); ++x) {
      const double depth = depth_at(Vec2{x + 0.5, y + 0.5} - middle);
      if (std::abs(depth) > 2 && (depth < 0 || paint.fill_opacity == 0)) {
        x += clamp_pixel(std::abs(depth) - 2, width_);  // The rim is at least that far away.
        continue;
      }
      const double covered = std::clamp(depth + 0.5, 0.0, 1.0);
      const double inside_rim = std::clamp(depth - 1, 0.0, 1.0);
      if (covered > 0) blend(x, y, paint.color, covered - inside_rim * (1 - paint.fill_opacity));
    }
  }
}

void Canvas::draw_circle(Vec2 center, double radius, Paint paint) {
  const double reach = std::max(radius * scale_, kSmallestReach);
  draw(center, {reach, reach}, paint, [&](Vec2 offset) { return reach - length(offset); });
}

void Canvas::draw_box(const Aabb& box, Paint paint) {
  const Vec2 half = box.size() * (scale_ / 2);
  const Vec2 reach{std::max(half.x, kSmallestReach), std::max(half.y, kSmallestReach)};
  draw(box.center(), reach, paint,
       [&](Vec2 offset) { return std::min(reach.x - std::abs(offset.x), reach.y - std::abs(offset.y)); });
}

void Canvas::draw_capsule(Vec2 a, Vec2 b, double radius, Paint paint) {
  const double reach = std::max(radius * scale_, kSmallestReach);
  const Vec2 half = (b - a) * (scale_ / 2);
  const Vec2 axis = normalized(half);
  const double half_length = length(half);
  draw((a + b) / 2, {std::abs(half.x) + reach, std::abs(half.y) + reach}, paint, [&](Vec2 offset) {
    return reach - length(offset - axis * std::clamp(dot(offset, axis), -half_length, half_length));
  });
}

void Canvas::draw_polygon(std::span<const Vec2> corners, Paint paint) {
  std::vector<std::pair<int, int>> crossings;  // The row and column of each place where a side cuts a row.
  for (std::size_t i = 0; i < corners.size() && paint.fill_opacity > 0; ++i) {
    const Vec2 a = (corners[i] - origin_) * scale_;
    const Vec2 b = (corners[(i + 1) % corners.size()] - origin_) * scale_;
    const int end = clamp_pixel(std::max(a.y, b.y) + 0.5, height_);
    for (int y = clamp_pixel(std::min(a.y, b.y) + 0.5, height_); y < end; ++y) {
      crossings.emplace_back(y, clamp_pixel(a.x + (b.x - a.x) * (y + 0.5 - a.y) / (b.y - a.y) + 0.5, width_));
    }
  }
  std::sort(crossings.begin(), crossings.end());
  for (std::size_t i = 0; i + 1 < crossings.size(); i += 2) {
    const auto [y, start] = crossings[i];
    for (int x = start; x < crossings[i + 1].second; ++x) blend(x, y, paint.color, paint.fill_opacity);
  }
  for (std::size_t i = 0; i < corners.size(); ++i) {
    draw_capsule(corners[i], corners[(i + 1) % corners.size()], 0, {paint.color});
  }
}

void Canvas::fill_box(const Aabb& box, Color color) {
  const auto pixels = [](double from, double to, int count) {
    const int first = clamp_pixel(from + 0.5, count);
    return std::pair{first, std::max(clamp_pixel(to + 0.5, count), clamp_pixel(from + 1.5, count))};
  };
  const Aabb area{(box.min - origin_) * scale_, (box.max - origin_) * scale_};
  const auto [left, right] = pixels(area.min.x, area.max.x, width_);
  const auto [top, bottom] = pixels(area.min.y, area.max.y, height_);
  for (std::ptrdiff_t y = top; y < bottom; ++y)
    std::fill_n(pixels_.begin() + y * width_ + left, right - left, color);
}

void Canvas::blend(int x, int y, Color color, double opacity) {
  const auto mix = [&](std::uint8_t under, std::uint8_t over) {
    return static_cast<std::uint8_t>(std::lround(under + (over - under) * opacity));
  };
  Color& pixel =
      pixels_[static_cast<std::size_t>(y) * static_cast<std::size_t>(width_) + static_cast<std::size_t>(x)];
  pixel = {mix(pixel.red, color.red), mix(pixel.green, color.green), mix(pixel.blue, color.blue)};
}

void Canvas::turn_upside_down() {
  std::reverse(pixels_.begin(), pixels_.end());
  for (auto row = pixels_.begin(); row != pixels_.end(); row += width_) std::reverse(row, row + width_);
}

std::string Canvas::to_png() const {
  static_assert(sizeof(Color) == 3);
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.width = static_cast<png_uint_32>(width_);
  image.height = static_cast<png_uint_32>(height_);
  image.format = PNG_FORMAT_RGB;
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string bytes(size, '\0');
  if (png_image_write_to_memory(&image, bytes.data(), &size, 0, pixels_.data(), 0, nullptr) == 0) {
    throw Error(std::string("the picture cannot be encoded: ") + image.message);
  }
  bytes.resize(size);
  return bytes;
}

}  // namespace jostle::cli
