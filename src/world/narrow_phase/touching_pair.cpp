#include "world/narrow_phase/touching_pair.hpp"

namespace jostle::detail {
namespace {

/// A contact with terrain is known by its side, so rounding must not move a 45° slope from one side to
/// another. A normal just past the diagonal is mirrored back across it.
Vec2 steadied(Vec2 normal, Vec2 up) {
  constexpr double kJustPast = 1e-6;           // Well above the rounding of a normal, and too small to see.
  constexpr double kTieBreaker = 1 + 0x1p-50;  // A few ulps, which settle an exact diagonal for the vertical.
  const Vec2 vertical = normalized(up);
  const Vec2 level = perpendicular(vertical);
  const double rise = dot(normal, vertical);
  const double run = dot(normal, level);
  const double past = std::abs(run) - std::abs(rise);
  if (past < 0 || past > kJustPast) return normal;
  return vertical * std::copysign(std::abs(run) * kTieBreaker, rise) + level * std::copysign(rise, run);
}

}  // namespace

TouchingPair ContactDescriber::of_pair(const BodyTraits& a, const BodyTraits& b, ContactPoint contact) const {
  if (is_source(a, b)) return {event(a, b, contact)};
  contact.normal = -contact.normal;
  std::swap(contact.part, contact.other_part);
  return {event(b, a, contact)};
}

TouchingPair ContactDescriber::of_static(const BodyTraits& body, const BodyTraits& owner,
                                         ContactPoint contact, std::optional<Cell> cell) const {
  contact.normal = steadied(contact.normal, context.up);
  TouchingPair touch{event(body, owner, contact)};
  touch.event.cell = cell;
  touch.feature = feature_of(body, owner, touch.event.side);
  return touch;
}

TouchingPair ContactDescriber::of_wall(const BodyTraits& body, const Wall& wall, Vec2 from, Vec2 displacement,
                                       ContactPoint contact) const {
  const Vec2 point = wall_point(filter.bodies.parts(body), wall, displacement);
  contact.normal = wall.normal;
  contact.point = from + point;
  contact.part = static_cast<int>(wall.mover_part);
  contact.other_part = wall.obstacle.compound_part();
  return of_static(body, *wall.obstacle.owner, contact, wall.obstacle.cell_at(point));
}

/// Terrain that a body passes through has no floor or wall: it is entered once and left once.
std::uint8_t ContactDescriber::feature_of(const BodyTraits& body, const BodyTraits& owner, Side side) const {
  return owner.is(flag::kTerrain) && filter.between(body, owner).solid ? static_cast<std::uint8_t>(side)
                                                                       : kWholePair;
}

}  // namespace jostle::detail
