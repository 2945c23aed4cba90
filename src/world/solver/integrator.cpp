#include "world/solver/integrator.hpp"

#include "world/narrow_phase/terrain_sensing.hpp"
#include "world/solver/follow_leaders.hpp"
#include "world/solver/integration_kernels.hpp"
#include "world/solver/wall_clipping.hpp"

#include <bit>

namespace jostle::detail {
namespace {

/// Terrain within this many radii of a body's move may be within the tolerance, and so in contact.
constexpr double kContactReachInRadii = 4 * kToleranceShare;

/// What the solver has made of a leg.
struct Outcome {
  Vec2 pushed;  ///< What the contacts added to the mean velocity over the whole step.
  Vec2 velocity;
};

/// It repeats the solver's float arithmetic for a body that touches nothing, and takes the difference.
Outcome outcome_of(const Leg& leg, const GravityGain& gain, const SolverBody& solved) {
  FreeVelocity free = first_free_velocity(leg.velocity, gain);
  const float length = substep_length(gain.substeps);
  FreeVelocity moved{free.x * length, free.y * length};
  for (int substep = 1; substep < gain.substeps; ++substep) {
    free = next_free_velocity(free, gain);
    moved = {moved.x + free.x * length, moved.y + free.y * length};
  }
  const Vec2 pushed =
      Vec2{double{solved.moved_x} - moved.x, double{solved.moved_y} - moved.y} * (1.0 / kSubsteps);
  const bool untouched = solved.velocity_x == free.x && solved.velocity_y == free.y;
  if (untouched) return {pushed, leg.velocity + gain.whole * (1 - kGravityInMean)};
  return {pushed + gain.mean_to_solved(), {solved.velocity_x, solved.velocity_y}};
}

bool partition_may_sense(const SweptBodies& bodies, const Terrain& terrain, const Partition& partition) {
  const bool any_kinematic = (bodies.census().flags & flag::kKinematic) != 0;
  for (LayerBits rest = layers_of(partition.groups); rest != 0; rest &= rest - 1) {
    if (may_sense_terrain(bodies.layers(), terrain, std::countr_zero(rest), any_kinematic)) return true;
  }
  return false;
}

/// Moves the chunk's regular bodies, and lists the others in `drift`.
void move_regular(const Solution& solution, std::span<const Partition> partitions, Range chunk_slots,
                  SweptBodies& bodies, Clearances& clearances, ChunkDrift& drift) {
  constexpr double kNoneIsRegular = -1;  // As `most_push`.
  const bool falls = bodies.context().accelerates();
  const unsigned irregular =
      flag::kEscaped | flag::kFollower | flag::kRigid | (falls ? flag::kOwnGravity : 0);
  drift.irregular_slots.clear();
  for (std::size_t i = 0; i < partitions.size(); ++i) {
    const Range slots = common_part(chunk_slots, partitions[i].slots);
    drift.furthest_push[i] = 0;
    if (slots.size() == 0) continue;
    const bool senses = partition_may_sense(bodies, clearances.terrain(), partitions[i]);
    // A body may be deep inside an outline that it reports, so a large clearance does not rule that out.
    const bool may_be_enclosed = senses && clearances.terrain().has_enclosures();
    drift.furthest_push[i] =
        move_regular_bodies({.bodies = bodies.columns(),
                             .solved = solution.bodies.data(),
                             .substeps = bodies.context().substeps,
                             .irregular_flags = irregular | (senses ? flag::kDeflected : 0),
                             .most_push = may_be_enclosed ? kNoneIsRegular : partitions[i].most_margin(),
                             .ends = bodies.writable_ends(),
                             .clearances = clearances.values()},
                            slots, drift.irregular_slots);
  }
}

/// Hands out the walls of a chunk's bodies, for slots in ascending order.
class WallCursor {
 public:
  explicit WallCursor(const ChunkManifolds& chunk) : chunk_(chunk) {}

  BodyWalls walls_of(std::uint32_t slot) {
    const std::span<const WallManifold> all = chunk_.wall_manifolds;
    while (next_ < all.size() && all[next_].slot < slot) ++next_;
    const std::size_t first = next_;
    while (next_ < all.size() && all[next_].slot == slot) ++next_;
    return {{chunk_.walls.data() + first, next_ - first}, all.subspan(first, next_ - first)};
  }

