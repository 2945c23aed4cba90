#include "pairs/plot.hpp"

#include <jostle/spatial/sphere.hpp>

#include "output/canvas.hpp"

#include <algorithm>
#include <numbers>
#include <optional>
#include <vector>

namespace jostle::cli {
namespace {

constexpr int kPixels = 1600;
constexpr Color kPaper{255, 255, 255};
constexpr Color kAlone{130, 142, 158};
constexpr Color kPaired{214, 48, 39};

Aabb view_of(std::span<const Group> groups) {
  std::optional<Aabb> extent;
  for (const Group& group : groups) {
    for (std::size_t i = 0; i < group.shapes.rows.size(); ++i) {
      const Aabb bounds = group.shapes.bounds(i);
      extent = merged(extent.value_or(bounds), bounds);
    }
  }
  const Aabb view = extent.value_or(Aabb{});
  const double size = std::max(view.size().x, view.size().y);
  return expanded(view, size > 1e-100 ? 0.03 * size : 1);
}

// Shapes that cover the view many times over get no fill: it would hide their rims, and take long to draw.
double fill_opacity(std::span<const Group> groups, const Aabb& view) {
  double area = 0;
  for (const Group& group : groups) {
    for (std::size_t i = 0; i < group.shapes.rows.size(); ++i) {
      const Vec2 size = group.shapes.bounds(i).size();
      area += size.x * size.y;
    }
  }
  return area > 8 * view.size().x * view.size().y ? 0 : 0.22;
}

void draw(Canvas& canvas, const Shapes& shapes, std::size_t shape, Paint paint) {
  if (shapes.are_boxes()) {
    canvas.draw_box(shapes.boxes[shape], paint);
  } else {
    canvas.draw_circle(shapes.centers[shape], shapes.radii[shape], paint);
  }
}

// An equirectangular map in metres, which is true to scale at the middle latitude.
std::vector<Group> as_map(std::span<const Group> groups) {
  constexpr double kDegree = std::numbers::pi / 180;
  constexpr double kLeastWidth = 0.1;  // So that places at a pole do not fall on one line.
  double south = kMaxLatitude;
  double north = -kMaxLatitude;
  for (const Group& group : groups) {
    for (const Vec2 place : group.shapes.centers) {
      south = std::min(south, place.y);
      north = std::max(north, place.y);
    }
  }
  const double width = std::max(kLeastWidth, direction(kDegree * (south + north) / 2).x);
  std::vector<Group> mapped(groups.begin(), groups.end());
  for (Group& group : mapped) {
    for (Vec2& place : group.shapes.centers)
      place = Vec2{width * place.x, place.y} * (kDegree * kEarthRadius);
  }
  return mapped;
}

}  // namespace

std::string plot_pairs(std::span<const Group> groups, const PairOptions& options, bool y_up) {
  std::vector<std::vector<bool>> paired;
  for (const Group& group : groups) paired.push_back(group.shapes.paired(options));
  const std::vector<Group> mapped = options.lon_lat ? as_map(groups) : std::vector<Group>();
  if (options.lon_lat) groups = mapped;

  const Aabb view = view_of(groups);
  const double opacity = fill_opacity(groups, view);
  Canvas canvas(view, kPixels, kPaper);
  // The paired go on top, where nothing hides them.
  for (const bool layer : {false, true}) {
    const Paint paint{layer ? kPaired : kAlone, opacity};
    for (std::size_t group = 0; group < groups.size(); ++group) {
      for (std::size_t i = 0; i < paired[group].size(); ++i) {
        if (paired[group][i] == layer) draw(canvas, groups[group].shapes, i, paint);
      }
    }
  }
  if (y_up) canvas.turn_upside_down();
  return canvas.to_png();
}

}  // namespace jostle::cli
