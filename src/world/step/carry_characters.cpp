#include "world/step/carry_characters.hpp"

#include "world/character/make_way.hpp"
#include "world/character/senses.hpp"
#include "world/character/shove.hpp"
#include "world/placement.hpp"
#include "world/step/trajectory.hpp"
#include "world/terrain/way_out.hpp"

#include <algorithm>

namespace jostle::detail {
namespace {

void unbury_character(WorldState& world, std::uint32_t handle) {
  if (!world.bodies.traits(handle).is(flag::kPlaced) && world.terrain.changes().empty()) return;
  Surroundings around(world, handle);
  const Vec2 position = world.bodies.motion(handle).position;
  const Vec2 freed = way_out(world.terrain, world.bodies, around.wall_set(), around.mover(), position);
  if (freed != position) teleport(world, handle, freed);
}

Vec2 expected_velocity(const WorldState& world, const Rider& rider) {
  Vec2 carried;
  if (rider.floor != kNothing) {
    carried = world.bodies.motion(rider.floor).velocity;
    // A character is never pushed back, so one that sank with a soft floor would press it down for ever.
    const Vec2 up = normalized(world.config.up);
    if (!world.bodies.traits(rider.floor).is(flag::kKinematic))
      carried -= up * std::min(0.0, dot(carried, up));
  }
  const Vec2 velocity = within_limits(rider.own.velocity + carried);
  if (velocity == Vec2{}) return {};
  Surroundings around(world, rider.handle);
  const Vec2 wanted = velocity * world.step.dt;
  const Vec2 allowed = around.wall_set().slide(around.mover(), rider.own.position, wanted);
  return allowed == wanted ? velocity : within_limits(allowed / world.step.dt);
}

Vec2 travel_of(const WorldState& world, std::uint32_t handle) {
  return world.bodies.motion(handle).position - first_leg(world, world.bodies.slot(handle)).start;
}

/// Unlike a teleport, this leaves the folding of a wrapping world to the end of the step.
void shift(WorldState& world, std::uint32_t handle, Vec2 position) {
  if (!world.bodies.is_moving(handle)) return;
  position = within_limits(position);
  const Vec2 change = position - std::exchange(world.bodies.motion(handle).position, position);
  if (change == Vec2{}) return;
  place(world, handle);
  sense_terrain(world, world.bodies.slot(handle), world.step.workers[0].walls, world.step.notes);
  for (const std::uint32_t follower : world.followers.of(handle))
    shift(world, follower, world.bodies.motion(follower).position + change);
}

void note_pusher(WorldState& world, const Rider& rider, const Wall& wall) {
  const Traits& body = world.bodies.traits(rider.handle);
  const Vec2 from = rider.own.position;
  const Vec2 moved = world.bodies.motion(rider.handle).position - from;
  const double touching = tolerance(world.bodies.width(body), from);
  const Traits& pusher = *wall.obstacle.owner;
  if (!world.rule_between(body, pusher).report) return;
  const Separation end{wall.normal, wall.gap - dot(wall.normal, moved)};
  const bool crushed = end.gap < -touching;
  if (end.gap > touching || (crushed && world.bodies.one_way(pusher))) return;
  const Vec2 point =
      contact_point(world.bodies.hull(body), world.bodies.hull(pusher), wall.obstacle.a - moved, end);
  // At time 1, so that the pair's own first meeting describes it if there is one.
  Note note =
      pair_note(world, body, pusher, {.normal = wall.normal, .point = from + moved + point, .time = 1});
  (is_source(body, pusher) ? note.event.src_crushed : note.event.dst_crushed) = crushed;
  world.step.notes.push_back(note);
}

/// Returns the planes of the character's pushers.
std::vector<Wall> carry(WorldState& world, const Rider& rider) {
  Surroundings around(world, rider.handle);
  const Vec2 wanted =
      rider.own.velocity * world.step.dt + (rider.floor == kNothing ? Vec2{} : travel_of(world, rider.floor));
  Yielding way = make_way(around, rider.own.position, wanted,
                          [&](const Traits& body) { return travel_of(world, body.handle); });
  shift(world, rider.handle, rider.own.position + way.displacement);
  return std::move(way.pushers);
}

/// Shoves the crates and characters that a character has been taken into, and takes it back as far as they
/// do not give.
void clear_the_way(WorldState& world, const Rider& rider) {
  const Vec2 from = rider.own.position;
  const Vec2 moved = world.bodies.motion(rider.handle).position - from;
  if (moved == Vec2{}) return;
  Surroundings around(world, rider.handle);
  Shover shover(world, rider.handle, {.moves_characters = true});
  std::vector<Wall> holding =
      bodies_run_into(around, from, moved, [&](const Traits& body) { return travel_of(world, body.handle); });
  if (holding.empty()) return;
  for (Wall& wall : holding) {
    const Vec2 push = wall.normal * (dot(wall.normal, moved) - wall.gap);
    wall.gap += dot(wall.normal, shover.shove(wall.obstacle.owner->handle, push));
  }
  for (const auto& [handle, position] : shover.shoved()) shift(world, handle, position);
  const Vec2 back = clip_to_walls(moved, holding, 0) - moved;
  shift(world, rider.handle, from + moved + around.wall_set().slide(around.mover(), from + moved, back));
}

void note_touches(WorldState& world, std::uint32_t handle, Character& character) {
  const Traits& body = world.bodies.traits(handle);
  for (const auto& [key, touch] : character.touches) {
    if (!world.bodies.contains(touch.other)) continue;
    const Traits& other = world.bodies.traits(touch.other.index);
    if (other.is(flag::kInert) || !world.rule_between(body, other).report) continue;
    const Meeting meeting{.normal = touch.normal,
                          .point = touch.point,
                          .depth = touch.depth,
                          .approach_speed = touch.closing / world.step.dt};
    world.step.notes.push_back(other.is(flag::kFixed) ? static_note(world, body, other, meeting, touch.cell)
                                                      : pair_note(world, body, other, meeting));
  }
  character.touches.clear();
}

}  // namespace

Riders::Riders(WorldState& world) : world_(world) {
  Buffer<Rider>& riders = world.step.riders;
  riders.clear();
  for (const auto& [handle, character] : world.characters) {
    unbury_character(world, handle);
    const BodyId floor = character.stance.top_down ? BodyId{} : footing_of(world, handle).floor;
    riders.push_back({handle, floor && world.bodies.is_moving(floor.index) ? floor.index : kNothing,
                      world.bodies.motion(handle)});
  }
  // Lowest first, since a character can stand on another.
  std::sort(riders.begin(), riders.end(), [&](const Rider& a, const Rider& b) {
    return std::pair(dot(a.own.position, world.config.up), a.handle) <
           std::pair(dot(b.own.position, world.config.up), b.handle);
  });
  for (const Rider& rider : riders)
    world.bodies.motion(rider.handle).velocity = expected_velocity(world, rider);
}

Riders::~Riders() {
  for (const Rider& rider : all()) world_.bodies.motion(rider.handle).velocity = rider.own.velocity;
}

void carry_characters(WorldState& world, const Riders& riders) {
  for (auto& [handle, character] : world.characters) note_touches(world, handle, character);
  std::vector<std::pair<const Rider*, Wall>> pushes;
  for (const Rider& rider : riders.all()) {
    for (const Wall& pusher : carry(world, rider)) pushes.emplace_back(&rider, pusher);
  }
  for (const Rider& rider : riders.all()) clear_the_way(world, rider);
  for (const auto& [rider, pusher] : pushes) note_pusher(world, *rider, pusher);
}

}  // namespace jostle::detail
