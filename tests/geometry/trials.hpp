#pragma once

#include <jostle/core/random.hpp>
#include <jostle/geometry/shape.hpp>

#include <cmath>
#include <cstdint>
#include <numbers>
#include <vector>

// Seeded pairs of shapes in motion, for the property tests.

namespace jostle {

enum class Layout : std::uint8_t {
  kScattered,  ///< Any sizes, places and angles.
  kLattice,    ///< Small whole numbers and right angles: full of ties, exact touches and flat shapes.
  kAligned,    ///< Regular shapes that share an angle, so that edges are parallel up to rounding.
};

struct Trial {
  Shape a;
  Pose pose_a;
  Shape b;
  Pose pose_b;
  Vec2 displacement;
};

class TrialMaker {
 public:
  /// The seed also picks the kinds of shape, so that 16 seeds in a row cover every pair.
  TrialMaker(Layout layout, double scale, std::uint32_t seed)
      : layout_(layout), scale_(scale), seed_(seed), random_(seed), shared_angle_(random_.uniform(0, 7)) {}

  Trial make() { return {shape(seed_ % 4), pose(), shape(seed_ / 4 % 4), pose(), vector(6)}; }

 private:
  double size(std::uint32_t most) {
    return scale_ * (layout_ == Layout::kScattered ? random_.uniform(0, most) : random_.below(most + 1));
  }

  Vec2 lattice_point(std::uint32_t most) {
    return Vec2{size(2 * most), size(2 * most)} - Vec2{1, 1} * (scale_ * most);
  }

  Vec2 vector(std::uint32_t most) {
    const Vec2 point = lattice_point(most);
    return layout_ == Layout::kAligned ? rotated(point, shared_angle_) : point;
  }

  Pose pose() {
    if (layout_ == Layout::kScattered) return {vector(3), random_.uniform(-7, 7)};
    const double right_angles = random_.below(4) * (std::numbers::pi / 2);
    return {vector(2), right_angles + (layout_ == Layout::kAligned ? shared_angle_ : 0)};
  }

  Shape shape(std::uint32_t kind) {
    if (kind == 0) return Circle{size(2)};
    if (kind == 1) return Box{size(4), size(4)};
    if (kind == 2) return capsule();
    return layout_ == Layout::kLattice ? lattice_triangle() : round_polygon();
  }

  Capsule capsule() {
    const Vec2 a = lattice_point(2);
    const Vec2 b = lattice_point(2);
    const std::uint32_t has_skin = random_.below(2);
    return {a, b, has_skin * size(1)};
  }

  ConvexPolygon lattice_triangle() {
    for (;;) {
      const std::vector<Vec2> points{lattice_point(2), lattice_point(2), lattice_point(2)};
      if (std::abs(cross(points[1] - points[0], points[2] - points[0])) > scale_ * scale_ / 2) {
        return ConvexPolygon(points);
      }
    }
  }

  ConvexPolygon round_polygon() {
    const bool regular = layout_ == Layout::kAligned;
    const std::uint32_t count = 3 + random_.below(6);
    const Vec2 radii = regular ? Vec2{1, 1} : Vec2{random_.uniform(0.01, 2), random_.uniform(0.01, 2)};
    std::vector<Vec2> points;
    for (std::uint32_t i = 0; i < count; ++i) {
      const Vec2 unit =
          direction((i + (regular ? 0 : random_.uniform(0, 0.9))) * 2 * std::numbers::pi / count);
      points.push_back(Vec2{unit.x * radii.x, unit.y * radii.y} * scale_);
    }
    return ConvexPolygon(points);
  }

  Layout layout_;
  double scale_;
  std::uint32_t seed_;
  Random random_;
  double shared_angle_;
};

}  // namespace jostle
