#include "world/solver/rigid_integrator.hpp"

#include "core/shared_pages.hpp"

#include <atomic>

namespace jostle::detail {
namespace {

/// Turns shapes a few at a time, as their directions are found more quickly together.
class ShapeTurner {
 public:
  explicit ShapeTurner(BodyStore& store) : store_(store) {}

  void add(const BodyTraits& body, double angle) {
    store_.prefetch_shape(body);
    bodies_[count_] = &body;
    angles_[count_] = angle;
    if (++count_ == kBodies) flush();
  }
  void flush() {
    directions_of(std::span(angles_).first(count_), turns_);
    for (std::size_t i = 0; i < count_; ++i) store_.turn_shape(*bodies_[i], turns_[i]);
    count_ = 0;
  }

 private:
  static constexpr std::size_t kBodies = 16;

  BodyStore& store_;
  std::array<const BodyTraits*, kBodies> bodies_{};
  std::array<double, kBodies> angles_{};
  std::array<Vec2, kBodies> turns_;
  std::size_t count_ = 0;
};

/// Each part of `solved`, or of `exact` where the solver gave what it gives for `free`. So a motion that no
/// constraint has changed keeps its doubles.
void take_exact_where_free(const FloatTwist& solved, const FloatTwist& free, Vec2 exact, double exact_angular,
                           Vec2& linear, double& angular) {
  linear.x = solved.x == free.x ? exact.x : solved.x;
  linear.y = solved.y == free.y ? exact.y : solved.y;
  angular = solved.angular == free.angular ? exact_angular : solved.angular;
}

/// Sets `move` to the solver's, and returns its swing.
Swing take_solved_move(const RigidSolution& solution, std::uint32_t number, const RigidBody& body,
                       RigidMove& move) {
  Swing swing{body.swing.center};
  take_exact_where_free(solution.solved.moves[number], solution.free.moves[number], body.swing.travel,
                        body.swing.turn, swing.travel, swing.turn);
  take_exact_where_free(solution.solved.velocities[number], solution.free.velocities[number],
                        body.velocity + body.gain, body.spin + body.spin_gain, move.velocity.linear,
                        move.velocity.angular);
  if (number < solution.is_jointed.size() && solution.is_jointed[number] != 0) {
    const FineTwist& fine = solution.fine_velocities[number];
    move.velocity = {{fine.x, fine.y}, fine.angular};
  }
  if (body.inverse_mass > 0 && magnitude(swing.travel) + std::abs(swing.turn) > limits::kMaxCoordinate)
    swing = {swing.center, within_limits(swing.travel), within_limits(swing.turn)};
  move.shift = swing.shift_at(1);
  move.turn = swing.turn;
  move.pinned = false;
  return swing;
}

/// A body at rest moves too little to sink further than the clipper would let it.
bool may_sink(const RigidBody& body, const Swing& swing, double wall_gap) {
  const double furthest =
      taxicab_length(swing.travel) + std::abs(swing.turn) * (body.radius + taxicab_length(swing.center));
  return body.inverse_mass > 0 && furthest >= wall_gap + kDeepestShare * kToleranceShare * body.width;
}

/// A body that only spun is part of the crowd again once damping has stopped it.
bool has_stopped_spinning(const BodyStore& store, const BodyTraits& body, const RigidMove& move) {
  return body.is(flag::kHasRigidState) && move.velocity.angular == 0 && !store.is_turned(body);
}

/// Returns whether any of the band's bodies `has_stopped_spinning`.
bool turn_band(const RigidMoves& moves, const RigidBand& band, std::uint64_t revision, BodyStore& store) {
  const RigidBodies& rigid = *moves.rigid;
  ShapeTurner turner(store);
  bool any_stopped = false;
  for (std::uint32_t number = band.numbers.begin; number < band.numbers.end; ++number) {
    prefetch(&store.moving.traits[rigid.slot_ahead(number)]);
    prefetch(&moves.by_slot[rigid.slot_ahead(number)]);
    const BodyTraits& body = store.moving.traits[rigid.slot_of(number)];
    if (!body.is(flag::kHasRigidState)) continue;
    const RigidMove& move = moves.by_slot[rigid.slot_of(number)];
    store.set_angular_velocity(body, within_limits(move.velocity.angular));
    if (move.turn != 0) {
      const double angle = within_limits(store.details(body).geometry.angle + move.turn);
      store.set_angle(body, angle, revision);
      if (body.is(flag::kShaped)) turner.add(body, angle);
    }
    any_stopped |= has_stopped_spinning(store, body, move);
  }
  turner.flush();
  return any_stopped;
}

}  // namespace

RigidMoves RigidIntegrator::integrate(const SweptBodies& bodies, const RigidBodies& rigid,
                                      const RigidContacts& contacts, const RigidSolution& solution,
                                      Clearances& clearances) {
  moves_.resize_for_overwrite(rigid.empty() ? 0 : bodies.size());
  if (rigid.empty()) return {&rigid, moves_};
  clippers_.resize(bodies.context().worker_count);
  for_each_chunk(bodies.context(), rigid.first_guest(), [&](const Chunk& chunk) {
    for (std::uint32_t number = std::max(chunk.slots.begin, RigidBodies::kGround + 1);
         number < chunk.slots.end; ++number) {
      const RigidBody& body = rigid[number];
      prefetch(&moves_[rigid.slot_ahead(number)]);
      RigidMove& move = moves_[body.slot];
      const Swing swing = take_solved_move(solution, number, body, move);
      if (may_sink(body, swing, contacts.wall_gaps[number]))
        clippers_[chunk.worker].clip(bodies, body, swing, clearances, move);
    }
  });
  for (std::size_t i = contacts.first_on_ground; i < contacts.contacts.size(); ++i) {
    if (solution.normal_impulses[i] > 0) moves_[rigid[contacts.pairs[i].b].slot].pinned = true;
  }
  return {&rigid, moves_};
}

void turn_bodies(const RigidMoves& moves, BodyStore& store) {
  const RigidBodies& rigid = *moves.rigid;
  if (rigid.empty()) return;
  const std::uint64_t revision = new_revision();
  std::atomic<bool> any_stopped = false;
  rigid.for_each_band([&](const RigidBand& band) {
    if (turn_band(moves, band, revision, store)) any_stopped.store(true, std::memory_order_relaxed);
  });
  for (std::uint32_t number = RigidBodies::kGround + 1; any_stopped && number < rigid.first_guest();
       ++number) {
    const BodyTraits& body = store.moving.traits[rigid.slot_of(number)];
    if (has_stopped_spinning(store, body, moves.by_slot[rigid.slot_of(number)])) store.refresh(body.handle);
  }
}

}  // namespace jostle::detail