 private:
  const ChunkManifolds& chunk_;
  std::size_t next_ = 0;
};

void move_irregular(std::uint32_t slot, const SolverBody& solved, BodyWalls walls, SweptBodies& bodies,
                    Clearances& clearances, WallSet& search, TouchingPairs& touching) {
  const BodyTraits& body = bodies[slot];
  const Leg leg = bodies.last_leg(slot);
  const auto [pushed, velocity] =
      outcome_of(leg, {bodies.gravity_gain(body), bodies.context().substeps}, solved);
  const Vec2 unclipped = (leg.velocity * (1 - leg.time) + pushed) * bodies.dt();
  const double reach =
      taxicab_length(unclipped) + kContactReachInRadii * body.radius + coordinate_noise(leg.start);
  const bool in_the_open = walls.planes.empty() && clearances.is_in_the_open(slot, leg.start, reach);
  Move move{unclipped, velocity};
  if (!in_the_open && !body.is(flag::kUnpushed))
    move = clip_move(bodies, slot, move, walls, search, touching);
  if (move.pinned) bodies.set_flag(slot, flag::kPinned);

  // A body that the kernel could have moved must end at the same bits, so it gets the kernel's formula.
  const Vec2 end = move.displacement == unclipped && !body.is(flag::kEscaped)
                       ? bodies.start(slot).position + (leg.velocity + pushed) * bodies.dt()
                       : leg.start + move.displacement;
  JOSTLE_ASSERT(!std::isnan(end.x + end.y + move.velocity.x + move.velocity.y));
  bodies.writable_ends()[slot] = {within_limits(end), within_limits(move.velocity)};
  clearances.spend(slot, leg.start, move.displacement);

  const Terrain& terrain = clearances.terrain();
  const bool may_touch = !in_the_open || body.is(flag::kDeflected) || terrain.has_enclosures();
  if (may_touch && !body.is(flag::kFollower) &&
      may_sense_terrain(bodies.layers(), terrain, body.layer, body.is(flag::kKinematic)))
    sense_terrain(bodies, slot, search, touching);
}

void move_rigid(std::uint32_t slot, const RigidMove& move, SweptBodies& bodies, Clearances& clearances,
                WallSet& search, TouchingPairs& touching) {
  const BodyTraits& body = bodies[slot];
  const Vec2 start = bodies.start(slot).position;
  bodies.set_flag(slot, flag::kPinned, move.pinned);
  bodies.writable_ends()[slot] = {within_limits(start + move.shift), within_limits(move.velocity.linear)};
  clearances.spend(slot, start, move.shift);
  if (!body.is(flag::kFollower) &&
      may_sense_terrain(bodies.layers(), clearances.terrain(), body.layer, body.is(flag::kKinematic)))
    sense_terrain(bodies, slot, search, touching);
}

}  // namespace

const Moves& Integrator::integrate(const Solution& solution, const RigidMoves& rigid_moves,
                                   const Manifolds& manifolds, const BodyIndex& index, SweptBodies& bodies,
                                   Clearances& clearances) {
  moves_.drift.resize(bodies.chunk_count());
  moves_.touching_terrain.resize(bodies.chunk_count());
  walls_.resize(bodies.context().worker_count);
  for (WallSet& search : walls_) search.bind(clearances.terrain());
  bodies.for_each_chunk([&](const Chunk& chunk) {
    ChunkDrift& drift = moves_.drift[chunk.index];
    TouchingPairs& touching = moves_.touching_terrain[chunk.index];
    touching.clear();
    move_regular(solution, index.partitions(), chunk.slots, bodies, clearances, drift);
    WallCursor cursor(manifolds.chunks[chunk.index]);
    for (const std::uint32_t slot : drift.irregular_slots) {
      if (bodies[slot].is(flag::kRigid)) {
        move_rigid(slot, rigid_moves.by_slot[slot], bodies, clearances, walls_[chunk.worker], touching);
      } else {
        move_irregular(slot, solution.bodies[slot], cursor.walls_of(slot), bodies, clearances,
                       walls_[chunk.worker], touching);
      }
    }
  });
  moves_.followers_touching_terrain.clear();
  move_followers(bodies, walls_[0], moves_.followers_touching_terrain);
  return moves_;
}

}  // namespace jostle::detail
