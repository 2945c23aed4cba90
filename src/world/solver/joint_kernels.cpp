// The constraints of joints, solved by sequential impulses.
//
// A joint is a choice of rows: two that pin the anchors together, one that keeps an anchor to an axis, and
// those of a lock, limits, a motor or a spring on the angle or the travel. With C a row's error, v its
// velocity, m its effective mass, λ its accumulated impulse and h the substep:
//
//   lock     λ ← (1 − c)(λ − m (v + (b C + drift) / h))
//   limit    the same but never negative, never weaker than a rigid stop, and speculative while there is room
//   motor    λ ← clamp(λ − m (v − speed), ± max_force · h)
//   spring   λ solves λ = −m (h ω² C + g v) for the velocity that it leaves, where g = 2 ζ ω h + θ (ω h)²
//
// On a body with many joints, locks and limits take only a share of m, which is under-relaxation.
//
// The drift is the second-order change of C in a substep, as a point goes round instead of straight. Without
// it a pendulum loses energy. θ blends from an explicit spring, which keeps energy, to an implicit one, which
// is stable at any frequency.

#include "world/solver/joint_kernels.hpp"

#include <numbers>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "world/solver/joint_kernels.cpp"
#include <hwy/foreach_target.h>  // Must come before highway.h.

#include <hwy/highway.h>

#include "world/solver/joint_lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace jostle::detail::HWY_NAMESPACE {
namespace {

/// c and b above. Where the iterations converge slowly, as in a net, the error obeys a cubic that is stable
/// only if c is greater than b.
constexpr double kJointCompliance = 0.15;
constexpr double kJointBiasRate = 0.135;
/// A limit pushes only one way, so it could not take back a speed that its bias gave. The bias is therefore
/// at most this many times what holds the load, and the bodies are moved back over the rest of the error.
constexpr double kMostBiasInLoads = 2;
/// They turn back by at most this in a substep, as a row describes only a small turn.
constexpr double kMostTurnBack = 0.02;

/// The `direction` of an angle, to 10⁻¹⁰: a Taylor series for an eighth of it, which is then doubled three
/// times.
HWY_INLINE FineVec2 turn_of(Fine angle) {
  constexpr double kFullTurn = 2 * std::numbers::pi;
  const Fine eighth = (angle - hn::Round(angle * fine(1 / kFullTurn)) * fine(kFullTurn)) * fine(0.125);
  const Fine square = eighth * eighth;
  FineVec2 turn{fine(1), fine(1)};
  for (int power = 10; power >= 2; power -= 2) {
    turn = {fine(1) - turn.x * (square * fine(1.0 / (power * (power - 1)))),
            fine(1) - turn.y * (square * fine(1.0 / (power * (power + 1))))};
  }
  turn.y = turn.y * eighth;
  for (int doubling = 0; doubling < 3; ++doubling) turn = turned(turn, turn);
  return turn;
}

/// The drift of an arm that turns by `turn` in a substep. The expansion holds only for small turns.
HWY_INLINE FineVec2 drift_of(const FineVec2& arm, Fine turn) {
  return arm * (lesser(turn * turn, fine(1)) * fine(-0.5));
}

/// The joints in one window of a batch.
struct JointWindow {
  FineMotions motions;
  JointBatch& batch;
  JointLayout layout;
  FineWindow at;
  double substep;
  double per_substep;

  [[nodiscard]] HWY_INLINE FineTwists twists_in(FineTwist* twists) const {
    return {load_twist(twists, &batch.a.number[at.first]), load_twist(twists, &batch.b.number[at.first])};
  }
  HWY_INLINE void store_twists(const FineTwists& values, FineTwist* twists) const {
    store_twist(values.a, twists, &batch.a.written[at.first]);
    store_twist(values.b, twists, &batch.b.written[at.first]);
  }
  [[nodiscard]] HWY_INLINE FineMobilities mobilities() const { return at.mobilities(batch.a, batch.b); }
  /// The impulse at the pin that changes the relative velocity there by `change`.
  [[nodiscard]] HWY_INLINE FineVec2 pin_impulse_for(const FineVec2& change) const {
    const Fine xy = at.load(batch.pin.mass_xy);
    return {at.load(batch.pin.mass_xx) * change.x + xy * change.y,
            xy * change.x + at.load(batch.pin.mass_yy) * change.y};
  }
};

HWY_INLINE JointWindow joints_in(JointBatch& batch, FineWindow window, double substep, FineMotions motions) {
  return {motions, batch, batch.layout, window, substep, 1 / substep};
}

class RowUpdater : public JointWindow {
 public:
  FineTwists velocities = twists_in(motions.last_velocities);
  FineTwists moved = twists_in(motions.moves);

