#include "world/step/notes.hpp"

namespace jostle::detail {
namespace {

CollisionEvent event_between(const WorldState& world, const Traits& a, const Traits& b,
                             const Meeting& meeting) {
  return make_event(world, a, identity_of(world.bodies, a), b, identity_of(world.bodies, b), meeting);
}

/// A contact with terrain is known by its side, so rounding must not move a 45° slope from one side to
/// another. A normal just past the diagonal is mirrored back across it.
Vec2 steadied(Vec2 normal, Vec2 up) {
  const Vec2 vertical = normalized(up);
  const Vec2 level = perpendicular(vertical);
  const double rise = dot(normal, vertical);
  const double run = dot(normal, level);
  const double past = std::abs(run) - std::abs(rise);
  if (past < 0 || past > 1e-6) return normal;
  return vertical * std::copysign(std::abs(run) * (1 + 0x1p-50), rise) + level * std::copysign(rise, run);
}

}  // namespace

Note pair_note(const WorldState& world, const Traits& a, const Traits& b, Meeting meeting) {
  if (is_source(a, b)) return {event_between(world, a, b, meeting)};
  meeting.normal = -meeting.normal;
  return {event_between(world, b, a, meeting)};
}

Note static_note(const WorldState& world, const Traits& body, const Traits& owner, Meeting meeting,
                 std::optional<Cell> cell) {
  meeting.normal = steadied(meeting.normal, world.config.up);
  Note note{event_between(world, body, owner, meeting)};
  note.event.cell = cell;
  // Terrain that a body passes through has no floor or wall: it is entered once and left once.
  if (owner.is(flag::kTerrain) && world.rule_between(body, owner).solid) {
    note.feature = static_cast<std::uint8_t>(note.event.side);
  }
  return note;
}

Note wall_note(const WorldState& world, const Traits& body, const Wall& wall, Vec2 from, Vec2 displacement,
               Meeting meeting) {
  const Vec2 point = wall_point(world.bodies.hull(body), wall, displacement);
  meeting.normal = wall.normal;
  meeting.point = from + point;
  return static_note(world, body, *wall.obstacle.owner, meeting, wall.obstacle.cell_at(point));
}

}  // namespace jostle::detail
