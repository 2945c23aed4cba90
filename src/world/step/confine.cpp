#include "world/step/confine.hpp"

#include "world/step/kinematics.hpp"
#include "world/step/notes.hpp"
#include "world/step/wall_contacts.hpp"

namespace jostle::detail {
namespace {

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

}  // namespace

void confine(WorldState& world, Chunk& chunk, std::uint32_t slot, Range contacts, WallSet& spare,
             Outcome& outcome) {
  const Leg leg = last_leg(world, slot);
  Confinement(world, world.bodies.moving.traits[slot], leg, chunk.notes)
      .apply(outcome, {chunk.walls.data() + contacts.begin, contacts.size()},
             chunk.wall_contacts.data() + contacts.begin, spare);
}

}  // namespace jostle::detail