  HWY_INLINE void update() const {
    const FineVec2 turn_a = turn_of(moved.a.angular);
    const Anchors anchors = anchors_now(turn_a);
    if (layout.pins_anchors) update_pin(anchors);
    if (!layout.angle.empty()) update_angle(anchors);
    if (layout.keeps_to_axis) {
      // The axis turns with `a`, so the impulse acts on the point of `a` that is under the anchor of `b`.
      const FineVec2 axis = turned(at.load(batch.first_axis), turn_a);
      update_along(axis, anchors.arm_a + anchors.span, anchors, batch.travel.row);
      update_along(perpendicular(axis), anchors.arm_a + anchors.span, anchors, batch.across);
    } else if (!layout.travel.empty()) {
      update_distance(anchors);
    }
  }

 private:
  struct Anchors {
    FineVec2 arm_a;
    FineVec2 arm_b;
    FineVec2 span;
    FineVec2 drift;  ///< Of the span.
  };

  [[nodiscard]] HWY_INLINE Anchors anchors_now(const FineVec2& turn_a) const {
    const auto& [moved_a, moved_b] = moved;
    const FineVec2 first_a = at.load(batch.arms[0]);
    const FineVec2 first_b = at.load(batch.arms[1]);
    const FineVec2 arm_a = turned(first_a, turn_a);
    const FineVec2 arm_b = turned(first_b, turn_of(moved_b.angular));
    return {arm_a, arm_b,
            at.load(batch.span) + (moved_b.linear + (arm_b - first_b)) - (moved_a.linear + (arm_a - first_a)),
            drift_of(arm_b, velocities.b.angular * fine(substep)) -
                drift_of(arm_a, velocities.a.angular * fine(substep))};
  }

  HWY_INLINE void store_row(const FineRow& row, Fine position, Fine drift, JointBatch::Row& to) const {
    at.store(row.way, to.way);
    at.store(row.levers, to.levers);
    at.store(mobilities().effective_mass(row), to.mass);
    at.store(position, to.position);
    at.store(drift, to.drift);
  }
  HWY_INLINE void update_along(const FineVec2& way, const FineVec2& arm_a, const Anchors& anchors,
                               JointBatch::Row& to) const {
    store_row({way, {cross(arm_a, way), cross(anchors.arm_b, way)}}, dot(anchors.span, way),
              dot(anchors.drift, way), to);
  }

  HWY_INLINE void update_distance(const Anchors& anchors) const {
    const Fine distance = length(anchors.span);
    const FineVec2 way = unit_of(anchors.span, distance);
    JointBatch::Row& row = batch.travel.row;
    update_along(way, anchors.arm_a, anchors, row);
    // Anchors that pass each other sideways drift apart.
    const FineRow sideways{perpendicular(way), {dot(anchors.arm_a, way), dot(anchors.arm_b, way)}};
    const Fine aside = sideways.of(velocities) * fine(substep);
    at.store(at.load(row.drift) +
                 hn::IfThenElseZero(hn::Abs(aside) < distance, aside * aside / (distance + distance)),
             row.drift);
  }

  HWY_INLINE void update_pin(const Anchors& anchors) const {
    const auto [mass_a, mass_b, inertia_a, inertia_b] = mobilities();
    const FineVec2 a = anchors.arm_a;
    const FineVec2 b = anchors.arm_b;
    const Fine linear = mass_a + mass_b;
    const Fine xx = linear + inertia_a * a.y * a.y + inertia_b * b.y * b.y;
    const Fine yy = linear + inertia_a * a.x * a.x + inertia_b * b.x * b.x;
    const Fine minus_xy = inertia_a * a.x * a.y + inertia_b * b.x * b.y;
    // The determinant has this lower bound, which rounding alone could hide.
    const Fine inverse = mass_for(greater(xx * yy - minus_xy * minus_xy, linear * (xx + yy - linear)));
    JointBatch::Pin& pin = batch.pin;
    at.store(a, pin.arms[0]);
    at.store(b, pin.arms[1]);
    at.store(yy * inverse, pin.mass_xx);
    at.store(minus_xy * inverse, pin.mass_xy);
    at.store(xx * inverse, pin.mass_yy);
    at.store(layout.is_target ? anchors.span * at.load(batch.target_spring.stiffness)
                              : (anchors.span * fine(kJointBiasRate) + anchors.drift) * fine(per_substep),
             pin.bias);
  }

