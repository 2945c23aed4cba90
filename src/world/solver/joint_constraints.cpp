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

#include "world/solver/joint_constraints.hpp"

#include <numbers>

namespace jostle::detail {
namespace {

/// c and b above. Where the iterations converge slowly, as in a net, the error obeys a cubic that is stable
/// only if c is greater than b.
constexpr double kJointCompliance = 0.2;
constexpr double kJointBiasRate = 0.15;
/// Joined bodies get one iteration for this much ratio between the heaviest and the lightest of them.
constexpr double kMassRatioPerIteration = 4;
constexpr double kMostJointIterations = 32;

/// The drift of an arm that turns by `turn` in a substep. The expansion holds only for small turns.
Vec2 drift_of(Vec2 arm, double turn) { return arm * (-std::min(turn * turn, 1.0) / 2); }

JointImpulses scaled(const JointImpulses& impulses, const JointRows& rows, double scale) {
  const auto along = [&](const AxisImpulses& old, const AxisRows& axis) {
    const double limited = axis.limits != nullptr ? scale : 0;
    return AxisImpulses{axis.is_locked || axis.spring != nullptr ? old.hold * scale : 0,
                        axis.motor != nullptr ? old.motor * scale : 0, old.lower * limited,
                        old.upper * limited};
  };
  return {impulses.point * scale, impulses.across * scale, along(impulses.angle, rows.angle),
          along(impulses.travel, rows.travel)};
}

/// A spring's constants for one substep: h ω² and g above.
struct SpringTerms {
  SpringTerms(const Spring& spring, double substep) {
    const double phase = 2 * std::numbers::pi * spring.frequency * substep;
    stiffness = phase * phase / substep;
    damping = 2 * spring.damping_ratio * phase + std::min(1.0, 4 * phase * phase) * phase * phase;
  }

  double stiffness;
  double damping;
};

}  // namespace

/// Solves the rows of one joint. It is a view.
class JointConstraints::RowSolver {
 public:
  RowSolver(const Constraint& constraint, std::span<RigidMotion> motions, double substep)
      : constraint_(constraint),
        impulses_(constraint.joint->impulses),
        a_(motions[constraint.numbers[0]]),
        b_(motions[constraint.numbers[1]]),
        substep_(substep),
        compliance_(kJointCompliance / constraint.iterations) {}

  void warm_start() const {
    apply(constraint_.pin[0], impulses_.point.x);
    apply(constraint_.pin[1], impulses_.point.y);
    apply(constraint_.across, impulses_.across);
    apply(constraint_.angle, impulses_.angle.total());
    apply(constraint_.travel, impulses_.travel.total());
  }

  /// The rows that hold the bodies together come last, so that they win.
  void solve() const {
    const JointRows& rows = constraint_.rows;
    solve_axis(constraint_.angle, rows.angle, 0, impulses_.angle);
    solve_axis(constraint_.travel, rows.travel, constraint_.joint->length, impulses_.travel);
    if (rows.keeps_to_axis)
      set(constraint_.across, impulses_.across, locking(constraint_.across, 0, impulses_.across));
    if (rows.pins_anchors) solve_pin();
  }

 private:
  [[nodiscard]] double velocity(const Axis& axis) const { return axis.row.of(a_.velocity, b_.velocity); }
  void apply(const Axis& axis, double impulse) const {
    axis.row.apply(impulse, a_.mobility, b_.mobility, a_.velocity, b_.velocity);
  }
  void set(const Axis& axis, double& impulse, double value) const {
    apply(axis, value - std::exchange(impulse, value));
  }

  [[nodiscard]] double locking_error(const Axis& axis, double goal) const {
    return velocity(axis) + (kJointBiasRate * (axis.position - goal) + axis.drift) / substep_;
  }
  [[nodiscard]] double locking(const Axis& axis, double goal, double impulse) const {
    return (1 - compliance_) * (impulse - axis.mass * locking_error(axis, goal));
  }

