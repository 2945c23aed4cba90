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
// The drift is the second-order change of C in a substep, as a point goes round instead of straight. Without
// it a pendulum loses energy. θ blends from an explicit spring, which keeps energy, to an implicit one, which
// is stable at any frequency.

#include "world/solver/joint_kernels.hpp"

#include <numbers>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "world/solver/joint_kernels.cpp"
#include <hwy/foreach_target.h>  // Must come before highway.h.

#include <hwy/highway.h>

#include "world/solver/rigid_lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace jostle::detail::HWY_NAMESPACE {
namespace {

/// c and b above. Where the iterations converge slowly, as in a net, the error obeys a cubic that is stable
/// only if c is greater than b.
constexpr double kJointCompliance = 0.2;
constexpr double kJointBiasRate = 0.15;

/// The `direction` of an angle, to 10⁻¹⁰: a Taylor series for an eighth of it, which is then doubled three
/// times.
HWY_INLINE WideVec2 turn_of(Wide angle) {
  constexpr double kFullTurn = 2 * std::numbers::pi;
  const Wide eighth = (angle - hn::Round(angle * wide(1 / kFullTurn)) * wide(kFullTurn)) * wide(0.125);
  const Wide square = eighth * eighth;
  WideVec2 turn{wide(1), wide(1)};
  for (int power = 10; power >= 2; power -= 2) {
    turn = {wide(1) - turn.x * (square * wide(1.0 / (power * (power - 1)))),
            wide(1) - turn.y * (square * wide(1.0 / (power * (power + 1))))};
  }
  turn.y = turn.y * eighth;
  for (int doubling = 0; doubling < 3; ++doubling) turn = turned(turn, turn);
  return turn;
}

/// The drift of an arm that turns by `turn` in a substep. The expansion holds only for small turns.
HWY_INLINE WideVec2 drift_of(const WideVec2& arm, Wide turn) {
  return arm * (lesser(turn * turn, wide(1)) * wide(-0.5));
}

/// The joints in one window of a batch.
struct WideJoints {
  WideBodies bodies;
  JointBatch& batch;
  JointLayout layout;
  LaneWindow at;
  double substep;
  double per_substep;

  [[nodiscard]] HWY_INLINE WideMobilities mobilities() const { return at.mobilities(batch.a, batch.b); }
  /// The impulse at the pin that changes the relative velocity there by `change`.
  [[nodiscard]] HWY_INLINE WideVec2 pin_impulse_for(const WideVec2& change) const {
    const Wide xy = at.load(batch.pin.mass_xy);
    return {at.load(batch.pin.mass_xx) * change.x + xy * change.y,
            xy * change.x + at.load(batch.pin.mass_yy) * change.y};
  }
};

HWY_INLINE WideJoints joints_in(JointBatch& batch, LaneWindow window, double substep, RigidMotion* motions) {
  return {{motions, batch.a, batch.b, window}, batch, batch.layout, window, substep, 1 / substep};
}

class RowUpdater : public WideJoints {
 public:
  HWY_INLINE void update() const {
    const WideVec2 turn_a = turn_of(bodies.moved.a.angular);
    const Anchors anchors = anchors_now(turn_a);
    if (layout.pins_anchors) update_pin(anchors);
    if (!layout.angle.empty()) update_angle(anchors);
    if (layout.keeps_to_axis) {
      // The axis turns with `a`, so the impulse acts on the point of `a` that is under the anchor of `b`.
      const WideVec2 axis = turned(at.load(batch.first_axis), turn_a);
      update_along(axis, anchors.arm_a + anchors.span, anchors, batch.travel.row);
      update_along(perpendicular(axis), anchors.arm_a + anchors.span, anchors, batch.across);
    } else if (!layout.travel.empty()) {
      update_distance(anchors);
    }
  }

 private:
  struct Anchors {
    WideVec2 arm_a;
    WideVec2 arm_b;
    WideVec2 span;
    WideVec2 drift;  ///< Of the span.
  };

  [[nodiscard]] HWY_INLINE Anchors anchors_now(const WideVec2& turn_a) const {
    const auto& [moved_a, moved_b] = bodies.moved;
    const WideVec2 first_a = at.load(batch.arms[0]);
    const WideVec2 first_b = at.load(batch.arms[1]);
    const WideVec2 arm_a = turned(first_a, turn_a);
    const WideVec2 arm_b = turned(first_b, turn_of(moved_b.angular));
    return {arm_a, arm_b,
            at.load(batch.span) + (moved_b.linear + (arm_b - first_b)) - (moved_a.linear + (arm_a - first_a)),
            drift_of(arm_b, bodies.velocities.b.angular * wide(substep)) -
                drift_of(arm_a, bodies.velocities.a.angular * wide(substep))};
  }

