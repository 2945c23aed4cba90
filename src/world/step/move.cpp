#include "world/step/clearance.hpp"
#include "world/step/discs.hpp"
#include "world/step/kinematics.hpp"
#include "world/step/notes.hpp"
#include "world/step/phases.hpp"
#include "world/step/trajectory.hpp"
#include "world/step/wall_contacts.hpp"

namespace jostle::detail {
namespace {

struct Outcome {
  Vec2 displacement;  ///< From the start of the last leg.
  Vec2 velocity;
};

/// What the solver has made of a body's last leg. Where no contact acted, its floats are left out, and the
/// body moves in full precision.
Outcome solved_outcome(const WorldState& world, const Traits& body, const Leg& leg,
                       const SolverBody& solved) {
  const Vec2 gain = gravity_gain(world, body);
  FreeVelocity free = first_free_velocity(leg.velocity, gain);
  FreeVelocity moved = free;
  for (int substep = 1; substep < kSubsteps; ++substep) {
    free = next_free_velocity(free.x, free.y, gain);
    moved = {moved.x + free.x, moved.y + free.y};
  }
  const Vec2 pushed{double{solved.moved_x} - moved.x, double{solved.moved_y} - moved.y};
  const Vec2 exact = leg.velocity + gain * (1 - kGravityInMean);
  return {(leg.velocity * (1 - leg.time) + pushed * (1.0 / kSubsteps)) * world.step.dt,
          {solved.velocity_x == free.x ? exact.x : solved.velocity_x,
           solved.velocity_y == free.y ? exact.y : solved.velocity_y}};
}

/// Holds one body to the walls, which the solver alone does not promise, and notes its contacts with them.
class Confinement {
 public:
  Confinement(const WorldState& world, Traits& body, const Leg& leg, Buffer<Note>& notes)
      : world_(world),
        body_(body),
        leg_(leg),
        planned_(leg.velocity * ((1 - leg.time) * world.step.dt)),
        touching_(tolerance(world.bodies.width(body), leg.start)),
        notes_(notes) {}

  void apply(Outcome& outcome, std::span<const Wall> walls, const WallContact* contacts, WallSet& spare) {
    Vec2 allowed = clip_to_walls(outcome.displacement, walls, 2 * touching_);
    const bool walls_hold = stays_near(allowed, planned_, wall_margin(world_, body_, leg_.start, planned_));
    if (!walls_hold) allowed = spare.slide(solid_mover(world_, body_), leg_.start, allowed);
    for (std::size_t i = 0; i < walls.size(); ++i) note_contact(walls[i], contacts[i].total_push, allowed);
    if (length_squared(allowed - outcome.displacement) > touching_ * touching_ / 256) {
      stop_at(walls_hold ? walls : spare.walls(), allowed, outcome.velocity);
    }
    outcome.displacement = allowed;
  }

 private:
  void note_contact(const Wall& wall, double push, Vec2 displacement) {
    const bool rests = wall.gap <= touching_ && wall.gap - dot(wall.normal, displacement) <= touching_;
    const bool arrives = wall.hit && wall.gap - dot(wall.normal, displacement) <= touching_;
    const bool overlaps = wall.gap < -touching_ / 256;
    if (push > 0) body_.set(flag::kPinned);
    if (push > 0 || arrives || overlaps) return note(wall, planned_, push);
    if (!rests || !reports(world_, body_, wall)) return;
    // A plane can be near while its obstacle is still ahead, or already behind.
    const Hull hull = world_.bodies.hull(body_);
    if (wall.obstacle.separation_from(hull).gap > touching_) return;
    note(wall, planned_, 0);
    notes_.back().passing = wall.obstacle.separation_from(hull, displacement).gap > touching_;
  }

  /// The walls have cut the move short, so they also take the velocity that leads into them.
  void stop_at(std::span<const Wall> walls, Vec2 displacement, Vec2& velocity) {
    for (const Wall& wall : walls) {
      const double speed = dot(wall.normal, velocity);
      if (speed <= 0 || wall.gap - dot(wall.normal, displacement) > touching_ / 16) continue;
      velocity -= wall.normal * speed;
      body_.set(flag::kPinned);
      note(wall, displacement, speed);
    }
  }