  /// `sign` is 1 for a lower limit and −1 for an upper one.
  void solve_limit(const Axis& axis, double limit, double sign, double& impulse) const {
    if (std::isinf(limit)) return apply(axis, -sign * std::exchange(impulse, 0));
    const double room = sign * (axis.position - limit);
    const double stopping = impulse - axis.mass * sign * (velocity(axis) + axis.drift / substep_);
    const double wanted = room > 0 ? stopping - axis.mass * room / substep_
                                   : std::max(stopping, sign * locking(axis, limit, sign * impulse));
    const double before = std::exchange(impulse, std::max(0.0, wanted));
    apply(axis, sign * (impulse - before));
  }

  void solve_axis(const Axis& axis, const AxisRows& rows, double rest, AxisImpulses& impulses) const {
    if (rows.is_locked) return set(axis, impulses.hold, locking(axis, rest, impulses.hold));
    if (rows.spring != nullptr) {
      const SpringTerms spring(*rows.spring, substep_);
      const double pull =
          spring.stiffness * (axis.position - rest - rows.spring->rest) + spring.damping * velocity(axis);
      set(axis, impulses.hold, impulses.hold - (impulses.hold + axis.mass * pull) / (1 + spring.damping));
    }
    if (rows.motor != nullptr) {
      const double most = rows.motor->max_force * substep_;
      double speed = rows.motor->speed;
      // A motor of any strength stops at a limit, rather than fight it.
      if (rows.limits != nullptr)
        speed = std::clamp(speed, std::min(0.0, (rows.limits->lower - axis.position) / substep_),
                           std::max(0.0, (rows.limits->upper - axis.position) / substep_));
      set(axis, impulses.motor,
          std::clamp(impulses.motor - axis.mass * (velocity(axis) - speed), -most, most));
    }
    if (rows.limits == nullptr) return;
    solve_limit(axis, rows.limits->lower, 1, impulses.lower);
    solve_limit(axis, rows.limits->upper, -1, impulses.upper);
  }

  void solve_pin() const {
    const auto& [x, y] = constraint_.pin;
    const Joint& joint = *constraint_.joint;
    Vec2 wanted;
    if (joint.kind == JointType::kTarget) {
      const SpringTerms spring(*joint.spring, substep_);
      const Vec2 pull =
          Vec2{x.position, y.position} * spring.stiffness + Vec2{velocity(x), velocity(y)} * spring.damping;
      wanted =
          impulses_.point - (impulses_.point + constraint_.pin_mass.impulse_for(pull)) / (1 + spring.damping);
      const double most = joint.max_force * substep_;
      if (length(wanted) > most) wanted *= most / length(wanted);
    } else {
      wanted =
          (impulses_.point - constraint_.pin_mass.impulse_for({locking_error(x, 0), locking_error(y, 0)})) *
          (1 - compliance_);
    }
    set(x, impulses_.point.x, wanted.x);
    set(y, impulses_.point.y, wanted.y);
  }

