#include "world/step/clearance.hpp"
#include "world/step/confine.hpp"
#include "world/step/kinematics.hpp"
#include "world/step/phases.hpp"
#include "world/step/strays.hpp"
#include "world/step/trajectory.hpp"

#include <bit>

namespace jostle::detail {
namespace {

/// What the solver has made of a leg.
struct Solution {
  Vec2 pushed;  ///< Added to the mean velocity over the whole step.
  Vec2 velocity;
};

/// Where no contact acted, the solver's floats are left out, and the body moves in full precision.
Solution solution_of(const Leg& leg, Vec2 gain, const SolverBody& solved) {
  FreeVelocity free = first_free_velocity(leg.velocity, gain);
  FreeVelocity moved = free;
  for (int substep = 1; substep < kSubsteps; ++substep) {
    free = next_free_velocity(free.x, free.y, gain);
    moved = {moved.x + free.x, moved.y + free.y};
  }
  const Vec2 pushed{double{solved.moved_x} - moved.x, double{solved.moved_y} - moved.y};
  const bool untouched = solved.velocity_x == free.x && solved.velocity_y == free.y;
  return {pushed * (1.0 / kSubsteps), untouched ? leg.velocity + gain * (1 - kGravityInMean)
                                                : Vec2{solved.velocity_x, solved.velocity_y}};
}

/// Whether some terrain reports a body that passes through it. Followers are seen to later.
bool senses_terrain(const WorldState& world, const Traits& body) {
  const LayerBits passed = body.is(flag::kKinematic) ? kEveryLayer : ~world.rules.solid(body.layer);
  return !body.is(flag::kFollower) && (world.rules.report(body.layer) & passed & world.terrain.layers()) != 0;
}

bool may_sense_terrain(const WorldState& world, const Crowd& crowd) {
  for (LayerBits rest = layers_of(crowd.groups); rest != 0; rest &= rest - 1) {
    const Traits sample{.layer = static_cast<std::uint8_t>(std::countr_zero(rest)),
                        .flags = static_cast<std::uint16_t>(world.step.census.flags & flag::kKinematic)};
    if (senses_terrain(world, sample)) return true;
  }
  return false;
}

/// `contacts` are the body's among the chunk's wall contacts.
void move_body(WorldState& world, Chunk& chunk, std::uint32_t slot, Range contacts, WallSet& walls) {
  BodyArray& moving = world.bodies.moving;
  const Traits& body = moving.traits[slot];
  const Leg leg = last_leg(world, slot);
  const auto [pushed, velocity] = solution_of(leg, gravity_gain(world, body), world.step.solver.bodies[slot]);
  const Vec2 free_way = (leg.velocity * (1 - leg.time) + pushed) * world.step.dt;
  Outcome outcome{free_way, velocity};
  const double reach = std::abs(outcome.displacement.x) + std::abs(outcome.displacement.y) +
                       0.02 * body.radius + coordinate_noise(leg.start);
  const bool in_the_open = contacts.size() == 0 && is_in_the_open(world, slot, leg.start, reach);
  if (!in_the_open && !body.is(flag::kUnpushed)) confine(world, chunk, slot, contacts, walls, outcome);
  // Whichever loop moves a body, it must end at the same bits.
  const Vec2 end = outcome.displacement == free_way && !body.is(flag::kStray)
                       ? world.step.starts[slot].position + (leg.velocity + pushed) * world.step.dt
                       : leg.start + outcome.displacement;
  moving.motions[slot] = {within_limits(end), within_limits(outcome.velocity)};
  spend_clearance(moving.clearances[slot], leg.start, outcome.displacement);
  const bool may_touch = !in_the_open || body.is(flag::kDeflected) || world.terrain.has_enclosures();
  if (may_touch && senses_terrain(world, body)) sense_terrain(world, slot, walls, chunk.notes);
}

void move_chunk(WorldState& world, Chunk& chunk, WallSet& walls) {
  const bool falls = world.config.gravity != Vec2{};
  const unsigned unusual = flag::kStray | flag::kFollower | (falls ? kOwnGravity : 0);
  chunk.unusual_slots.clear();
  for (std::size_t i = 0; i < world.index.crowds().size(); ++i) {
    const Crowd& crowd = world.index.crowds()[i];
    const Range slots = common_part(chunk.slots, crowd.slots);
    chunk.slacks[i] = 0;
    if (slots.size() == 0) continue;
    const bool senses = may_sense_terrain(world, crowd);
    // A body may be deep inside an outline that it reports, far from any side. No push is less than -1.
    const double most_push = senses && world.terrain.has_enclosures() ? -1 : crowd.most_slack();
    chunk.slacks[i] = move_usual_bodies(columns_of(world), slots, unusual | (senses ? flag::kDeflected : 0),
                                        most_push, chunk.unusual_slots);
  }
  Range contacts;
  for (const std::uint32_t slot : chunk.unusual_slots) {
    while (contacts.end < chunk.wall_contacts.size() && chunk.wall_contacts[contacts.end].slot < slot)
      ++contacts.end;
    contacts.begin = contacts.end;
    while (contacts.end < chunk.wall_contacts.size() && chunk.wall_contacts[contacts.end].slot == slot)
      ++contacts.end;
    move_body(world, chunk, slot, contacts, walls);
  }
}

void copy_legs(WorldState& world, std::uint32_t leader, std::uint32_t follower) {
  Paths& paths = world.step.paths;
  Leg leg = paths.first(leader);
  const Vec2 offset = world.step.starts[follower].position - leg.start;
  paths.begin(follower, world.step.starts[follower]);
  world.bodies.moving.traits[follower].set(flag::kDeflected);
  while (leg.next != kNothing) {
    leg = paths.after(leg);
    paths.append(follower, {leg.time, leg.start + offset, leg.velocity});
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
      if (bodies.traits(tie.leader).is(flag::kDeflected)) copy_legs(world, bodies.slot(tie.leader), slot);
    }
    sense_terrain(world, slot, world.step.workers[0].walls, world.step.notes);
  }
}

}  // namespace

void move(WorldState& world) {
  const bool has_followers = !world.followers.ties().empty();
  for_each_chunk(world, [&](Chunk& chunk, Worker& worker) {
    move_chunk(world, chunk, worker.walls);
    if (!has_followers) find_strays(world, chunk);
  });
  if (has_followers) {
    move_followers(world);
    for_each_chunk(world, [&](Chunk& chunk, Worker&) { find_strays(world, chunk); });
  }
  index_strays(world);
}

}  // namespace jostle::detail