  HWY_INLINE void store_row(const WideRow& row, Wide position, Wide drift, JointBatch::Row& to) const {
    at.store(row.way, to.way);
    at.store(row.levers, to.levers);
    at.store(mobilities().effective_mass(row), to.mass);
    at.store(position, to.position);
    at.store(drift, to.drift);
  }
  HWY_INLINE void update_along(const WideVec2& way, const WideVec2& arm_a, const Anchors& anchors,
                               JointBatch::Row& to) const {
    store_row({way, {cross(arm_a, way), cross(anchors.arm_b, way)}}, dot(anchors.span, way),
              dot(anchors.drift, way), to);
  }

  HWY_INLINE void update_distance(const Anchors& anchors) const {
    const Wide distance = hn::Sqrt(dot(anchors.span, anchors.span));
    const auto is_apart = distance > wide(0);
    const WideVec2 way{hn::IfThenElse(is_apart, anchors.span.x / distance, wide(1)),
                       hn::IfThenElseZero(is_apart, anchors.span.y / distance)};
    JointBatch::Row& row = batch.travel.row;
    update_along(way, anchors.arm_a, anchors, row);
    // Anchors that pass each other sideways drift apart.
    const WideRow sideways{perpendicular(way), {dot(anchors.arm_a, way), dot(anchors.arm_b, way)}};
    const Wide aside = sideways.of(bodies.velocities) * wide(substep);
    at.store(at.load(row.drift) +
                 hn::IfThenElseZero(hn::Abs(aside) < distance, aside * aside / (distance + distance)),
             row.drift);
  }

  HWY_INLINE void update_pin(const Anchors& anchors) const {
    const auto [mass_a, mass_b, inertia_a, inertia_b] = mobilities();
    const WideVec2 a = anchors.arm_a;
    const WideVec2 b = anchors.arm_b;
    const Wide linear = mass_a + mass_b;
    const Wide xx = linear + inertia_a * a.y * a.y + inertia_b * b.y * b.y;
    const Wide yy = linear + inertia_a * a.x * a.x + inertia_b * b.x * b.x;
    const Wide minus_xy = inertia_a * a.x * a.y + inertia_b * b.x * b.y;
    // The determinant has this lower bound, which rounding alone could hide.
    const Wide inverse = mass_for(greater(xx * yy - minus_xy * minus_xy, linear * (xx + yy - linear)));
    JointBatch::Pin& pin = batch.pin;
    at.store(a, pin.arms[0]);
    at.store(b, pin.arms[1]);
    at.store(yy * inverse, pin.mass_xx);
    at.store(minus_xy * inverse, pin.mass_xy);
    at.store(xx * inverse, pin.mass_yy);
    at.store(layout.is_target ? anchors.span * at.load(batch.target_spring.stiffness)
                              : (anchors.span * wide(kJointBiasRate) + anchors.drift) * wide(per_substep),
             pin.bias);
  }

  /// A torque alone would turn each body about its own centre and pull pinned anchors apart, and a limit
  /// would then bounce. So the angle's row takes in the force at the anchors that keeps them together. It and
  /// the pin then do not disturb each other.
  HWY_INLINE void update_angle(const Anchors& anchors) const {
    const Wide angle = at.load(batch.first_angle) + (bodies.moved.b.angular - bodies.moved.a.angular);
    if (!layout.pins_anchors) return store_row(spin_row(), angle, wide(0), batch.angle.row);
    const WideMobilities both = mobilities();
    const WideVec2 parting =
        perpendicular(anchors.arm_a * both.inverse_inertia_a + anchors.arm_b * both.inverse_inertia_b);
    const WideVec2 force = pin_impulse_for(parting) * wide(-1);
    store_row({force, {wide(1) + cross(anchors.arm_a, force), wide(1) + cross(anchors.arm_b, force)}},
              angle + dot(force, anchors.span), dot(force, anchors.drift), batch.angle.row);
  }
};

class RowSolver : public WideJoints {
 public:
  HWY_INLINE void warm_start() {
    if (layout.pins_anchors) apply_at_pin(at.load(batch.pin.impulse));
    if (layout.keeps_to_axis) apply(batch.across, at.load(batch.across_impulse));
    if (!layout.angle.empty()) apply(batch.angle.row, impulse_along(batch.angle, layout.angle));
    if (!layout.travel.empty()) apply(batch.travel.row, impulse_along(batch.travel, layout.travel));
    bodies.store_velocities();
  }