  const Constraint& constraint_;
  JointImpulses& impulses_;
  RigidMotion& a_;
  RigidMotion& b_;
  double substep_;
  double compliance_;
};

void JointConstraints::gather(const SweptBodies& bodies, double warm_start_scale, JointStore& joints,
                              RigidBodies& rigid) {
  const BodyStore& store = bodies.store();
  const auto has = [&](std::uint32_t handle, unsigned flags) {
    return handle != kNothing && store.traits(handle).is(flags);
  };
  const auto is_pushed = [&](std::uint32_t handle) {
    return handle != kNothing && !has(handle, flag::kFixed | flag::kUnpushed);
  };
  constraints_.clear();
  joints.for_each([&](std::uint32_t index) {
    Joint& joint = joints[index];
    // A sleeper's joint keeps its impulses and its force.
    if (has(joint.bodies[0], flag::kAsleep) || has(joint.bodies[1], flag::kAsleep)) return;
    const bool acts = std::ranges::any_of(joint.bodies, is_pushed) && !has(joint.bodies[0], flag::kInert) &&
                      !has(joint.bodies[1], flag::kInert);
    const JointRows rows = rows_of(joint);
    joint.impulses = scaled(joint.impulses, rows, acts ? warm_start_scale : 0);
    joint.force = {};
    joint.torque = 0;
    if (!acts) return;
    Constraint made{.joint = &joint, .rows = rows};
    std::array<Pose, 2> poses{};
    for (std::size_t end = 0; end < 2; ++end) {
      const std::uint32_t handle = joint.bodies[end];
      if (handle == kNothing) continue;
      // The store has the moving bodies' positions again only when the step ends.
      const bool moves = store.is_moving(handle);
      poses[end] = {moves ? bodies.start(store.slot(handle)).position : store.motion(handle).position,
                    store.details(handle).geometry.angle};
      if (!moves) continue;
      made.numbers[end] = rigid.admit(bodies, store.slot(handle));
      made.arms[end] =
          turned(joint.anchors[end], turn_of(poses[end].angle)) - rigid[made.numbers[end]].center;
    }
    const JointPose pose = pose_of(joint, poses[0], poses[1]);
    made.span = bodies.torus().reduced(pose.span);
    made.axis = pose.axis;
    made.first_angle = pose.angle;
    constraints_.push_back(made);
  });
}

/// Tension pulls a link straight as a spring would, and a light link under a heavy load would swing faster
/// than the substeps can follow. Such a link is given the least inertia that they can.
void JointConstraints::prepare(std::span<RigidMotion> motions, double substep) {
  motions_ = motions;
  substep_ = substep;
  if (constraints_.empty()) return;
  turns_.assign(motions.size(), {1, 0});
  tensions_.assign(motions.size(), 0);
  for (const Constraint& constraint : constraints_) {
    const JointImpulses& impulses = constraint.joint->impulses;
    const double pull =
        length(impulses.point) + std::abs(impulses.across) + std::abs(impulses.travel.total());
    for (std::size_t end = 0; end < 2; ++end)
      tensions_[constraint.numbers[end]] += pull * length(constraint.arms[end]) * substep;
  }
  for (std::size_t number = 0; number < motions.size(); ++number) {
    double& inverse = motions[number].mobility.inverse_inertia;
    if (inverse * tensions_[number] > 1) inverse = 1 / tensions_[number];
  }
  choose_iterations();
}

/// Sequential impulses pass a load along light bodies slowly. So the bodies are grouped by their joints,
/// and each group gets iterations in proportion to the ratio of its masses.
void JointConstraints::choose_iterations() {
  groups_.reset(motions_.size());
  const auto moves = [&](std::uint32_t number) { return motions_[number].mobility.inverse_mass > 0; };
  for (const Constraint& constraint : constraints_) {
    const auto [a, b] = constraint.numbers;
    if (moves(a) && moves(b)) groups_.join(a, b);
  }
  mass_ranges_.assign(motions_.size(), {HUGE_VAL, 0});
  for (std::uint32_t number = 0; number < motions_.size(); ++number) {
    auto& [least, most] = mass_ranges_[groups_.root_of(number)];
    least = std::min(least, motions_[number].mobility.inverse_mass);
    most = std::max(most, motions_[number].mobility.inverse_mass);
  }
  repeated_.clear();
  most_iterations_ = 1;
  for (std::uint32_t place = 0; place < constraints_.size(); ++place) {
    Constraint& constraint = constraints_[place];
    const auto [least, most] =
        mass_ranges_[groups_.root_of(constraint.numbers[moves(constraint.numbers[0]) ? 0 : 1])];
    constraint.iterations =
        static_cast<int>(std::clamp(most / least / kMassRatioPerIteration, 1.0, kMostJointIterations));
    most_iterations_ = std::max(most_iterations_, constraint.iterations);
    if (constraint.iterations > 1) repeated_.push_back(place);
  }
}

/// A torque alone would turn each body about its own centre and pull the anchors apart, and a limit would
/// then bounce. So the angle's row takes in the force at the anchors that keeps them together. Its rows no
/// longer disturb each other.
void JointConstraints::turn_about_pin(Constraint& constraint, Mobility a, Mobility b) {
  const auto& [x, y] = constraint.pin;
  const Vec2 force = -constraint.pin_mass.impulse_for(
      {x.row.response_to(kSpinRow, a, b), y.row.response_to(kSpinRow, a, b)});
  Axis& angle = constraint.angle;
  angle.row = {
      force,
      {1 + dot(force, {x.row.levers.a, y.row.levers.a}), 1 + dot(force, {x.row.levers.b, y.row.levers.b})}};
  angle.position += dot(force, {x.position, y.position});
  angle.drift = dot(force, {x.drift, y.drift});
}

void JointConstraints::update_rows(Constraint& constraint) const {
  const RigidMotion& a = motions_[constraint.numbers[0]];
  const RigidMotion& b = motions_[constraint.numbers[1]];
  const Vec2 arm_a = turned(constraint.arms[0], turns_[constraint.numbers[0]]);
  const Vec2 arm_b = turned(constraint.arms[1], turns_[constraint.numbers[1]]);
  const Vec2 span = constraint.span + (b.moved.linear + (arm_b - constraint.arms[1])) -
                    (a.moved.linear + (arm_a - constraint.arms[0]));
  const Vec2 drift =
      drift_of(arm_b, b.velocity.angular * substep_) - drift_of(arm_a, a.velocity.angular * substep_);
  const auto axis_along = [&](Vec2 way, Vec2 lever_arm_a) {
    const Row row{way, {cross(lever_arm_a, way), cross(arm_b, way)}};
    return Axis{row, row.effective_mass(a.mobility, b.mobility), dot(span, way), dot(drift, way)};
  };
  constraint.angle = {kSpinRow, 0, constraint.first_angle + kSpinRow.of(a.moved, b.moved)};
  if (constraint.rows.pins_anchors) {
    constraint.pin = {axis_along({1, 0}, arm_a), axis_along({0, 1}, arm_a)};
    constraint.pin_mass = PointMass(constraint.pin[0].row, constraint.pin[1].row, a.mobility, b.mobility);
    if (!constraint.rows.angle.empty()) turn_about_pin(constraint, a.mobility, b.mobility);
  }
  constraint.angle.mass =
      constraint.rows.angle.empty() ? 0 : constraint.angle.row.effective_mass(a.mobility, b.mobility);
  if (constraint.rows.keeps_to_axis) {
    // The axis turns with `a`, so the impulse acts on the point of `a` that is under the anchor of `b`.
    const Vec2 axis = turned(constraint.axis, turns_[constraint.numbers[0]]);
    constraint.travel = axis_along(axis, arm_a + span);
    constraint.across = axis_along(perpendicular(axis), arm_a + span);
  } else if (!constraint.rows.travel.empty()) {
    const double distance = length(span);
    constraint.travel = axis_along(distance > 0 ? span / distance : Vec2{1, 0}, arm_a);
    const double aside =
        axis_along(perpendicular(constraint.travel.row.way), arm_a).row.of(a.velocity, b.velocity) * substep_;
    if (std::abs(aside) < distance) constraint.travel.drift += aside * aside / (2 * distance);
  }
}

void JointConstraints::update_rows() {
  if (constraints_.empty()) return;
  for (std::size_t number = 0; number < motions_.size(); ++number)
    turns_[number] = turn_of(motions_[number].moved.angular);
  for (Constraint& constraint : constraints_) update_rows(constraint);
}

void JointConstraints::warm_start() {
  for (const Constraint& constraint : constraints_) RowSolver(constraint, motions_, substep_).warm_start();
}

void JointConstraints::solve() {
  if (constraints_.empty()) return;
  for (int iteration = most_iterations_; iteration > 1; --iteration) {
    for (const std::uint32_t place : repeated_) {
      if (constraints_[place].iterations >= iteration)
        RowSolver(constraints_[place], motions_, substep_).solve();
    }
  }
  const double per_step = 1 / (substep_ * kFineSubsteps);
  for (const Constraint& constraint : constraints_) {
    RowSolver(constraint, motions_, substep_).solve();
    Joint& joint = *constraint.joint;
    const JointImpulses& impulses = joint.impulses;
    joint.force += (impulses.point + constraint.across.row.way * impulses.across +
                    constraint.angle.row.way * impulses.angle.total() +
                    constraint.travel.row.way * impulses.travel.total()) *
                   per_step;
    joint.torque += impulses.angle.total() * per_step;
  }
}

}  // namespace jostle::detail
