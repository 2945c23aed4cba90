#pragma once

#include <jostle/core/aabb.hpp>
#include <jostle/core/vec2.hpp>

#include <memory>
#include <span>
#include <variant>
#include <vector>

namespace jostle {

/// Where a shape is: it is turned by `angle` radians about its origin, from +x towards +y, then moved.
struct Pose {
  Vec2 position{};
  double angle = 0;

  friend bool operator==(const Pose&, const Pose&) = default;
};

/// Centred on the origin. Radius 0 is a point.
struct Circle {
  double radius = 0;

  friend bool operator==(const Circle&, const Circle&) = default;
};

/// Centred on the origin.
struct Box {
  double width = 0;
  double height = 0;

  friend bool operator==(const Box&, const Box&) = default;
};

/// All points within `radius` of the segment from `a` to `b`. Radius 0 is the segment itself.
struct Capsule {
  Vec2 a{};
  Vec2 b{};
  double radius = 0;

  friend bool operator==(const Capsule&, const Capsule&) = default;
};

/// Its corners are given from the origin, which need not be inside it.
class ConvexPolygon {
 public:
  /// Takes the corners in either winding, and drops repeated and collinear ones. Throws `Error` if the
  /// outline is concave, crosses itself, has no area, or has more than `limits::kMaxPolygonPoints` corners.
  explicit ConvexPolygon(std::vector<Vec2> points);
  ConvexPolygon(const ConvexPolygon& other) = default;
  ConvexPolygon(ConvexPolygon&& other) noexcept = default;
  /// It copies first, so running out of memory changes nothing.
  ConvexPolygon& operator=(const ConvexPolygon& other) { return *this = ConvexPolygon(other); }
  ConvexPolygon& operator=(ConvexPolygon&& other) noexcept = default;
  ~ConvexPolygon() = default;

  /// The corners, turning from +x towards +y.
  [[nodiscard]] std::span<const Vec2> points() const { return points_; }

  friend bool operator==(const ConvexPolygon&, const ConvexPolygon&) = default;

 private:
  std::vector<Vec2> points_;
};

struct CompoundPart;

/// Several shapes that are one body. They may touch and overlap. It never changes, and is cheap to copy.
class Compound {
 public:
  /// A part that is itself a compound is replaced by its own parts. Throws `Error` for no parts, for a bad
  /// pose, and for more than `limits::kMaxCompoundParts`.
  explicit Compound(const std::vector<CompoundPart>& parts);
  /// Cuts a closed outline, which may be concave, into convex polygons. Throws `Error` if it crosses or
  /// touches itself, has no area, or has more than `limits::kMaxCompoundParts` points.
  [[nodiscard]] static Compound from_outline(std::vector<Vec2> points);

  // A move copies, so that no compound is ever empty.
  Compound(const Compound&) = default;
  Compound& operator=(const Compound&) = default;
  ~Compound() = default;

  /// Events and hits name a part by its place here.
  [[nodiscard]] const std::vector<CompoundPart>& parts() const { return *parts_; }

  [[nodiscard]] bool operator==(const Compound& other) const;

 private:
  std::shared_ptr<const std::vector<CompoundPart>> parts_;
};

/// Any one of the shapes above, known to be valid. The constructors throw `Error` for a size that is
/// negative, not finite or past the limit.
class Shape {
 public:
  // NOLINTBEGIN(google-explicit-constructor): each of these is a shape
  Shape(Circle circle);
  Shape(Box box);
  Shape(Capsule capsule);
  Shape(ConvexPolygon polygon);
  Shape(const Compound& compound) : variant_(compound) {}
  // NOLINTEND(google-explicit-constructor)

  /// The shape as a `Kind`, or null if it is another. Later releases may add kinds.
  template <class Kind>
  [[nodiscard]] const Kind* as() const {
    return std::get_if<Kind>(&variant_);
  }

  friend bool operator==(const Shape&, const Shape&) = default;

 private:
  std::variant<Circle, Box, Capsule, ConvexPolygon, Compound> variant_;
};

/// A shape, and its place from the origin of a `Compound`.
struct CompoundPart {
  Shape shape = Circle{};
  Pose pose{};

  friend bool operator==(const CompoundPart&, const CompoundPart&) = default;
};

/// How a shape's mass lies if it is spread evenly over the area. Where parts overlap, each counts. A shape
/// with no area has its mass along its length, and one with no length either has it at its points.
struct MassProperties {
  double area = 0;
  Vec2 center{};                ///< From the shape's origin, before it is turned.
  double inertia_per_mass = 0;  ///< About `center`.
};

[[nodiscard]] MassProperties mass_properties(const Shape& shape);

/// The smallest box that holds `shape` at `pose`. Throws `Error` for a bad pose.
[[nodiscard]] Aabb bounding_box(const Shape& shape, const Pose& pose);

}  // namespace jostle
