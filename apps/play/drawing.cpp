#include "play/drawing.hpp"

#include "viewer/painter.hpp"

#include <array>
#include <cmath>

namespace jostle::cli {
namespace {

using formats::TiledPart;
using formats::TiledRole;

constexpr Color kOutside{16, 19, 30};
constexpr Color kSky{28, 34, 54};
constexpr Color kGround{84, 110, 96};
constexpr Color kOneWay{176, 140, 92};
constexpr Color kSensor{44, 62, 100};
constexpr Color kObject{130, 130, 160};
constexpr Color kGold{255, 205, 50};
constexpr Color kWood{186, 122, 62};
constexpr Color kDarkWood{110, 68, 34};
constexpr Color kSteel{170, 180, 198};
constexpr Color kDanger{232, 78, 72};
constexpr Color kSafety{90, 220, 130};
constexpr Color kWhite{245, 245, 245};

// The point at fractions of a box's width and height.
Vec2 within(const Aabb& box, double x, double y) {
  return box.min + Vec2{box.size().x * x, box.size().y * y};
}

void fill_part(Painter& painter, const TiledPart& part) {
  const bool one_way = std::visit([](const auto& def) { return def.one_way.has_value(); }, part.definition);
  const Color solid = one_way ? kOneWay : kGround;
  const Color color = part.role == TiledRole::kSensor ? kSensor : solid;
  if (const auto* grid = std::get_if<TileGridDef>(&part.definition)) painter.fill(*grid, color);
  if (const auto* outline = std::get_if<OutlineDef>(&part.definition)) painter.fill(*outline, color);
  if (const auto* body = std::get_if<BodyDef>(&part.definition))
    painter.fill(body->shape, {body->position, body->angle}, color);
}

void draw_creature(Painter& painter, const Aabb& box, Color color, int facing) {
  painter.fill_box(box, color);
  const double radius = box.size().x * 0.15;
  for (const double x : {0.32, 0.68}) {
    const Vec2 eye = within(box, x + 0.1 * facing, 0.36);
    painter.dot(eye, radius, kWhite);
    painter.dot(eye + Vec2{facing * radius * 0.4, 0}, radius / 2, kOutside);
  }
}

void draw_crate(Painter& painter, const Aabb& box) {
  const Aabb inner{within(box, 0.12, 0.12), within(box, 0.88, 0.88)};
  painter.fill_box(box, kDarkWood);
  painter.fill_box(inner, kWood);
  painter.line(inner.min, inner.max, kDarkWood);
  painter.line(within(inner, 1, 0), within(inner, 0, 1), kDarkWood);
}

void draw_spikes(Painter& painter, const Aabb& box, double tile) {
  const int count = static_cast<int>(std::clamp(2.5 * box.size().x / tile, 1.0, 1000.0));
  for (int i = 0; i < count; ++i) {
    const auto at = [&](double x, double y) { return within(box, (i + x) / count, y); };
    painter.fill_polygon(std::array{at(0, 1), at(0.5, 0), at(1, 1)}, kDanger);
  }
}

void draw_flag(Painter& painter, const Aabb& box, Color color) {
  painter.fill_box({within(box, 0.2, 0), within(box, 0.3, 1)}, kSteel);
  painter.fill_polygon(std::array{within(box, 0.3, 0), within(box, 1, 0.18), within(box, 0.3, 0.36)}, color);
}

void draw_entity(Painter& painter, const Game& game, const Entity& entity) {
  const Pose pose{game.shown_position(entity), entity.angle()};
  const Aabb box = bounding_box(entity.shape(), pose);
  if (!touches(box, painter.camera().view())) return;
  const std::string& name = entity.name();
  if (name == "hero") draw_creature(painter, box, kHeroColor, entity.behavior<Hero>()->facing());
  if (name == "enemy")
    draw_creature(painter, box, kDanger, game.hero().position().x < box.center().x ? -1 : 1);
  if (name == "coin" || name == "prize") painter.dot(box.center(), box.size().x / 2, kGold);
  if (name == "crate") draw_crate(painter, box);
  if (name == "spikes") draw_spikes(painter, box, game.level().tile);
  if (name == "plank" || name == "pivot")
    painter.fill(entity.shape(), pose, name == "plank" ? kWood : kSteel);
  if (name == "platform") painter.fill_box(box, kSteel);
  if (name == "checkpoint") draw_flag(painter, box, kObject);
  if (name == "reached checkpoint") draw_flag(painter, box, kSafety);
  if (name == "exit") {
    painter.fill_box(box, kSafety);
    painter.fill_box({within(box, 0.12, 0.08), within(box, 0.88, 1)}, kOutside);
  }
}

void draw_overlay(Painter& painter, const Game& game) {
  const Level& level = game.level();
  for (const formats::TiledObject& object : level.map.objects) {
    if (object.role == TiledRole::kData) painter.trace_polygon(object.points, kObject);
  }
  for (const TiledPart& part : level.map.parts) {
    if (const auto* grid = std::get_if<TileGridDef>(&part.definition)) painter.trace(*grid, kStaticColor);
    if (const auto* outline = std::get_if<OutlineDef>(&part.definition))
      painter.trace(*outline, kStaticColor);
  }
  draw_collisions(painter, game.scene().world(), 0.8 * level.tile);
}

}  // namespace

void draw_game(Frame& frame, const Camera& camera, const Game& game, bool overlay) {
  Painter painter(frame, camera, kOutside);
  const formats::TiledMap& map = game.level().map;
  painter.fill_box(map.bounds, kSky);
  for (const TiledRole role : {TiledRole::kSensor, TiledRole::kSolid}) {
    for (const TiledPart& part : map.parts) {
      if (part.role == role) fill_part(painter, part);
    }
  }
  for (const Entity* entity : game.scene().entities()) draw_entity(painter, game, *entity);
  if (overlay) draw_overlay(painter, game);
}

}  // namespace jostle::cli
