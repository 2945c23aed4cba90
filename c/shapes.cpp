// Making shapes.

#include "errors.hpp"
#include "handles.hpp"
#include "values.hpp"

using namespace jostle;
using namespace jostle::c;

jostle_status jostle_shape_circle(double radius, jostle_shape** out) {
  return guarded([&] { create(out, [&] { return Shape(Circle{radius}); }); });
}

jostle_status jostle_shape_box(double width, double height, jostle_shape** out) {
  return guarded([&] { create(out, [&] { return Shape(Box{width, height}); }); });
}

jostle_status jostle_shape_capsule(double ax, double ay, double bx, double by, double radius,
                                   jostle_shape** out) {
  return guarded([&] { create(out, [&] { return Shape(Capsule{{ax, ay}, {bx, by}, radius}); }); });
}

jostle_status jostle_shape_convex_polygon(const jostle_vec2* points, size_t count, jostle_shape** out) {
  return guarded(
      [&] { create(out, [&] { return Shape(ConvexPolygon(vector_of<Vec2>("points", points, count))); }); });
}

jostle_status jostle_shape_compound(const jostle_shape* const* parts, const jostle_pose* poses, size_t count,
                                    jostle_shape** out) {
  return guarded([&] {
    create(out, [&] {
      const auto shapes = array("parts", parts, count);
      const auto places = array("poses", poses, count);
      std::vector<CompoundPart> placed;
      for (std::size_t i = 0; i < count; ++i) placed.push_back({open(shapes[i]), from_c(places[i])});
      return Shape(Compound(placed));
    });
  });
}

jostle_status jostle_shape_compound_from_outline(const jostle_vec2* points, size_t count,
                                                 jostle_shape** out) {
  return guarded([&] {
    create(out, [&] { return Shape(Compound::from_outline(vector_of<Vec2>("points", points, count))); });
  });
}

void jostle_shape_destroy(jostle_shape* shape) { delete shape; }