  /// A torque alone would turn each body about its own centre and pull pinned anchors apart, and a limit
  /// would then bounce. So the angle's row takes in the force at the anchors that keeps them together. It and
  /// the pin then do not disturb each other.
  HWY_INLINE void update_angle(const Anchors& anchors) const {
    const Fine angle = at.load(batch.first_angle) + (moved.b.angular - moved.a.angular);
    if (!layout.pins_anchors) return store_row(FineRow::spin(), angle, fine(0), batch.angle.row);
    const FineMobilities both = mobilities();
    const FineVec2 parting =
        perpendicular(anchors.arm_a * both.inverse_inertia_a + anchors.arm_b * both.inverse_inertia_b);
    const FineVec2 force = pin_impulse_for(parting) * fine(-1);
    store_row({force, {fine(1) + cross(anchors.arm_a, force), fine(1) + cross(anchors.arm_b, force)}},
              angle + dot(force, anchors.span), dot(force, anchors.drift), batch.angle.row);
  }
};

class RowSolver : public JointWindow {
 public:
  FineTwists velocities = twists_in(motions.velocities);

  HWY_INLINE void warm_start() {
    if (layout.pins_anchors) apply_at_pin(at.load(batch.pin.impulse));
    if (layout.keeps_to_axis) apply(batch.across, at.load(batch.across_impulse));
    if (!layout.angle.empty()) apply(batch.angle.row, impulse_along(batch.angle, layout.angle));
    if (!layout.travel.empty()) apply(batch.travel.row, impulse_along(batch.travel, layout.travel));
    store_twists(velocities, motions.velocities);
  }

  /// The rows that hold the bodies together come last, so that they win.
  HWY_INLINE void solve() {
    solve_axis(batch.angle, layout.angle);
    solve_axis(batch.travel, layout.travel);
    if (layout.keeps_to_axis)
      set(batch.across, locking(batch.across, fine(0), at.load(batch.across_impulse)), batch.across_impulse);
    if (layout.pins_anchors) solve_pin();
    store_twists(velocities, motions.velocities);
  }

  HWY_INLINE void return_within_limits() const {
    if (layout.angle.has_limits) return_within(batch.angle, kMostTurnBack);
    if (layout.travel.has_limits) return_within(batch.travel, HUGE_VAL);
  }

  HWY_INLINE void add_to_totals() const {
    FineVec2 total = at.load(batch.total_impulse);
    if (layout.pins_anchors) total = total + at.load(batch.pin.impulse);
    if (layout.keeps_to_axis) total = total + at.load(batch.across.way) * at.load(batch.across_impulse);
    if (!layout.travel.empty())
      total = total + at.load(batch.travel.row.way) * impulse_along(batch.travel, layout.travel);
    if (!layout.angle.empty()) {
      const Fine impulse = impulse_along(batch.angle, layout.angle);
      total = total + at.load(batch.angle.row.way) * impulse;
      at.store(at.load(batch.total_angular_impulse) + impulse, batch.total_angular_impulse);
    }
    at.store(total, batch.total_impulse);
  }

 private:
  [[nodiscard]] HWY_INLINE FineRow load(const JointBatch::Row& row) const {
    return {at.load(row.way), at.load(row.levers)};
  }
  [[nodiscard]] HWY_INLINE Fine velocity(const JointBatch::Row& row) const {
    return load(row).of(velocities);
  }
  /// 1 − c.
  [[nodiscard]] HWY_INLINE Fine kept_share() const { return fine(1 - kJointCompliance / layout.iterations); }
  /// The share of a rigid row's correction that one iteration makes. It is 1 unless a body is a hub.
  [[nodiscard]] HWY_INLINE Fine relaxation() const { return fine(1.0 / (1U << layout.halvings)); }
  [[nodiscard]] HWY_INLINE Fine impulse_along(const JointBatch::Axis& axis, JointLayout::Axis acting) const {
    Fine sum = acting.is_locked || acting.has_spring ? at.load(axis.hold_impulse) : fine(0);
    if (acting.has_motor) sum = sum + at.load(axis.motor_impulse);
    return acting.has_limits ? sum + at.load(axis.lower_impulse) - at.load(axis.upper_impulse) : sum;
  }
  [[nodiscard]] HWY_INLINE Fine locking(const JointBatch::Row& row, Fine goal, Fine impulse) const {
    const Fine bias = (at.load(row.position) - goal) * fine(kJointBiasRate) + at.load(row.drift);
    return kept_share() *
           (impulse - relaxation() * at.load(row.mass) * (velocity(row) + bias * fine(per_substep)));
  }

