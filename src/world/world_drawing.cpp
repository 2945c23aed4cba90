#include <jostle/world/world.hpp>

#include "core/check.hpp"
#include "world/world_state.hpp"

namespace jostle {

using namespace detail;

namespace {

/// Describes a world to a `DebugDraw`. It is a view.
struct Sketcher {
  const WorldState& world;
  DebugDraw& draw;
  Aabb view;

  void hull(const Hull& shape, Vec2 origin, double angle, DrawKind kind) const {
    const std::span points = shape.points;
    if (points.size() == 1) return draw.circle(origin + points[0], shape.radius, angle, kind);
    if (points.size() == 2) return draw.capsule(origin + points[0], origin + points[1], shape.radius, kind);
    std::array<Vec2, limits::kMaxPolygonPoints> corners;
    std::ranges::transform(points, corners.begin(), [&](Vec2 point) { return origin + point; });
    draw.polygon({corners.data(), points.size()}, kind);
  }

  void body(const BodyTraits& traits, DrawKind kind) const {
    if (!touches(world.bodies.bounds_of(traits.handle), view)) return;
    const Parts parts = world.bodies.parts(traits);
    for (std::uint32_t part = 0; part < parts.size(); ++part)
      hull(parts[part], world.bodies.motion(traits.handle).position,
           world.bodies.details(traits).geometry.angle, kind);
  }

  void lines(std::span<const Vec2> points) const {
    for (std::size_t i = 1; i < points.size(); ++i) {
      if (touches(merged({points[i - 1], points[i - 1]}, {points[i], points[i]}), view))
        draw.line(points[i - 1], points[i], DrawKind::kTerrain);
    }
  }

  /// Each run of solid tiles in a row is one box.
  void tiles(const TileGrid& grid) const {
    const Vec2 origin = grid.bounds().min;
    const Vec2 size = grid.cell_size();
    const auto cell_at = [&](Vec2 point) {
      return Cell{static_cast<int>(std::clamp((point.x - origin.x) / size.x, 0.0, grid.size().column - 1.0)),
                  static_cast<int>(std::clamp((point.y - origin.y) / size.y, 0.0, grid.size().row - 1.0))};
    };
    const auto corner_of = [&](int column, int row) { return origin + Vec2{column * size.x, row * size.y}; };
    const Cell first = cell_at(view.min);
    const Cell last = cell_at(view.max);
    for (int row = first.row; row <= last.row; ++row) {
      for (int column = first.column; column <= last.column; ++column) {
        const int start = column;
        while (column <= last.column && grid.solid({column, row})) ++column;
        if (column > start)
          hull(BoxHull({corner_of(start, row), corner_of(column, row + 1)}).view(), {}, 0,
               DrawKind::kTerrain);
      }
    }
  }

  void edges() const {
    const Aabb box = *world.config.bounds;
    for (const double y : {box.min.y, box.max.y}) {
      if (std::isfinite(world.terrain.room().min.y))
        lines(std::array{Vec2{box.min.x, y}, Vec2{box.max.x, y}});
    }
    for (const double x : {box.min.x, box.max.x}) {
      if (std::isfinite(world.terrain.room().min.x))
        lines(std::array{Vec2{x, box.min.y}, Vec2{x, box.max.y}});
    }
  }

  void shapes() const {
    if (world.terrain.edges() != kNothing) edges();
    for (const BodyTraits& traits : world.bodies.fixed.traits) {
      if (!traits.is(flag::kTerrain | flag::kInert)) body(traits, DrawKind::kStatic);
      if (!traits.is(flag::kTerrain)) continue;
      if (const TileGrid* grid = world.terrain.tiles(traits.handle)) tiles(*grid);
      if (const Outline* outline = world.terrain.outline(traits.handle)) lines(outline->points());
    }
    for (const BodyTraits& traits : world.bodies.asleep.traits) body(traits, DrawKind::kAsleep);
    for (const BodyTraits& traits : world.bodies.moving.traits) {
      if (!traits.is(flag::kRemoved))
        body(traits, traits.is(flag::kKinematic) ? DrawKind::kKinematic : DrawKind::kDynamic);
    }
  }

  void joint(const Joint& one) const {
    const auto [from, to] = pose_of(one, world.bodies).anchors;
    if (!touches(merged({from, from}, {to, to}), view)) return;
    draw.line(to + world.torus.reduced(from - to), to, DrawKind::kJoint);
    draw.point(from, DrawKind::kJoint);
    draw.point(to, DrawKind::kJoint);
  }

  /// The contacts are found afresh, so that those which do not report are drawn too.
  void contacts_of(const BodyTraits& traits) const {
    constexpr double kNormalInWidths = 0.3;
    const Vec2 position = world.bodies.motion(traits.handle).position;
    if (traits.is(flag::kRemoved | flag::kUnpushed) || !view.contains(position)) return;
    const Parts parts = world.bodies.parts(traits);
    const double width = world.bodies.width(traits);
    const double near = tolerance(width, position);
    const auto meet = [&](const Obstacle& obstacle) {
      if (!world.filter().between(traits, *obstacle.owner).solid) return;
      const Separation apart = obstacle.separation_from(parts);
      if (apart.gap > near) return;
      const Vec2 point = position + obstacle.with_hull([&](const Hull& other, Vec2 offset) {
        return contact_point(parts, other, offset, apart);
      });
      draw.point(point, DrawKind::kContact);
      draw.line(point, point - apart.normal * (kNormalInWidths * width), DrawKind::kContact);
    };
    const Region region{position, expanded(bounds(parts), near), {}, world.rules.solid(traits.layer)};
    world.terrain.for_each_obstacle(region, meet);
    world.index.for_each_near(region, [&](const BodyTraits& other, Vec2 at, const Region& image) {
      if (other.is(flag::kUnpushed) || other.handle > traits.handle)
        for_each_part(world.bodies, other, at - image.origin, region.box, meet);
    });
  }
};

}  // namespace

void World::debug_draw(DebugDraw& draw, const DrawOptions& options) const {
  const WorldState& world = state();
  if (options.view) check_box("view", *options.view);
  const Sketcher sketcher{world, draw, options.view.value_or(expanded({}, HUGE_VAL))};
  if (options.shapes) sketcher.shapes();
  if (options.joints)
    world.joints.for_each([&](std::uint32_t index) { sketcher.joint(world.joints[index]); });
  if (!options.contacts) return;
  for (const BodyArray* array : {&world.bodies.moving, &world.bodies.asleep}) {
    for (const BodyTraits& traits : array->traits) sketcher.contacts_of(traits);
  }
}

}  // namespace jostle
