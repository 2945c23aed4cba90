#include "world/step/clearance.hpp"
#include "world/step/confine.hpp"
#include "world/step/kinematics.hpp"
#include "world/step/phases.hpp"
#include "world/step/strays.hpp"
#include "world/step/trajectory.hpp"

namespace jostle::detail {
namespace {

/// What the solver has made of a body's last leg. Where no contact acted, its floats are left out, and the
/// body moves in full precision.
template <bool kFalls>
Outcome solved_outcome(const Leg& leg, Vec2 gain, const SolverBody& solved, double dt) {
  FreeVelocity free{static_cast<float>(leg.velocity.x), static_cast<float>(leg.velocity.y)};
  Vec2 exact = leg.velocity;
  if constexpr (kFalls) {
    free = first_free_velocity(leg.velocity, gain);
    exact += gain * (1 - kGravityInMean);
  }
  FreeVelocity moved = free;
  for (int substep = 1; substep < kSubsteps; ++substep) {
    if constexpr (kFalls) free = next_free_velocity(free.x, free.y, gain);
    moved = {moved.x + free.x, moved.y + free.y};
  }
  const Vec2 pushed{double{solved.moved_x} - moved.x, double{solved.moved_y} - moved.y};
  const bool untouched = solved.velocity_x == free.x && solved.velocity_y == free.y;
  return {(leg.velocity * (1 - leg.time) + pushed * (1.0 / kSubsteps)) * dt,
          untouched ? exact : Vec2{solved.velocity_x, solved.velocity_y}};
}

/// Whether some terrain reports a body that passes through it. Followers are seen to later.
bool senses_terrain(const WorldState& world, const Traits& body) {
  const LayerMask passed = body.is(flag::kKinematic) ? kAllLayers : ~world.rules.solid(body.layer);
  return !body.is(flag::kFollower) && (world.rules.report(body.layer) & passed & world.terrain.layers()) != 0;
}

/// How far from its start a body must be clear of terrain for a move to touch none.
double reach_of(const Traits& body, Vec2 start, Vec2 displacement) {
  return std::abs(displacement.x) + std::abs(displacement.y) + 0.02 * body.radius + coordinate_noise(start);
}

void finish_move(Traits& body, Motion& motion, Vec2 start, const Outcome& outcome) {
  motion = {within_limits(start + outcome.displacement), within_limits(outcome.velocity)};
  spend_clearance(body, start, outcome.displacement);
}

/// `contacts` are the body's among those of the chunk.
void move_near_terrain(WorldState& world, Chunk& chunk, std::uint32_t slot, Outcome outcome, Range contacts,
                       WallSet& walls) {
  Traits& body = world.bodies.moving.traits[slot];
  const Leg leg = last_leg(world, slot);
  const bool in_the_open =
      contacts.size() == 0 &&
      is_in_the_open(world, body, leg.start, reach_of(body, leg.start, outcome.displacement));
  if (!in_the_open && !body.is(flag::kUnpushed)) confine(world, chunk, slot, contacts, walls, outcome);
  finish_move(body, world.bodies.moving.motions[slot], leg.start, outcome);
  const bool may_touch = !in_the_open || body.is(flag::kDeflected) || world.terrain.has_enclosures();
  if (may_touch && senses_terrain(world, body)) sense_terrain(world, slot, walls, chunk.notes);
}

template <bool kFalls>
void move_chunk(WorldState& world, Chunk& chunk, WallSet& walls) {
  Traits* traits = world.bodies.moving.traits.data();
  Motion* motions = world.bodies.moving.motions.data();
  const Motion* starts = world.step.starts.data();
  const SolverBody* solved = world.step.solver.bodies.data();
  const std::span<const WallContact> wall_contacts = chunk.wall_contacts;
  const double dt = world.step.dt;
  const bool has_enclosures = world.terrain.has_enclosures();
  Range contacts;
  for (std::uint32_t slot = chunk.slots.begin, end = chunk.slots.end; slot < end; ++slot) {
    Traits& body = traits[slot];
    const bool deflected = body.is(flag::kDeflected);
    const Leg leg =
        deflected ? world.step.paths.last(slot) : Leg{0, starts[slot].position, starts[slot].velocity};
    const Outcome outcome =
        solved_outcome<kFalls>(leg, kFalls ? gravity_gain(world, body) : Vec2{}, solved[slot], dt);
    contacts.begin = contacts.end;
    while (contacts.end < wall_contacts.size() && wall_contacts[contacts.end].slot == slot) ++contacts.end;
    if (contacts.size() > 0 || body.clearance <= reach_of(body, leg.start, outcome.displacement) ||
        ((deflected || has_enclosures) && senses_terrain(world, body))) {
      move_near_terrain(world, chunk, slot, outcome, contacts, walls);
    } else {
      finish_move(body, motions[slot], leg.start, outcome);
    }
  }
}

void move_followers(WorldState& world) {
  BodyStore& bodies = world.bodies;
  for (const auto& [follower, tie] : world.followers.ties()) {
    if (!bodies.is_moving(follower)) continue;
    const std::uint32_t slot = bodies.slot(follower);
    Motion& motion = bodies.motion(follower);
    motion = {world.step.starts[slot].position, {}};
    if (bodies.is_moving(tie.leader)) {
      // The follower may have been folded to the far side of a wrapping world, and moves on from there.
      const Vec2 expected = within_limits(first_leg(world, bodies.slot(tie.leader)).start + tie.offset);
      const Motion leader = bodies.motion(tie.leader);
      motion = {within_limits(leader.position + tie.offset + (motion.position - expected)), leader.velocity};
    }
    sense_terrain(world, slot, world.step.workers[0].walls, world.step.notes);
  }
}

}  // namespace

void move(WorldState& world) {
  const bool has_followers = !world.followers.ties().empty();
  for_each_chunk(world, [&](Chunk& chunk, Worker& worker) {
    (world.config.gravity == Vec2{} ? move_chunk<false> : move_chunk<true>)(world, chunk, worker.walls);
    if (!has_followers) find_strays(world, chunk);
  });
  if (has_followers) {
    move_followers(world);
    for_each_chunk(world, [&](Chunk& chunk, Worker&) { find_strays(world, chunk); });
  }
  index_strays(world);
}

}  // namespace jostle::detail
