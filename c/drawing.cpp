// Describes a world as lists of figures, since a callback for each would be slow in other languages.

#include "errors.hpp"
#include "handles.hpp"
#include "values.hpp"

#include <array>

using namespace jostle;
using namespace jostle::c;

namespace {

struct FigureLists final : DebugDraw {
  void circle(Vec2 center, double radius, double angle, DrawKind kind) override {
    add(JOSTLE_FIGURE_CIRCLE, kind, std::array{center}, radius, angle);
  }
  void capsule(Vec2 a, Vec2 b, double radius, DrawKind kind) override {
    add(JOSTLE_FIGURE_CAPSULE, kind, std::array{a, b}, radius);
  }
  void polygon(std::span<const Vec2> corners, DrawKind kind) override {
    add(JOSTLE_FIGURE_POLYGON, kind, corners);
  }
  void line(Vec2 from, Vec2 to, DrawKind kind) override {
    add(JOSTLE_FIGURE_LINE, kind, std::array{from, to});
  }
  void point(Vec2 at, DrawKind kind) override { add(JOSTLE_FIGURE_POINT, kind, std::array{at}); }

  void add(jostle_figure_type type, DrawKind kind, std::span<const Vec2> own_points, double radius = 0,
           double angle = 0) {
    figures.push_back({type, static_cast<jostle_draw_kind>(kind), static_cast<std::uint32_t>(points.size()),
                       static_cast<std::uint32_t>(own_points.size()), radius, angle});
    for (const Vec2 at : own_points) points.push_back(to_c(at));
  }

  std::vector<jostle_figure> figures;
  std::vector<jostle_vec2> points;
};

DrawOptions read_draw_options(const jostle_draw_options* given) {
  if (given == nullptr) return {};
  const auto options = read_struct("options", given);
  return {options.shapes, options.joints, options.contacts, given_if(options.has_view, from_c(options.view))};
}

}  // namespace

jostle_status jostle_draw_options_init(jostle_draw_options* options, size_t struct_size) {
  return guarded([&] {
    const DrawOptions usual;
    write_struct("options", options, struct_size,
                 {.shapes = usual.shapes, .joints = usual.joints, .contacts = usual.contacts});
  });
}

jostle_status jostle_world_debug_draw(const jostle_world* world, const jostle_draw_options* options,
                                      jostle_figure* figures, size_t item_size, size_t figure_capacity,
                                      size_t* figure_count, jostle_vec2* points, size_t point_capacity,
                                      size_t* point_count) {
  return guarded([&] {
    FigureLists lists;
    open(world).debug_draw(lists, read_draw_options(options));
    required("figure_count", figure_count) = lists.figures.size();
    required("point_count", point_count) = lists.points.size();
    write_list(List{figures, figure_capacity, figure_count, item_size}, lists.figures);
    write_list(List{points, point_capacity, point_count}, lists.points);
  });
}
