#pragma once

#include <jostle/core/aabb.hpp>
#include <jostle/core/vec2.hpp>

#include <memory>
#include <span>
#include <variant>
#include <vector>

namespace jostle {

/// A position and an angle. A shape is first turned by `angle` radians about its origin, from +x towards +y,
/// and then moved to `position`.
struct Pose {
  Vec2 position{};
  double angle = 0;

  friend bool operator==(const Pose&, const Pose&) = default;
};

/// A circle centred on the origin. A radius of 0 makes a point.
struct Circle {
  double radius = 0;

  friend bool operator==(const Circle&, const Circle&) = default;
};

/// A rectangle centred on the origin.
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

/// A convex polygon. Its corners are relative to the origin, which need not be inside it.
class ConvexPolygon {
 public:
  /// Takes the corners in either winding, and drops repeated and collinear ones. Throws `Error` if the
  /// outline is concave, crosses itself, has no area, or has more than `limits::kMaxPolygonPoints` corners.
  explicit ConvexPolygon(std::vector<Vec2> points);
  ConvexPolygon(const ConvexPolygon& other) = default;
  ConvexPolygon(ConvexPolygon&& other) noexcept = default;
  /// If memory runs out, this polygon is unchanged.
  ConvexPolygon& operator=(const ConvexPolygon& other) { return *this = ConvexPolygon(other); }
  ConvexPolygon& operator=(ConvexPolygon&& other) noexcept = default;
  ~ConvexPolygon() = default;

  /// The corners, in the order that turns from +x towards +y.
  [[nodiscard]] std::span<const Vec2> points() const { return points_; }

  friend bool operator==(const ConvexPolygon&, const ConvexPolygon&) = default;

 private:
  std::vector<Vec2> points_;
};

struct CompoundPart;

/// A shape made of several others, which may touch and overlap. It is immutable, and cheap to copy.
class Compound {
 public:
  /// A part that is itself a compound is replaced by its own parts. Throws `Error` if there are no parts or
  /// more than `limits::kMaxCompoundParts`, or if a pose is bad.
  explicit Compound(const std::vector<CompoundPart>& parts);
  /// Cuts a closed outline, which may be concave, into convex polygons. Throws `Error` if it crosses or
  /// touches itself, has no area, or has more than `limits::kMaxCompoundParts` points.
  [[nodiscard]] static Compound from_outline(std::vector<Vec2> points);

  // There are no move operations, so that a compound is never left empty.
  Compound(const Compound&) = default;
  Compound& operator=(const Compound&) = default;
  ~Compound() = default;

  /// The parts. An event or a hit names a part by its index in this list.
  [[nodiscard]] const std::vector<CompoundPart>& parts() const { return *parts_; }

  [[nodiscard]] bool operator==(const Compound& other) const;

 private:
  std::shared_ptr<const std::vector<CompoundPart>> parts_;
};

/// A circle, box, capsule, convex polygon or compound that is known to be valid. Each of those converts to a
/// `Shape`, and the conversion throws `Error` for a size that is negative, not finite or past the limit.
class Shape {
 public:
  // NOLINTBEGIN(google-explicit-constructor): each of these is a shape
  Shape(Circle circle);
  Shape(Box box);
  Shape(Capsule capsule);
  Shape(ConvexPolygon polygon);
  Shape(const Compound& compound) : variant_(compound) {}
  // NOLINTEND(google-explicit-constructor)

  /// Returns the shape as a `Kind`, as in `shape.as<Box>()`, or null if it is of another kind. Later releases
  /// may add kinds.
  template <class Kind>
  [[nodiscard]] const Kind* as() const {
    return std::get_if<Kind>(&variant_);
  }

  friend bool operator==(const Shape&, const Shape&) = default;

 private:
  std::variant<Circle, Box, Capsule, ConvexPolygon, Compound> variant_;
};

/// One part of a `Compound`: a shape, and its pose relative to the compound's origin.
struct CompoundPart {
  Shape shape = Circle{};
  Pose pose{};

  friend bool operator==(const CompoundPart&, const CompoundPart&) = default;
};

/// The area, centre of mass and inertia of a shape whose mass is spread evenly over its area.
///
/// Where the parts of a compound overlap, each of them counts. If a shape has no area, its mass is spread
/// along its length. If it has no length either, its mass lies at its points.
struct MassProperties {
  double area = 0;
  Vec2 center{};                ///< The centre of mass, relative to the origin of the unturned shape.
  double inertia_per_mass = 0;  ///< The moment of inertia about `center`, for a mass of 1.
};

[[nodiscard]] MassProperties mass_properties(const Shape& shape);

/// The smallest box that holds `shape` at `pose`. Throws `Error` for a bad pose.
[[nodiscard]] Aabb bounding_box(const Shape& shape, const Pose& pose);

}  // namespace jostle