  HWY_INLINE void apply(const JointBatch::Row& row, Fine impulse) {
    mobilities().apply(load(row), impulse, velocities);
  }
  HWY_INLINE void set(const JointBatch::Row& row, Fine value, DoubleLanes& impulse) {
    apply(row, at.change_to(value, impulse));
  }
  HWY_INLINE void apply_at_pin(const FineVec2& impulse) {
    mobilities().apply(
        impulse, {cross(at.load(batch.pin.arms[0]), impulse), cross(at.load(batch.pin.arms[1]), impulse)},
        velocities);
  }

  /// `sign` is 1 for a lower limit and −1 for an upper one.
  HWY_INLINE void solve_limit(const JointBatch::Row& row, Fine limit, Fine sign, DoubleLanes& impulse) {
    const Fine mass = relaxation() * at.load(row.mass);
    const Fine room = sign * (at.load(row.position) - limit);
    const Fine stopping =
        at.load(impulse) - mass * sign * (velocity(row) + at.load(row.drift) * fine(per_substep));
    const Fine wanted = hn::IfThenElse(
        room > fine(0), stopping - mass * room * fine(per_substep),
        greater(stopping, kept_share() * stopping +
                              lesser(mass * room * fine(-kJointBiasRate * per_substep) * kept_share(),
                                     at.load(impulse) * fine(kMostBiasInLoads * kJointCompliance))));
    // An infinite limit gives −∞ or NaN, and so no impulse.
    apply(row, sign * at.change_to(positive(wanted), impulse));
  }

  HWY_INLINE void return_within(const JointBatch::Axis& axis, double most) const {
    const Fine position = at.load(axis.row.position);
    const Fine error =
        positive(at.load(axis.lower_limit) - position) - positive(position - at.load(axis.upper_limit));
    const Fine held = at.load(axis.lower_impulse) + at.load(axis.upper_impulse);
    // The impulse that would move the bodies over what the bias leaves.
    const Fine mass = at.load(axis.row.mass);
    const Fine excess = positive(hn::Abs(error) * mass * fine(kJointBiasRate) -
                                 held * fine(kMostBiasInLoads * kJointCompliance * substep));
    if (hn::AllFalse(FineTag(), excess > fine(0))) return;
    const FineTwists before = twists_in(motions.moves);
    FineTwists moves = before;
    const Fine size = hn::IfThenElseZero(excess > fine(0), lesser(excess, mass * fine(most)) * relaxation());
    mobilities().apply(load(axis.row), hn::CopySign(size, error), moves);
    if (layout.pins_anchors) {
      // The anchors went round and not straight, and the pin's bias would turn that gap into a speed.
      const FineVec2 arm_a = at.load(batch.pin.arms[0]);
      const FineVec2 arm_b = at.load(batch.pin.arms[1]);
      const FineVec2 push = pin_impulse_for(drift_of(arm_a, moves.a.angular - before.a.angular) -
                                            drift_of(arm_b, moves.b.angular - before.b.angular));
      mobilities().apply(push, {cross(arm_a, push), cross(arm_b, push)}, moves);
    }
    store_twists(moves, motions.moves);
  }

  HWY_INLINE void solve_spring(JointBatch::Axis& axis) {
    const Fine damping = at.load(axis.spring.damping);
    const Fine stretch = at.load(axis.row.position) - at.load(axis.rest);
    const Fine pull = at.load(axis.spring.stiffness) * stretch + damping * velocity(axis.row);
    const Fine held = at.load(axis.hold_impulse);
    set(axis.row, held - (held + at.load(axis.row.mass) * pull) / (fine(1) + damping), axis.hold_impulse);
  }

  HWY_INLINE void solve_motor(JointBatch::Axis& axis, bool has_limits) {
    Fine speed = at.load(axis.motor_speed);
    // A motor of any strength stops at a limit, rather than fight it.
    if (has_limits) {
      const Fine position = at.load(axis.row.position);
      speed = greater(speed, positive(position - at.load(axis.lower_limit)) * fine(-per_substep));
      speed = lesser(speed, positive(at.load(axis.upper_limit) - position) * fine(per_substep));
    }
    const Fine wanted = at.load(axis.motor_impulse) - at.load(axis.row.mass) * (velocity(axis.row) - speed);
    set(axis.row, limited(wanted, at.load(axis.most_motor_impulse)), axis.motor_impulse);
  }

