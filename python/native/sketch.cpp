#include "arrays.hpp"
#include "threads.hpp"

#include <map>
#include <numbers>

// A world's figures as arrays, for Matplotlib, which is slow if it is given them one by one.

namespace jostle::python {
namespace {

/// The figures of one kind.
struct SketchLayer {
  std::vector<std::array<double, 3>> circles;  // x, y and the radius.
  std::vector<Vec2> corners;                   // Of the polygons, each of which ends with its first again.
  std::vector<std::int64_t> polygon_ends;
  std::vector<Vec2> lines;  // The two ends of each.
  std::vector<Vec2> points;
};

class Sketch final : public DebugDraw {
 public:
  std::map<DrawKind, SketchLayer> layers;

  // A crowd's circles never turn, and spokes would only blur them.
  void circle(Vec2 center, double radius, double angle, DrawKind kind) override {
    if (radius == 0) return point(center, kind);
    layers[kind].circles.push_back({center.x, center.y, radius});
    if (angle != 0) line(center, center + direction(angle) * radius, kind);
  }

  void capsule(Vec2 a, Vec2 b, double radius, DrawKind kind) override {
    constexpr std::size_t kSidesPerCap = 12;
    if (radius == 0) return line(a, b, kind);
    const Vec2 side = perpendicular(a == b ? Vec2{1, 0} : normalized(b - a)) * radius;
    std::array<Vec2, 2 * (kSidesPerCap + 1)> corners;
    for (std::size_t i = 0; i <= kSidesPerCap; ++i) {
      const Vec2 spoke = rotated(side, std::numbers::pi * static_cast<double>(i) / kSidesPerCap);
      corners[i] = a + spoke;
      corners[i + kSidesPerCap + 1] = b - spoke;
    }
    polygon(corners, kind);
  }

  // All wind one way, or two that overlap would cancel in the path that they share. They may be concave.
  void polygon(std::span<const Vec2> corners, DrawKind kind) override {
    double twice_area = 0;
    for (std::size_t i = 2; i < corners.size(); ++i)
      twice_area += cross(corners[i - 1] - corners[0], corners[i] - corners[0]);
    SketchLayer& layer = layers[kind];
    layer.corners.insert(layer.corners.end(), corners.begin(), corners.end());
    layer.corners.push_back(corners.front());
    if (twice_area < 0) std::reverse(layer.corners.end() - std::ssize(corners) - 1, layer.corners.end());
    layer.polygon_ends.push_back(std::ssize(layer.corners));
  }

  void line(Vec2 from, Vec2 to, DrawKind kind) override {
    layers[kind].lines.insert(layers[kind].lines.end(), {from, to});
  }
  void point(Vec2 at, DrawKind kind) override { layers[kind].points.push_back(at); }
};

/// `debug_draw` gives only the sides of a closed outline, since its polygons are convex.
void fill_outlines(const World& world, const std::optional<Aabb>& view, Sketch& sketch) {
  for (const BodyId id : world.terrain()) {
    const auto outline = world.outline(id);
    if (!outline || !outline->closed) continue;
    Aabb box{outline->points.front(), outline->points.front()};
    for (const Vec2 point : outline->points) box = merged(box, {point, point});
    if (!view || touches(box, *view)) sketch.polygon(outline->points, DrawKind::kTerrain);
  }
}

nb::dict sketch_world(const World& world, bool joints, bool contacts, std::optional<Aabb> view) {
  Sketch sketch;
  without_gil([&] {
    world.debug_draw(sketch, {.joints = joints, .contacts = contacts, .view = view});
    fill_outlines(world, view, sketch);
  });
  nb::dict layers;
  for (const auto& [kind, layer] : sketch.layers) {
    layers[nb::int_(static_cast<int>(kind))] =
        nb::make_tuple(to_array(std::span(layer.circles), "f8", 3), to_array<Vec2>(layer.corners, "f8", 2),
                       to_array<std::int64_t>(layer.polygon_ends, "i8"), to_array<Vec2>(layer.lines, "f8", 2),
                       to_array<Vec2>(layer.points, "f8", 2));
  }
  return layers;
}

}  // namespace

void bind_sketch(nb::class_<World>& world) {
  world.def("sketch", &sketch_world, nb::arg(), nb::arg(), nb::arg().none());
}

}  // namespace jostle::python
