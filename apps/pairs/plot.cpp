#include "pairs/plot.hpp"

#include "output/canvas.hpp"

#include <algorithm>
#include <optional>
#include <vector>

namespace jostle::cli {
namespace {

constexpr int kPixels = 1600;
constexpr Color kPaper{255, 255, 255};
constexpr Paint kAlone{{130, 142, 158}, 0.2};
constexpr Paint kPaired{{214, 48, 39}, 0.25};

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

void draw(Canvas& canvas, const Shapes& shapes, std::size_t shape, Paint paint) {
  if (shapes.are_boxes()) {
    canvas.draw_box(shapes.boxes[shape], paint);
  } else {
    canvas.draw_circle(shapes.centers[shape], shapes.radii[shape], paint);
  }
}

}  // namespace

std::string plot_pairs(std::span<const Group> groups, const PairOptions& options, bool y_up) {
  std::vector<std::vector<bool>> paired;
  for (const Group& group : groups) paired.push_back(group.shapes.paired(options));

  Canvas canvas(view_of(groups), kPixels, kPaper);
  // The paired go on top, where nothing hides them.
  for (const bool layer : {false, true}) {
    for (std::size_t group = 0; group < groups.size(); ++group) {
      for (std::size_t i = 0; i < paired[group].size(); ++i) {
        if (paired[group][i] == layer) draw(canvas, groups[group].shapes, i, layer ? kPaired : kAlone);
      }
    }
  }
  if (y_up) canvas.turn_upside_down();
  return canvas.to_png();
}

}  // namespace jostle::cli
