#include "demo/picture.hpp"

#include "viewer/painter.hpp"

namespace jostle::cli {
namespace {

Color color_of(DrawKind kind) {
  switch (kind) {
    case DrawKind::kTerrain:
    case DrawKind::kStatic:
      return kDemoStatic;
    case DrawKind::kKinematic:
      return kDemoKinematic;
    case DrawKind::kDynamic:
      return kDemoDynamic;
    case DrawKind::kAsleep:
      return kDemoAsleep;
    case DrawKind::kJoint:
      return kDemoJoint;
    case DrawKind::kContact:
      break;
  }
  return kDemoContact;
}

class Renderer final : public DebugDraw {
 public:
  explicit Renderer(Painter& painter) : painter_(&painter), pixel_(1 / painter.camera().scale()) {}

  void circle(Vec2 center, double radius, double angle, DrawKind kind) override {
    painter_->dot(center, radius, color_of(kind), kLeastDot);
    if (has_details(2 * radius, kind)) painter_->line(center, center + direction(angle) * radius, kDemoEdge);
  }
  void capsule(Vec2 a, Vec2 b, double radius, DrawKind kind) override {
    const Capsule shape{a, b, std::max(radius, kLeastDot * pixel_)};
    painter_->fill(shape, {}, color_of(kind));
    if (has_details(2 * radius, kind)) painter_->trace(shape, {}, kDemoEdge);
  }
  void polygon(std::span<const Vec2> corners, DrawKind kind) override {
    painter_->fill_polygon(corners, color_of(kind));
    if (has_details(length(corners[2] - corners[0]), kind)) painter_->trace_polygon(corners, kDemoEdge);
  }
  void line(Vec2 from, Vec2 to, DrawKind kind) override {
    if (kind == DrawKind::kTerrain) return capsule(from, to, 1.5 * pixel_, kind);
    painter_->line(from, to, color_of(kind));
  }
  void point(Vec2 at, DrawKind kind) override { painter_->dot(at, 1.5 * pixel_, color_of(kind)); }

 private:
  // In pixels.
  static constexpr double kLeastDot = 0.7;
  static constexpr double kLeastDetailed = 6;  ///< A smaller body would be all edge.

  [[nodiscard]] bool has_details(double size, DrawKind kind) const {
    return size >= kLeastDetailed * pixel_ && (kind == DrawKind::kDynamic || kind == DrawKind::kAsleep);
  }

  Painter* painter_;
  double pixel_;
};

void draw_orders(const workloads::Army& army, const World& world, Painter& painter) {
  constexpr double kFlagRadius = 0.3;
  for (const BodyId id : army.selected()) {
    painter.fill(world.shape(id), {world.position(id)}, kDemoKinematic);
    painter.trace(world.shape(id), {world.position(id)}, kDemoBackground);
  }
  if (const std::optional<Vec2>& flag = army.flag()) painter.dot(*flag, kFlagRadius, kDemoContact);
  if (const std::optional<Aabb>& marquee = army.marquee()) painter.trace_box(*marquee, kDemoJoint);
}

}  // namespace

Camera camera_for(const workloads::Show& show, Vec2 screen) {
  Camera camera(0.01, 2000);
  camera.set_screen(screen);
  camera.fit(show.view, {{}, screen});
  return camera;
}

void follow_star(const workloads::Show& show, Camera& camera) {
  if (show.follows_star) camera.look_at({show.world.position(show.star).x, camera.view().center().y});
}

void draw_show(const workloads::Show& show, const Camera& camera, bool contacts, Frame& frame) {
  Painter painter(frame, camera, kDemoBackground);
  Renderer renderer(painter);
  const World& world = show.world;
  world.debug_draw(renderer, {.view = camera.view()});
  for (const BodyId id : show.horde) painter.fill(world.shape(id), {world.position(id)}, kDemoKinematic);
  if (show.army) draw_orders(*show.army, world, painter);
  if (contacts)
    world.debug_draw(renderer, {.shapes = false, .joints = false, .contacts = true, .view = camera.view()});
}

}  // namespace jostle::cli
