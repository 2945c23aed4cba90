#pragma once

#include "core/buffer.hpp"
#include "geometry/upright_boxes.hpp"
#include "world/bodies/body_traits.hpp"

#include <array>
#include <cstddef>

namespace jostle::detail {

/// A hull of few corners, laid out so that one vector holds all its edges. The first corner fills the rest.
struct alignas(64) SmallPolygon {
  static constexpr std::size_t kCorners = 8;
  using Column = std::array<float, kCorners>;

  /// Floats have seven digits. Over this many widths, their rounding stays far below the tolerance.
  static constexpr double kLongestInWidths = 256;
  /// The squares of smaller lengths would underflow a float.
  static constexpr double kLeastRadius = 1e-12;

  /// Whether floats describe the hull well within the tolerance.
  [[nodiscard]] static bool suits(const Hull& hull, double radius, double width) {
    return hull.radius == 0 && hull.points.size() > 2 && hull.points.size() <= kCorners &&
           radius < kLongestInWidths * width && radius > kLeastRadius;
  }

  [[nodiscard]] static SmallPolygon of(const Hull& hull) {
    SmallPolygon polygon;
    for (std::size_t lane = 0; lane < kCorners; ++lane) {
      const std::size_t corner = lane < hull.points.size() ? lane : 0;
      polygon.x[lane] = static_cast<float>(hull.points[corner].x);
      polygon.y[lane] = static_cast<float>(hull.points[corner].y);
      polygon.normal_x[lane] = static_cast<float>(hull.normals[corner].x);
      polygon.normal_y[lane] = static_cast<float>(hull.normals[corner].y);
    }
    return polygon;
  }

  Column x{};
  Column y{};
  Column normal_x{};
  Column normal_y{};
};

/// The compact forms of the moving bodies' hulls, indexed by `BodyTraits::details`. Only those of bodies with
/// `flag::kSmallPolygon` mean anything.
class SmallPolygons {
 public:
  [[nodiscard]] std::size_t size() const { return polygons_.size(); }
  void reserve(std::size_t count) {
    polygons_.reserve(count);
    half_sizes_.reserve(count);
  }
  void resize(std::size_t count) {
    polygons_.resize(count);
    half_sizes_.resize(count);
  }
  void swap(SmallPolygons& other) noexcept {
    polygons_.swap(other.polygons_);
    half_sizes_.swap(other.half_sizes_);
  }
  void set(std::size_t index, const Hull& hull) {
    polygons_[index] = SmallPolygon::of(hull);
    half_sizes_[index] = is_upright_box(hull) && hull.points[0] == -hull.points[2] ? hull.points[2] : Vec2{};
  }

  [[nodiscard]] const SmallPolygon* data() const { return polygons_.data(); }
  [[nodiscard]] const Vec2* half_sizes() const { return half_sizes_.data(); }
  /// Half the size of a body that is an upright box around its origin. It is 0 for any other body.
  [[nodiscard]] Vec2 half_size(const BodyTraits& body) const {
    return body.is(flag::kSmallPolygon) ? half_sizes_[body.details] : Vec2{};
  }

 private:
  Buffer<SmallPolygon> polygons_;
  Buffer<Vec2> half_sizes_;
};

}  // namespace jostle::detail
