#include "viewer/painter.hpp"

#include <jostle/world/world.hpp>

#include <array>
#include <numbers>

namespace jostle::cli {
namespace {

std::array<Vec2, 4> corners_of(const Aabb& box) {
  return {box.min, Vec2{box.max.x, box.min.y}, box.max, Vec2{box.min.x, box.max.y}};
}

std::vector<Vec2> rim_of(const Capsule& capsule) {
  constexpr int kSteps = 16;
  const Vec2 axis = capsule.a == capsule.b ? Vec2{1, 0} : normalized(capsule.b - capsule.a);
  std::vector<Vec2> rim;
  for (const auto& [end, side] : {std::pair{capsule.a, 1.0}, std::pair{capsule.b, -1.0}}) {
    const Vec2 spoke = perpendicular(axis) * (side * capsule.radius);
    for (int i = 0; i <= kSteps; ++i) rim.push_back(end + rotated(spoke, std::numbers::pi * i / kSteps));
  }
  return rim;
}

std::vector<Vec2> rim_of(const Circle& circle) { return rim_of(Capsule{{}, {}, circle.radius}); }
std::vector<Vec2> rim_of(const ConvexPolygon& polygon) {
  return {polygon.points().begin(), polygon.points().end()};
}

std::vector<Vec2> rim_of(const Box& box) {
  const Vec2 half{box.width / 2, box.height / 2};
  const std::array corners = corners_of({-half, half});
  return {corners.begin(), corners.end()};
}

std::vector<Vec2> rim_of(const Shape& shape) {
  if (const auto* circle = shape.as<Circle>()) return rim_of(*circle);
  if (const auto* box = shape.as<Box>()) return rim_of(*box);
  if (const auto* capsule = shape.as<Capsule>()) return rim_of(*capsule);
  return rim_of(*shape.as<ConvexPolygon>());
}

std::vector<Vec2> placed_rim(const Shape& shape, const Pose& pose) {
  std::vector<Vec2> rim = rim_of(shape);
  for (Vec2& point : rim) point = pose.position + rotated(point, pose.angle);
  return rim;
}

Pose pose_of(const CompoundPart& part, const Pose& whole) {
  return {whole.position + rotated(part.pose.position, whole.angle), whole.angle + part.pose.angle};
}

Color color_of(PhysicsType type) {
  if (type == PhysicsType::kStatic) return kStaticColor;
  return type == PhysicsType::kKinematic ? Color{0, 230, 255} : Color{140, 255, 60};
}

}  // namespace

Painter::Painter(Frame& frame, const Camera& camera, Color background)
    : frame_(&frame), camera_(camera), view_(camera.view()) {
  frame.reset(camera.screen(), background);
}

void Painter::line(Vec2 from, Vec2 to, Color color) {
  frame_->draw_line(camera_.to_screen(from), camera_.to_screen(to), color);
}

void Painter::arrow(Vec2 point, Vec2 normal, double size, Color color) {
  const Vec2 tip = point + normal * size;
  line(point, tip, color);
  for (const double side : {-0.2, 0.2})
    line(tip, tip + (perpendicular(normal) * side - normal * 0.3) * size, color);
}

void Painter::fill(const Shape& shape, const Pose& pose, Color color) {
  if (const auto* circle = shape.as<Circle>()) return dot(pose.position, circle->radius, color);
  if (!touches(bounding_box(shape, pose), view_)) return;
  if (const auto* compound = shape.as<Compound>()) {
    for (const CompoundPart& part : compound->parts()) fill(part.shape, pose_of(part, pose), color);
    return;
  }
  const auto* capsule = shape.as<Capsule>();
  const bool is_segment = capsule != nullptr && capsule->radius == 0;
  fill(OutlineDef{.points = placed_rim(shape, pose), .closed = !is_segment}, color);
}

void Painter::fill(const OutlineDef& outline, Color color) {
  if (outline.closed) return fill_polygon(outline.points, color);
  const double half_width = 1.5 / camera_.scale();
  for (std::size_t i = 1; i < outline.points.size(); ++i) {
    const Vec2 a = outline.points[i - 1];
    const Vec2 b = outline.points[i];
    const Vec2 side = perpendicular(normalized(b - a)) * half_width;
    fill_polygon(std::array{a + side, b + side, b - side, a - side}, color);
  }
}

void Painter::fill_polygon(std::span<const Vec2> corners, Color color) {
  std::vector<Vec2> pixels(corners.begin(), corners.end());
  for (Vec2& pixel : pixels) pixel = camera_.to_screen(pixel);
  frame_->fill_polygon(pixels, color);
}

void Painter::fill_box(const Aabb& box, Color color) { fill_polygon(corners_of(box), color); }

void Painter::trace(const Shape& shape, const Pose& pose, Color color) {
  if (!touches(bounding_box(shape, pose), view_)) return;
  const auto* compound = shape.as<Compound>();
  if (compound == nullptr) return trace_polygon(placed_rim(shape, pose), color);
  for (const CompoundPart& part : compound->parts())
    trace_polygon(placed_rim(part.shape, pose_of(part, pose)), color);
}

void Painter::trace(const OutlineDef& outline, Color color) {
  if (outline.closed) return trace_polygon(outline.points, color);
  for (std::size_t i = 1; i < outline.points.size(); ++i)
    line(outline.points[i - 1], outline.points[i], color);
}

void Painter::trace_polygon(std::span<const Vec2> corners, Color color) {
  for (std::size_t i = 0; i < corners.size(); ++i) line(corners[i], corners[(i + 1) % corners.size()], color);
}

void Painter::trace_box(const Aabb& box, Color color) { trace_polygon(corners_of(box), color); }

void draw_collisions(Painter& painter, const World& world, double arrow_size) {
  for (const BodyId id : world.query_box(painter.camera().view())) {
    if (world.is_terrain(id)) continue;
    painter.trace(world.shape(id), {world.position(id), world.angle(id)}, color_of(world.type(id)));
  }
  for (const CollisionEvent& event : world.events()) {
    if (event.phase != Phase::kEnd) painter.arrow(event.point, event.normal, arrow_size, kNormalColor);
  }
}

}  // namespace jostle::cli