  /// The rows that hold the bodies together come last, so that they win.
  HWY_INLINE void solve() {
    solve_axis(batch.angle, layout.angle);
    solve_axis(batch.travel, layout.travel);
    if (layout.keeps_to_axis)
      set(batch.across, locking(batch.across, wide(0), at.load(batch.across_impulse)), batch.across_impulse);
    if (layout.pins_anchors) solve_pin();
    bodies.store_velocities();
  }

  HWY_INLINE void add_to_totals() const {
    WideVec2 total = at.load(batch.total_impulse);
    if (layout.pins_anchors) total = total + at.load(batch.pin.impulse);
    if (layout.keeps_to_axis) total = total + at.load(batch.across.way) * at.load(batch.across_impulse);
    if (!layout.travel.empty())
      total = total + at.load(batch.travel.row.way) * impulse_along(batch.travel, layout.travel);
    if (!layout.angle.empty()) {
      const Wide impulse = impulse_along(batch.angle, layout.angle);
      total = total + at.load(batch.angle.row.way) * impulse;
      at.store(at.load(batch.total_angular_impulse) + impulse, batch.total_angular_impulse);
    }
    at.store(total, batch.total_impulse);
  }

 private:
  [[nodiscard]] HWY_INLINE WideRow load(const JointBatch::Row& row) const {
    return {at.load(row.way), at.load(row.levers)};
  }
  [[nodiscard]] HWY_INLINE Wide velocity(const JointBatch::Row& row) const {
    return load(row).of(bodies.velocities);
  }
  /// 1 − c.
  [[nodiscard]] HWY_INLINE Wide kept_share() const { return wide(1 - kJointCompliance / layout.iterations); }
  [[nodiscard]] HWY_INLINE Wide impulse_along(const JointBatch::Axis& axis, JointLayout::Axis acting) const {
    Wide sum = acting.is_locked || acting.has_spring ? at.load(axis.hold_impulse) : wide(0);
    if (acting.has_motor) sum = sum + at.load(axis.motor_impulse);
    return acting.has_limits ? sum + at.load(axis.lower_impulse) - at.load(axis.upper_impulse) : sum;
  }
  [[nodiscard]] HWY_INLINE Wide locking(const JointBatch::Row& row, Wide goal, Wide impulse) const {
    const Wide bias = (at.load(row.position) - goal) * wide(kJointBiasRate) + at.load(row.drift);
    return kept_share() * (impulse - at.load(row.mass) * (velocity(row) + bias * wide(per_substep)));
  }

  HWY_INLINE void apply(const JointBatch::Row& row, Wide impulse) {
    mobilities().apply(load(row), impulse, bodies.velocities);
  }
  HWY_INLINE void set(const JointBatch::Row& row, Wide value, DoubleLanes& impulse) {
    apply(row, at.change_to(value, impulse));
  }
  HWY_INLINE void apply_at_pin(const WideVec2& impulse) {
    mobilities().apply(
        impulse, {cross(at.load(batch.pin.arms[0]), impulse), cross(at.load(batch.pin.arms[1]), impulse)},
        bodies.velocities);
  }

  /// `sign` is 1 for a lower limit and −1 for an upper one.
  HWY_INLINE void solve_limit(const JointBatch::Row& row, Wide limit, Wide sign, DoubleLanes& impulse) {
    const Wide mass = at.load(row.mass);
    const Wide room = sign * (at.load(row.position) - limit);
    const Wide stopping =
        at.load(impulse) - mass * sign * (velocity(row) + at.load(row.drift) * wide(per_substep));
    const Wide wanted =
        hn::IfThenElse(room > wide(0), stopping - mass * room * wide(per_substep),
                       greater(stopping, sign * locking(row, limit, sign * at.load(impulse))));
    // An infinite limit gives −∞ or NaN, and so no impulse.
    apply(row, sign * at.change_to(positive(wanted), impulse));
  }

  HWY_INLINE void solve_spring(JointBatch::Axis& axis) {
    const Wide damping = at.load(axis.spring.damping);
    const Wide stretch = at.load(axis.row.position) - at.load(axis.rest);
    const Wide pull = at.load(axis.spring.stiffness) * stretch + damping * velocity(axis.row);
    const Wide held = at.load(axis.hold_impulse);
    set(axis.row, held - (held + at.load(axis.row.mass) * pull) / (wide(1) + damping), axis.hold_impulse);
  }

