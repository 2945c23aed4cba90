#include "map/plot.hpp"

#include <jostle/core/error.hpp>
#include <jostle/core/limits.hpp>

#include "map/effort.hpp"
#include "output/canvas.hpp"

#include <algorithm>
#include <cmath>
#include <span>

namespace jostle::cli {
namespace {

using formats::TiledObject;
using formats::TiledRole;

constexpr int kPixels = 1600;
constexpr Color kOutside{228, 230, 234};
constexpr Color kInside{255, 255, 255};
constexpr Color kSolid{70, 80, 100};
constexpr Color kOneWay{235, 140, 30};
constexpr Color kSensor{40, 165, 90};
constexpr Color kObject{50, 120, 230};

void draw(auto& canvas, const TileGridDef& grid, Paint paint) {
  const auto corner = [&](std::ptrdiff_t column, int row) {
    return grid.origin + Vec2{static_cast<double>(column) * grid.cell_size.x, row * grid.cell_size.y};
  };
  for (int row = 0; row < grid.rows; ++row) {
    const auto first = grid.solid.begin() + std::ptrdiff_t{row} * grid.columns;
    const auto last = first + grid.columns;
    for (auto run = std::find(first, last, 1); run != last;) {
      const auto end = std::find(run, last, 0);
      canvas.fill_box({corner(run - first, row), corner(end - first, row + 1)}, paint.color);
      run = std::find(end, last, 1);
    }
  }
}

void draw_chain(auto& canvas, std::span<const Vec2> points, Color color) {
  for (std::size_t i = 1; i < points.size(); ++i) canvas.draw_capsule(points[i - 1], points[i], 0, {color});
}

void draw(auto& canvas, const OutlineDef& outline, Paint paint) {
  outline.closed ? canvas.draw_polygon(outline.points, paint)
                 : draw_chain(canvas, outline.points, paint.color);
}

// The reader turns the shapes themselves, so no body has an angle.
void draw(auto& canvas, const BodyDef& body, Paint paint) {
  if (const auto* circle = body.shape.as<Circle>()) {
    canvas.draw_circle(body.position, circle->radius, paint);
  } else if (const auto* capsule = body.shape.as<Capsule>()) {
    canvas.draw_capsule(body.position + capsule->a, body.position + capsule->b, capsule->radius, paint);
  } else if (const auto* polygon = body.shape.as<ConvexPolygon>()) {
    std::vector<Vec2> corners;
    for (const Vec2 point : polygon->points()) corners.push_back(body.position + point);
    canvas.draw_polygon(corners, paint);
  } else {
    canvas.draw_box(bounding_box(body.shape, {body.position}), paint);
  }
}

void draw_part(auto& canvas, const formats::TiledPart& part) {
  std::visit(
      [&](const auto& def) {
        const Paint solid{def.one_way ? kOneWay : kSolid, 0.75};
        draw(canvas, def, part.role == TiledRole::kSensor ? Paint{kSensor, 0.3} : solid);
      },
      part.definition);
}

void draw_object(auto& canvas, const TiledObject& object, double pixel) {
  if (object.points.size() == 1) {
    canvas.draw_circle(object.points[0], 5 * pixel, {kObject});
  } else if (object.kind == TiledObject::Kind::kPolyline) {
    draw_chain(canvas, object.points, kObject);
  } else {
    canvas.draw_polygon(object.points, {kObject, 0});
  }
}

// `canvas` is a `Canvas` or an `Effort`.
void draw_map(auto& canvas, const formats::TiledMap& map, double pixel) {
  for (const TiledRole role : {TiledRole::kSolid, TiledRole::kSensor}) {
    for (const formats::TiledPart& part : map.parts) {
      if (part.role == role) draw_part(canvas, part);
    }
  }
  for (const TiledObject& object : map.objects) {
    if (object.role == TiledRole::kData) draw_object(canvas, object, pixel);
  }
}

void draw_map(auto& canvas, const formats::Town& town, double /*pixel*/) {
  for (const OutlineDef& outline : town.outlines) canvas.fill_outline(outline, kSolid);
}

std::string plot(const auto& map, double least_side, const std::string& name) {
  const Vec2 size = map.bounds.size();
  const double reach = std::max({-map.bounds.min.x, -map.bounds.min.y, map.bounds.max.x, map.bounds.max.y});
  const double longer = std::max({size.x, size.y, least_side, reach * 1e-9});
  const double pixel = longer / kPixels;
  Effort effort(pixel, kPixels);
  draw_map(effort, map, pixel);
  if (effort.total() > limits::kMaxPictureOverdraw) {
    throw Error(name + ": is too crowded to draw: its shapes would cover the picture about " +
                std::to_string(std::llround(effort.total())) + " times, but the limit is " +
                std::to_string(limits::kMaxPictureOverdraw) +
                "; leave out the plot, or name fewer layers with --solid");
  }
  Canvas canvas(expanded(map.bounds, longer / 100), kPixels, kOutside);
  canvas.fill_box(map.bounds, kInside);
  draw_map(canvas, map, pixel);
  return canvas.to_png();
}

}  // namespace

std::string plot_map(const formats::TiledMap& map, const std::string& name) {
  return plot(map, map.cell_size.x, name);
}

std::string plot_map(const formats::Town& town, const std::string& name) { return plot(town, 0, name); }

}  // namespace jostle::cli
