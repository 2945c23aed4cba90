#pragma once

#include <jostle/world/body.hpp>

#include "geometry/parts.hpp"

#include <optional>

namespace jostle::detail {

/// A shape at an angle, with what is derived from the two.
struct Geometry {
  Geometry() = default;
  Geometry(Shape of, double at_angle) : shape(std::move(of)), angle(at_angle) {
    if (shape.as<Circle>() == nullptr) parts = ShapeParts(shape, angle);
  }

  ShapeParts parts;
  double width = 0;  ///< Where the shape is narrowest. The store measures it.
  Shape shape = Circle{};
  double angle = 0;
};

/// What only some bodies need. A plain circle has none, and reads the defaults. A feature that few bodies
/// use keeps its settings here or in `RigidState`, so that the others do not pay for it.
struct BodyDetails {
  Geometry geometry;  ///< Only the angle counts for a circle.
  double restitution = 0;
  double friction = 0;
  double gravity_scale = 1;
  double damping = 0;
  int push_priority = 0;
  BodyId ignore;
  std::optional<Side> one_way;
};

}  // namespace jostle::detail
