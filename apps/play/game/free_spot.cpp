#include "play/game/free_spot.hpp"

#include <jostle/formats/tiled.hpp>
#include <jostle/world/world.hpp>

#include <algorithm>
#include <cmath>

namespace jostle::cli {
namespace {

// Each of these lists points on or above a solid that may have air over them.

void add_tops(const TileGridDef& grid, std::vector<Vec2>& tops) {
  const auto columns = static_cast<std::size_t>(grid.columns);
  for (std::size_t i = 0; i < grid.solid.size(); ++i) {
    if (grid.solid[i] == 0 || (i >= columns && grid.solid[i - columns] != 0)) continue;
    const std::size_t row = i / columns;
    tops.push_back(grid.origin + Vec2{(static_cast<double>(i % columns) + 0.5) * grid.cell_size.x,
                                      static_cast<double>(row) * grid.cell_size.y});
  }
}

void add_tops(const OutlineDef& outline, std::vector<Vec2>& tops) {
  const std::vector<Vec2>& points = outline.points;
  for (std::size_t i = 0; i < points.size(); ++i)
    tops.push_back((points[i] + points[(i + 1) % points.size()]) / 2);
}

void add_tops(const BodyDef& body, std::vector<Vec2>& tops) {
  const Aabb box = bounding_box(body.shape, {body.position, body.angle});
  for (const double part : {0.1, 0.5, 0.9}) tops.push_back({box.min.x + box.size().x * part, box.min.y});
}

// Tries places with a body of the hero's size.
class Surveyor {
 public:
  explicit Surveyor(const Level& level) : level_(&level), size_(kHeroSize * level.tile) {
    formats::add_to_world(world_, level.map);
    body_ = world_.add({.type = PhysicsType::kKinematic, .shape = Box{size_.x, size_.y}});
  }

  // Drops the body from just above `top`, and returns its box if it lands clear of all harm.
  std::optional<Aabb> land_on(Vec2 top) {
    for (const double lift : {0.02, 0.5}) {  // The second clears a slope.
      const Vec2 center = box_on(top - Vec2{0, lift * level_->tile}, size_).center();
      if (!world_.query_shape(Box{size_.x, size_.y}, {center}, {.layers = {kTerrainLayer}}).empty()) continue;
      world_.set_position(body_, center);
      const MoveResult fall = world_.move_and_slide(body_, {0, level_->map.bounds.size().y + level_->tile});
      const Aabb box{fall.position - size_ / 2, fall.position + size_ / 2};
      if (fall.on_floor && is_safe(box)) return box;
    }
    return std::nullopt;
  }

  // Whether the body could jump and run from where it last landed.
  [[nodiscard]] bool has_room() const {
    const auto is_open = [&](Vec2 tiles) {
      const MoveResult moved = world_.preview_move(body_, tiles * level_->tile);
      return tiles.y < 0 ? !moved.on_ceiling : !moved.on_wall;
    };
    return is_open({0, -1}) && (is_open({2, 0}) || is_open({-2, 0}));
  }

 private:
  [[nodiscard]] bool is_safe(const Aabb& box) const {
    return std::ranges::none_of(level_->props, [&](const Prop& prop) {
      return prop.kind != Prop::Kind::kCoin && touches(prop.box, box);
    });
  }

  const Level* level_;
  Vec2 size_;
  World world_{{.threads = 1}};
  BodyId body_;
};

}  // namespace

std::optional<Vec2> find_free_spot(const Level& level) {
  std::vector<Vec2> tops;
  for (const formats::TiledPart& part : level.map.parts) {
    if (part.role == formats::TiledRole::kSolid)
      std::visit([&](const auto& def) { add_tops(def, tops); }, part.definition);
  }
  std::ranges::sort(tops, [](Vec2 a, Vec2 b) { return a.x != b.x ? a.x < b.x : a.y > b.y; });

  Surveyor surveyor(level);
  std::optional<Vec2> best;
  int best_merit = -1;
  for (const Vec2 top : tops) {
    const std::optional<Aabb> box = surveyor.land_on(top);
    if (!box) continue;
    const bool is_within = level.map.bounds.contains(box->center());
    const bool has_room = surveyor.has_room();
    if (is_within && has_room) return foot_of(*box);
    // The top of the map is better than a hole that cannot be left.
    const int merit = 2 * int{has_room} + int{is_within};
    if (merit <= best_merit) continue;
    best_merit = merit;
    best = foot_of(*box);
  }
  return best;
}

}  // namespace jostle::cli
