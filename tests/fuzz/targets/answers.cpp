#include "fuzz/targets/answers.hpp"

#include <jostle/core/limits.hpp>
#include <jostle/core/random.hpp>

#include "fuzz/targets/targets.hpp"

#include <bit>

namespace jostle::fuzz {
namespace {

bool is_within_limits(Vec2 v) {
  return std::abs(v.x) <= limits::kMaxCoordinate && std::abs(v.y) <= limits::kMaxCoordinate;
}

}  // namespace

void Answers::add_bits(std::uint64_t bits) { digest_ = detail::mix_bits(digest_ + bits + 1); }

void Answers::add(double number) {
  expect(std::isfinite(number), "numbers are finite");
  add_bits(std::bit_cast<std::uint64_t>(number + 0.0));
}

void Answers::add_normal(Vec2 normal) {
  expect(std::abs(length(normal) - 1) < 1e-4, "a normal is a unit vector");
  add(normal);
}

void Answers::add_fraction(double fraction) {
  expect(fraction >= 0 && fraction <= 1, "a fraction is from 0 to 1");
  add(fraction);
}

void Answers::add(const Shape& shape) {
  const Aabb box = bounding_box(shape, {});
  add_all(box.min, box.max);
}

void Answers::add(const BodyDef& def) {
  expect(is_within_limits(def.position) && is_within_limits(def.velocity), "bodies stay within the limits");
  add_all(def.type, def.shape, def.position, def.angle, def.velocity, def.mass, def.material, def.layer,
          def.tag, def.gravity_scale, def.damping, def.push_priority, def.bullet, def.ignore, def.one_way,
          def.rotates, def.angular_velocity);
}

void Answers::add(const TileGridDef& def) {
  add_all(def.columns, def.rows, def.solid, def.cell_size, def.origin, def.material, def.layer, def.one_way);
}

void Answers::add(const OutlineDef& def) {
  add_all(def.points, def.closed, def.material, def.layer, def.one_way);
}

void Answers::add(const CastHit& hit) {
  add_fraction(hit.t);
  add_normal(hit.normal);
  add_all(hit.point, hit.started_inside, hit.body, hit.tag, hit.cell);
}

void Answers::add(const Neighbor& neighbor) {
  expect(neighbor.distance >= 0, "a distance is not negative");
  add_all(neighbor.body, neighbor.tag, neighbor.distance);
}

void Answers::add(const CollisionEvent& event) {
  expect(event.src != event.dst, "nothing meets itself");
  expect(!(event.depth < 0 || event.approach_speed < 0), "depths and approach speeds are not negative");
  add_normal(event.normal);
  add_fraction(event.time);
  add_all(event.src, event.dst, event.src_tag, event.dst_tag, event.point, event.depth, event.approach_speed,
          event.impulse, event.cell, event.side, event.phase, event.src_layer, event.dst_layer,
          event.src_crushed, event.dst_crushed);
}

void Answers::add(const MoveHit& hit) {
  add_normal(hit.normal);
  add_fraction(hit.t);
  add_all(hit.body, hit.tag, hit.layer, hit.cell, hit.side, hit.point, hit.response);
}

void Answers::add(const Footing& footing) {
  if (footing.on_floor) add_normal(footing.floor_normal);
  if (footing.on_wall) add_normal(footing.wall_normal);
  add_all(footing.on_floor, footing.on_wall, footing.on_ceiling, footing.crushed, footing.floor,
          footing.floor_velocity);
}

void Answers::add(const MoveResult& result) {
  add_all(static_cast<const Footing&>(result), result.position, result.onward, result.hits);
}

}  // namespace jostle::fuzz