  void note(const Wall& wall, Vec2 displacement, double push) {
    if (!reports(world_, body_, wall)) return;
    const bool meets_later = wall.hit || wall.gap > touching_;
    notes_.push_back(wall_note(world_, body_, wall, leg_.start, displacement,
                               {.depth = leg_.time == 0 ? std::max(0.0, -wall.gap) : 0,
                                .time = leg_.time + (meets_later ? wall.t * (1 - leg_.time) : 0),
                                .approach_speed = dot(leg_.velocity, wall.normal),
                                .impulse = push / body_.inverse_mass}));
  }

  const WorldState& world_;
  Traits& body_;
  const Leg& leg_;
  Vec2 planned_;
  double touching_;
  Buffer<Note>& notes_;
};

/// The layers of terrain that a body reports and passes through.
LayerMask sensed_layers(const WorldState& world, const Traits& body) {
  return world.rules.report(body.layer) &
         (body.is(flag::kUnpushed) ? kAllLayers : ~world.rules.solid(body.layer));
}

void move_chunk(WorldState& world, Chunk& chunk, WallSet& walls) {
  std::size_t contact = 0;
  for (std::uint32_t slot = chunk.slots.begin; slot < chunk.slots.end; ++slot) {
    Traits& body = world.bodies.moving.traits[slot];
    const Leg leg = last_leg(world, slot);
    Outcome outcome = solved_outcome(world, body, leg, world.step.solver.bodies[slot]);
    const std::size_t first_contact = contact;
    while (contact < chunk.wall_contacts.size() && chunk.wall_contacts[contact].slot == slot) ++contact;
    const double reach = std::abs(outcome.displacement.x) + std::abs(outcome.displacement.y) +
                         0.02 * body.radius + coordinate_noise(leg.start);
    const bool in_the_open = contact == first_contact && is_in_the_open(world, body, leg.start, reach);
    if (!in_the_open && !body.is(flag::kUnpushed)) {
      Confinement(world, body, leg, chunk.notes)
          .apply(outcome, {chunk.walls.data() + first_contact, contact - first_contact},
                 chunk.wall_contacts.data() + first_contact, walls);
    }
    world.bodies.moving.motions[slot] = {within_limits(leg.start + outcome.displacement),
                                         within_limits(outcome.velocity)};
    spend_clearance(body, leg.start, outcome.displacement);
    const bool may_touch = !in_the_open || body.is(flag::kDeflected) || world.terrain.has_enclosures();
    if (may_touch && !body.is(flag::kFollower) && sensed_layers(world, body) != 0)
      sense_terrain(world, slot, walls, chunk.notes);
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

/// Queries and bullets search the discs that were drawn before the move. A body that went a little outside
/// its disc widens their search; one that went far gets a disc of its own.
void find_strays(WorldState& world, Chunk& chunk) {
  chunk.strays.resize(0);
  for (std::size_t i = 0; i < world.index.crowds().size(); ++i) {
    const Crowd& crowd = world.index.crowds()[i];
    const double most_slack = crowd.grid.levels().front().max_radius / 2;
    double slack = 0;
    for_each_disc(crowd, chunk.slots, [&](std::uint32_t slot, Vec2 center, double radius) {
      Traits& body = world.bodies.moving.traits[slot];
      double furthest = magnitude(world.bodies.moving.motions[slot].position - center);
      if (body.is(flag::kDeflected)) {
        Trajectory(world, slot).for_each_leg([&](const Trajectory& leg) {
          furthest = std::max(furthest, magnitude(leg.start() - center));
        });
      }
      const double outside = furthest + body.radius - radius;
      body.set(flag::kStray, false);
      if (outside <= most_slack) {
        slack = std::max(slack, outside);
        return;
      }
      const Vec2 end = world.bodies.moving.motions[slot].position;
      Aabb path{end, end};
      Trajectory(world, slot).for_each_leg([&](const Trajectory& leg) {
        path = merged(path, {leg.start(), leg.start()});
      });
      add_stray(chunk.strays, slot, body, path);
    });
    chunk.slacks[i] = slack;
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
