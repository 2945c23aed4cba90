#include "world/solver/wall_clipping.hpp"

#include "geometry/segment.hpp"
#include "world/narrow_phase/wall_manifolds.hpp"

namespace jostle::detail {
namespace {

// These are shares of the tolerance, and are well above what the solver's floats can round by.

/// A shallower overlap is a body at rest on the wall.
constexpr double kRoundingDepth = 1.0 / 256;
/// A clip shorter than this leaves the velocity alone. A wall nearer than this is one that did the clipping.
constexpr double kRealClip = 1.0 / 16;

class WallClipper {
 public:
  WallClipper(const SweptBodies& bodies, std::uint32_t slot, TouchingPairs& touching)
      : bodies_(bodies),
        describer_{bodies.filter(), bodies.context()},
        slot_(slot),
        body_(bodies[slot]),
        leg_(bodies.last_leg(slot)),
        planned_(bodies.rest_of(leg_)),
        tolerance_(tolerance(bodies.width(slot), leg_.start)),
        touching_(touching) {}

  Move clip(Move move, BodyWalls walls, WallSet& search) {
    Vec2 allowed = clip_to_walls(move.displacement, walls.planes, kMostLift * tolerance_);
    const bool walls_hold =
        passes_within(planned_, allowed, wall_margin(bodies_, slot_, leg_.start, planned_));
    if (!walls_hold)
      allowed = search.slide(solid_mover(bodies_.store(), bodies_.layers(), body_), leg_.start, allowed);
    for (std::size_t i = 0; i < walls.planes.size(); ++i) {
      const double impulse = walls.manifolds[i].total_normal_impulse;
      move.pinned |= impulse > 0;
      report_if_touching(walls.planes[i], impulse, allowed);
    }
    const double real_clip = tolerance_ * kRealClip;
    const bool was_clipped = length_squared(allowed - move.displacement) > real_clip * real_clip;
    move.displacement = allowed;
    if (was_clipped) stop_at(walls_hold ? walls.planes : search.walls(), move);
    return move;
  }

 private:
  void report_if_touching(const Wall& wall, double impulse, Vec2 displacement) {
    const bool ends_near = wall.gap - dot(wall.normal, displacement) <= tolerance_;
    const bool overlaps = wall.gap < -tolerance_ * kRoundingDepth;
    if (impulse > 0 || (wall.hit && ends_near) || overlaps) return report(wall, planned_, impulse);
    if (wall.gap > tolerance_ || !ends_near || !describer_.reports(body_, wall)) return;
    // The body rests near the plane. But a plane can be near while its obstacle is still ahead, or already
    // behind.
    const Hull hull = bodies_.parts(slot_).first();
    if (wall.obstacle.separation_from(hull).gap > tolerance_) return;
    report(wall, planned_, 0);
    touching_.back().passing = wall.obstacle.separation_from(hull, displacement).gap > tolerance_;
  }

  /// The walls have cut the move short, so they also take the velocity that leads into them.
  void stop_at(std::span<const Wall> walls, Move& move) {
    for (const Wall& wall : walls) {
      const double speed = dot(wall.normal, move.velocity);
      if (speed <= 0 || wall.gap - dot(wall.normal, move.displacement) > tolerance_ * kRealClip) continue;
      move.velocity -= wall.normal * speed;
      move.pinned = true;
      report(wall, move.displacement, speed);
    }
  }

  void report(const Wall& wall, Vec2 displacement, double speed_taken) {
    if (!describer_.reports(body_, wall)) return;
    const bool meets_later = wall.hit || wall.gap > tolerance_;
    touching_.push_back(describer_.of_wall(body_, wall, leg_.start, displacement,
                                           {.depth = reported_depth(leg_.time, wall.gap),
                                            .time = leg_.time + (meets_later ? wall.t * (1 - leg_.time) : 0),
                                            .approach_speed = dot(leg_.velocity, wall.normal),
                                            .impulse = speed_taken / body_.inverse_mass}));
  }

  const SweptBodies& bodies_;
  ContactDescriber describer_;
  std::uint32_t slot_;
  const BodyTraits& body_;
  Leg leg_;
  Vec2 planned_;  // The displacement that the walls were found for.
  double tolerance_;
  TouchingPairs& touching_;
};

}  // namespace

Move clip_move(const SweptBodies& bodies, std::uint32_t slot, Move move, BodyWalls walls, WallSet& search,
               TouchingPairs& touching) {
  JOSTLE_ASSERT(!bodies[slot].is(flag::kUnpushed) && walls.planes.size() == walls.manifolds.size());
  return WallClipper(bodies, slot, touching).clip(move, walls, search);
}

}  // namespace jostle::detail