  HWY_INLINE void solve_axis(JointBatch::Axis& axis, JointLayout::Axis acting) {
    if (acting.is_locked)
      set(axis.row, locking(axis.row, at.load(axis.rest), at.load(axis.hold_impulse)), axis.hold_impulse);
    if (acting.has_spring) solve_spring(axis);
    if (acting.has_motor) solve_motor(axis, acting.has_limits);
    if (!acting.has_limits) return;
    solve_limit(axis.row, at.load(axis.lower_limit), fine(1), axis.lower_impulse);
    solve_limit(axis.row, at.load(axis.upper_limit), fine(-1), axis.upper_impulse);
  }

  /// The new impulse of a target joint, whose anchors part at `parting`.
  [[nodiscard]] HWY_INLINE FineVec2 pull_to_target(const FineVec2& parting) const {
    const Fine damping = at.load(batch.target_spring.damping);
    const FineVec2 held = at.load(batch.pin.impulse);
    const FineVec2 pull = pin_impulse_for(at.load(batch.pin.bias) + parting * damping);
    const FineVec2 wanted = held - (held + pull) * (fine(1) / (fine(1) + damping));
    const Fine size = length(wanted);
    const Fine most = at.load(batch.most_target_impulse);
    return wanted * hn::IfThenElse(size > most, most / size, fine(1));
  }

  HWY_INLINE void solve_pin() {
    JointBatch::Pin& pin = batch.pin;
    const auto& [a, b] = velocities;
    const FineVec2 parting =
        b.linear - a.linear +
        perpendicular(at.load(pin.arms[1]) * b.angular - at.load(pin.arms[0]) * a.angular);
    const FineVec2 wanted =
        layout.is_target
            ? pull_to_target(parting)
            : (at.load(pin.impulse) - pin_impulse_for(parting + at.load(pin.bias)) * relaxation()) *
                  kept_share();
    apply_at_pin({at.change_to(wanted.x, pin.impulse.x), at.change_to(wanted.y, pin.impulse.y)});
  }
};

/// Where the arrays end that a hinge uses, unless it has a motor or a spring.
HWY_INLINE std::size_t end_of_hinge(const JointBatch& batch) {
  return batch.layout.angle.empty() ? offsetof(JointBatch, first_angle) : offsetof(JointBatch, angle.rest);
}

/// Starts loading the bytes `from` up to `to` of the next batch.
HWY_INLINE void prefetch_after(std::span<const JointBatch> batches, std::size_t i, std::size_t from,
                               std::size_t to) {
  constexpr std::size_t kLine = 64;
  const auto* later = reinterpret_cast<const char*>(&batches[std::min(i + 1, batches.size() - 1)]);
  for (std::size_t at = from; at < to; at += kLine) prefetch(later + at);
}

void warm_start_joints(double substep, std::span<JointBatch> batches, FineMotions motions) {
  for (std::size_t i = 0; i < batches.size(); ++i) {
    prefetch_after(batches, i, 0, end_of_hinge(batches[i]));
    for (std::size_t lane = 0; lane < batches[i].count; lane += kFineWidth) {
      RowUpdater{joints_in(batches[i], {lane}, substep, motions)}.update();
      RowSolver{joints_in(batches[i], {lane}, substep, motions)}.warm_start();
    }
  }
}

void solve_joints(JointPass pass, double substep, std::span<JointBatch> batches, FineMotions motions) {
  if (pass == JointPass::kWarmStart) return warm_start_joints(substep, batches, motions);
  for (std::size_t i = 0; i < batches.size(); ++i) {
    JointBatch& batch = batches[i];
    prefetch_after(batches, i, 0, offsetof(JointBatch, arms));
    prefetch_after(batches, i, offsetof(JointBatch, total_impulse), end_of_hinge(batch));
    for (std::size_t lane = 0; lane < batch.count; lane += kFineWidth) {
      RowSolver solver{joints_in(batch, {lane}, substep, motions)};
      solver.solve();
      if (pass != JointPass::kSolveLast) continue;
      solver.add_to_totals();
      solver.return_within_limits();
    }
  }
}

}  // namespace
}  // namespace jostle::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace jostle::detail {

HWY_EXPORT(solve_joints);

void solve_joints(JointPass pass, double substep, std::span<JointBatch> batches, FineMotions motions) {
  HWY_DYNAMIC_DISPATCH(solve_joints)(pass, substep, batches, motions);
}

}  // namespace jostle::detail
#endif
