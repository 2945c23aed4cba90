#include <jostle/geometry/shape.hpp>

#include "core/check.hpp"

#include <utility>

namespace jostle {

Shape::Shape(Circle circle) : variant_(circle) { detail::check_size("circle.radius", circle.radius); }

Shape::Shape(Box box) : variant_(box) {
  detail::check_size("box.width", box.width);
  detail::check_size("box.height", box.height);
}

Shape::Shape(Capsule capsule) : variant_(capsule) {
  detail::check_vector("capsule.a", capsule.a);
  detail::check_vector("capsule.b", capsule.b);
  detail::check_size("capsule.radius", capsule.radius);
}

Shape::Shape(ConvexPolygon polygon) : variant_(std::move(polygon)) {
  if (as<ConvexPolygon>()->points().empty()) detail::reject("polygon", "moved from", "have corners");
}

}  // namespace jostle
