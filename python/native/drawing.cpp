#include "arrays.hpp"

namespace jostle::python {
namespace {

/// Lists each figure as the name of a renderer's method, its kind and its other arguments. Python calls the
/// renderer afterwards, so that it cannot change the world while that is being drawn.
class FigureList final : public DebugDraw {
 public:
  nb::list figures;

  void circle(Vec2 center, double radius, double angle, DrawKind kind) override {
    add("circle", kind, center, radius, angle);
  }
  void capsule(Vec2 a, Vec2 b, double radius, DrawKind kind) override { add("capsule", kind, a, b, radius); }
  void polygon(std::span<const Vec2> corners, DrawKind kind) override {
    nb::list points;
    for (const Vec2 corner : corners) points.append(corner);
    add("polygon", kind, points);
  }
  void line(Vec2 from, Vec2 to, DrawKind kind) override { add("line", kind, from, to); }
  void point(Vec2 at, DrawKind kind) override { add("point", kind, at); }

 private:
  template <class... Arguments>
  void add(const char* method, DrawKind kind, const Arguments&... arguments) {
    figures.append(nb::make_tuple(method, static_cast<int>(kind), nb::make_tuple(arguments...)));
  }
};

nb::list list_figures(const World& world, bool shapes, bool joints, bool contacts, std::optional<Aabb> view) {
  FigureList list;
  world.debug_draw(list, {shapes, joints, contacts, view});
  return list.figures;
}

}  // namespace

void bind_drawing(nb::class_<World>& world) {
  world.def("figures", &list_figures, nb::arg(), nb::arg(), nb::arg(), nb::arg().none());
  bind_sketch(world);
}

}  // namespace jostle::python
