#include "world/step/notes.hpp"

namespace jostle::detail {
namespace {

CollisionEvent event_between(const WorldState& world, const Traits& a, const Traits& b, Meeting meeting) {
  meeting.point = world.torus.folded(meeting.point);
  return make_event(a, identity_of(world.bodies, a), b, identity_of(world.bodies, b), meeting,
                    world.config.up);
}

}  // namespace

Note pair_note(const WorldState& world, const Traits& a, const Traits& b, Meeting meeting) {
  if (is_source(a, b)) return {event_between(world, a, b, meeting)};
  meeting.normal = -meeting.normal;
  return {event_between(world, b, a, meeting)};
}

Note wall_note(const WorldState& world, const Traits& body, const Wall& wall, Vec2 from, Vec2 displacement,
               Meeting meeting) {
  const Traits& owner = *wall.obstacle.owner;
  const Vec2 point = wall_point(world.bodies.hull(body), wall, displacement);
  meeting.normal = wall.normal;
  meeting.point = from + point;
  Note note{event_between(world, body, owner, meeting)};
  note.event.cell = wall.obstacle.cell_at(point);
  // Terrain that a body passes through has no floor or wall: it is entered once and left once.
  if (owner.is(flag::kTerrain) && world.rule_between(body, owner).solid) {
    note.feature = static_cast<std::uint8_t>(note.event.side);
  }
  return note;
}

}  // namespace jostle::detail