  HWY_INLINE void solve_motor(JointBatch::Axis& axis, bool has_limits) {
    Wide speed = at.load(axis.motor_speed);
    // A motor of any strength stops at a limit, rather than fight it.
    if (has_limits) {
      const Wide position = at.load(axis.row.position);
      speed = greater(speed, positive(position - at.load(axis.lower_limit)) * wide(-per_substep));
      speed = lesser(speed, positive(at.load(axis.upper_limit) - position) * wide(per_substep));
    }
    const Wide wanted = at.load(axis.motor_impulse) - at.load(axis.row.mass) * (velocity(axis.row) - speed);
    set(axis.row, limited(wanted, at.load(axis.most_motor_impulse)), axis.motor_impulse);
  }

  HWY_INLINE void solve_axis(JointBatch::Axis& axis, JointLayout::Axis acting) {
    if (acting.is_locked)
      set(axis.row, locking(axis.row, at.load(axis.rest), at.load(axis.hold_impulse)), axis.hold_impulse);
    if (acting.has_spring) solve_spring(axis);
    if (acting.has_motor) solve_motor(axis, acting.has_limits);
    if (!acting.has_limits) return;
    solve_limit(axis.row, at.load(axis.lower_limit), wide(1), axis.lower_impulse);
    solve_limit(axis.row, at.load(axis.upper_limit), wide(-1), axis.upper_impulse);
  }

  /// The new impulse of a target joint, whose anchors part at `parting`.
  [[nodiscard]] HWY_INLINE WideVec2 pull_to_target(const WideVec2& parting) const {
    const Wide damping = at.load(batch.target_spring.damping);
    const WideVec2 held = at.load(batch.pin.impulse);
    const WideVec2 pull = pin_impulse_for(at.load(batch.pin.bias) + parting * damping);
    const WideVec2 wanted = held - (held + pull) * (wide(1) / (wide(1) + damping));
    const Wide size = hn::Sqrt(dot(wanted, wanted));
    const Wide most = at.load(batch.most_target_impulse);
    return wanted * hn::IfThenElse(size > most, most / size, wide(1));
  }

  HWY_INLINE void solve_pin() {
    JointBatch::Pin& pin = batch.pin;
    const auto& [a, b] = bodies.velocities;
    const WideVec2 parting =
        b.linear - a.linear +
        perpendicular(at.load(pin.arms[1]) * b.angular - at.load(pin.arms[0]) * a.angular);
    const WideVec2 wanted =
        layout.is_target
            ? pull_to_target(parting)
            : (at.load(pin.impulse) - pin_impulse_for(parting + at.load(pin.bias))) * kept_share();
    apply_at_pin({at.change_to(wanted.x, pin.impulse.x), at.change_to(wanted.y, pin.impulse.y)});
  }
};

void update_joint_rows(double substep, std::span<JointBatch> batches, RigidMotion* motions) {
  for (JointBatch& batch : batches) {
    for (std::size_t lane = 0; lane < batch.count; lane += kWidth)
      RowUpdater{joints_in(batch, {lane}, substep, motions)}.update();
  }
}

void warm_start_joints(double substep, std::span<JointBatch> batches, RigidMotion* motions) {
  for (JointBatch& batch : batches) {
    for (std::size_t lane = 0; lane < batch.count; lane += kWidth)
      RowSolver{joints_in(batch, {lane}, substep, motions)}.warm_start();
  }
}

void solve_joints(JointPass pass, double substep, std::span<JointBatch> batches, RigidMotion* motions) {
  if (pass == JointPass::kUpdateRows) return update_joint_rows(substep, batches, motions);
  if (pass == JointPass::kWarmStart) return warm_start_joints(substep, batches, motions);
  for (JointBatch& batch : batches) {
    for (std::size_t lane = 0; lane < batch.count; lane += kWidth) {
      RowSolver solver{joints_in(batch, {lane}, substep, motions)};
      solver.solve();
      if (pass == JointPass::kSolveLast) solver.add_to_totals();
    }
  }
}

}  // namespace
}  // namespace jostle::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace jostle::detail {

HWY_EXPORT(solve_joints);

void solve_joints(JointPass pass, double substep, std::span<JointBatch> batches, RigidMotion* motions) {
  HWY_DYNAMIC_DISPATCH(solve_joints)(pass, substep, batches, motions);
}

}  // namespace jostle::detail
#endif
