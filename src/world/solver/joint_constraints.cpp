#include "world/solver/joint_constraints.hpp"

#include <numbers>

namespace jostle::detail {
namespace {

/// Joined bodies get one iteration for this much ratio between the heaviest and the lightest of them.
constexpr double kMassRatioPerIteration = 4;
constexpr double kMostJointIterations = 32;

/// It drops the impulses of the rows that the joint no longer has.
JointImpulses scaled(const JointImpulses& impulses, const JointLayout& layout, double scale) {
  const auto along = [&](const AxisImpulses& old, JointLayout::Axis axis) {
    const double limited = axis.has_limits ? scale : 0;
    return AxisImpulses{axis.is_locked || axis.has_spring ? old.hold * scale : 0,
                        axis.has_motor ? old.motor * scale : 0, old.lower * limited, old.upper * limited};
  };
  return {impulses.point * scale, impulses.across * scale, along(impulses.angle, layout.angle),
          along(impulses.travel, layout.travel)};
}

void fill_spring(std::size_t lane, const Spring& spring, double substep, JointBatch::Spring& lanes) {
  const double phase = 2 * std::numbers::pi * spring.frequency * substep;
  lanes.stiffness[lane] = phase * phase / substep;
  lanes.damping[lane] = 2 * spring.damping_ratio * phase + std::min(1.0, 4 * phase * phase) * phase * phase;
}

void fill_axis(std::size_t lane, const Joint& joint, JointLayout::Axis layout, double rest,
               const AxisImpulses& impulses, double substep, JointBatch::Axis& lanes) {
  if (layout.is_locked || layout.has_spring) {
    lanes.rest[lane] = rest + (layout.has_spring ? joint.spring->rest : 0);
    lanes.hold_impulse[lane] = impulses.hold;
  }
  if (layout.has_spring) fill_spring(lane, *joint.spring, substep, lanes.spring);
  if (layout.has_motor) {
    lanes.motor_speed[lane] = joint.motor->speed;
    lanes.most_motor_impulse[lane] = joint.motor->max_force * substep;
    lanes.motor_impulse[lane] = impulses.motor;
  }
  if (!layout.has_limits) return;
  lanes.lower_limit[lane] = joint.limits->lower;
  lanes.upper_limit[lane] = joint.limits->upper;
  lanes.lower_impulse[lane] = impulses.lower;
  lanes.upper_impulse[lane] = impulses.upper;
}

AxisImpulses impulses_in(std::size_t lane, const JointBatch::Axis& lanes, JointLayout::Axis layout) {
  return {layout.is_locked || layout.has_spring ? lanes.hold_impulse[lane] : 0,
          layout.has_motor ? lanes.motor_impulse[lane] : 0, layout.has_limits ? lanes.lower_impulse[lane] : 0,
          layout.has_limits ? lanes.upper_impulse[lane] : 0};
}

}  // namespace

void JointConstraints::gather(const SweptBodies& bodies, double warm_start_scale, JointStore& joints,
                              RigidBodies& rigid) {
  const auto flags_of = [&](std::uint32_t handle) -> unsigned {
    return handle == kNothing ? flag::kFixed : bodies.store().traits(handle).flags;
  };
  constexpr unsigned kNotPushed = flag::kFixed | flag::kUnpushed;
  constraints_.clear();
  turns_.clear();
  joints.for_each([&](std::uint32_t index) {
    Joint& joint = joints[index];
    const unsigned a = flags_of(joint.bodies[0]);
    const unsigned b = flags_of(joint.bodies[1]);
    // A sleeper's joint keeps its impulses and its force.
    if (((a | b) & flag::kAsleep) != 0) return;
    if (((a | b) & flag::kInert) != 0 || ((a & kNotPushed) != 0 && (b & kNotPushed) != 0))
      return joint.forget_load();
    add(bodies, joint, rigid);
    Constraint& made = constraints_.back();
    const JointImpulses& impulses = joint.impulses = scaled(joint.impulses, made.layout, warm_start_scale);
    made.pull = length(impulses.point) + std::abs(impulses.across) + std::abs(impulses.travel.total());
  });
}

void JointConstraints::add(const SweptBodies& bodies, Joint& joint, RigidBodies& rigid) {
  const BodyStore& store = bodies.store();
  Constraint& made = constraints_.emplace_back(&joint, layout_of(joint));
  std::array<Pose, 2> poses{};
  std::array<Vec2, 2> turns{{{1, 0}, {1, 0}}};
  for (std::size_t end = 0; end < 2; ++end) {
    const std::uint32_t handle = joint.bodies[end];
    if (handle == kNothing) continue;
    if (!store.is_moving(handle)) {
      poses[end] = {store.motion(handle).position, store.details(handle).geometry.angle};
      turns[end] = turn_of(poses[end].angle);
      continue;
    }
    const std::uint32_t number = made.numbers[end] = rigid.admit(bodies, store.slot(handle));
    const RigidBody& body = rigid[number];
    poses[end] = {body.origin, body.angle};
    while (turns_.size() <= number) turns_.push_back({});
    if (turns_[number] == Vec2{}) turns_[number] = turn_of(body.angle);
    turns[end] = turns_[number];
    made.arms[end] = turned(joint.anchors[end], turns[end]) - body.swing.center;
  }
  const JointPose pose = pose_of(joint, poses, turns);
  made.span = bodies.torus().reduced(pose.span);
  made.axis = pose.axis;
  made.angle = pose.angle;
}

void JointConstraints::prepare(std::span<RigidMotion> motions, double substep) {
  motions_ = motions;
  substep_ = substep;
  batches_.clear();
  if (constraints_.empty()) return;
  steady_taut_links();
  choose_iterations();
  color();
  batches_.resize(coloring_.batch_count());
  for (std::size_t i = 0; i < batches_.size(); ++i) {
    const std::span places = coloring_.batch(i);
    start_batch(places.size(), motions, batches_[i]);
    batches_[i].layout = constraints_[places[0]].layout;
    for (std::size_t lane = 0; lane < places.size(); ++lane)
      fill_lane(lane, constraints_[places[lane]], batches_[i]);
  }
}

/// Tension pulls a link straight as a spring would, and a light link under a heavy load would swing faster
/// than the substeps can follow. Such a link is given the least inertia that they can.
void JointConstraints::steady_taut_links() {
  tensions_.assign(motions_.size(), 0);
  for (const Constraint& constraint : constraints_) {
    for (std::size_t end = 0; end < 2; ++end)
      tensions_[constraint.numbers[end]] += constraint.pull * length(constraint.arms[end]) * substep_;
  }
  for (std::size_t number = 0; number < motions_.size(); ++number) {
    double& inverse = motions_[number].mobility.inverse_inertia;
    if (inverse * tensions_[number] > 1) inverse = 1 / tensions_[number];
  }
}

/// Sequential impulses pass a load along light bodies slowly. So the bodies are grouped by their joints,
/// and each group gets iterations in proportion to the ratio of its masses.
void JointConstraints::choose_iterations() {
  groups_.reset(motions_.size());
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
  for (Constraint& constraint : constraints_) {
    const auto [least, most] =
        mass_ranges_[groups_.root_of(constraint.numbers[moves(constraint.numbers[0]) ? 0 : 1])];
    constraint.layout.iterations = static_cast<std::uint8_t>(
        std::clamp(most / least / kMassRatioPerIteration, 1.0, kMostJointIterations));
  }
}

/// Each layout is a group. Within it, the joints keep the order of the store.
void JointConstraints::color() {
  const auto is_before = [](const Constraint& a, const Constraint& b) {
    return a.layout != b.layout ? a.layout < b.layout : a.joint < b.joint;
  };
  if (!std::ranges::is_sorted(constraints_, is_before)) std::ranges::sort(constraints_, is_before);
  coloring_.reset(motions_.size());
  for (std::uint32_t place = 0; place < constraints_.size(); ++place) {
    if (place > 0 && constraints_[place].layout != constraints_[place - 1].layout) coloring_.finish_group();
    const auto [a, b] = constraints_[place].numbers;
    coloring_.add(place, moves(a) ? a : kNothing, moves(b) ? b : kNothing);
  }
  coloring_.finish_group();
}

void JointConstraints::fill_lane(std::size_t lane, const Constraint& constraint, JointBatch& batch) const {
  const Joint& joint = *constraint.joint;
  const JointLayout& layout = constraint.layout;
  const auto [a, b] = constraint.numbers;
  batch.a.set(lane, a, moves(a), motions_);
  batch.b.set(lane, b, moves(b), motions_);
  for (std::size_t end = 0; end < 2; ++end) batch.arms[end].set(lane, constraint.arms[end]);
  batch.span.set(lane, constraint.span);
  batch.total_impulse.set(lane, {});
  batch.pin.impulse.set(lane, joint.impulses.point);
  batch.first_angle[lane] = constraint.angle;
  batch.total_angular_impulse[lane] = 0;
  fill_axis(lane, joint, layout.angle, 0, joint.impulses.angle, substep_, batch.angle);
  fill_axis(lane, joint, layout.travel, joint.length, joint.impulses.travel, substep_, batch.travel);
  if (layout.keeps_to_axis) {
    batch.first_axis.set(lane, constraint.axis);
    batch.across_impulse[lane] = joint.impulses.across;
  }
  if (!layout.is_target) return;
  fill_spring(lane, *joint.spring, substep_, batch.target_spring);
  batch.most_target_impulse[lane] = joint.max_force * substep_;
}

void JointConstraints::update_rows() {
  solve_joints(JointPass::kUpdateRows, substep_, batches_, motions_.data());
}

void JointConstraints::solve() {
  if (batches_.empty()) return;
  solve_joints(JointPass::kWarmStart, substep_, batches_, motions_.data());
  for (int iteration = batches_.back().layout.iterations; iteration > 1; --iteration) {
    JointBatch* first = std::ranges::partition_point(
        batches_, [&](const JointBatch& batch) { return batch.layout.iterations < iteration; });
    solve_joints(JointPass::kSolve, substep_, {first, batches_.end()}, motions_.data());
  }
  solve_joints(JointPass::kSolveLast, substep_, batches_, motions_.data());
}

void JointConstraints::finish() const {
  const double per_step = 1 / (substep_ * kFineSubsteps);
  for (std::size_t i = 0; i < batches_.size(); ++i) {
    const JointBatch& batch = batches_[i];
    const std::span places = coloring_.batch(i);
    for (std::size_t lane = 0; lane < places.size(); ++lane) {
      Joint& joint = *constraints_[places[lane]].joint;
      joint.impulses = {batch.pin.impulse.at(lane),
                        batch.layout.keeps_to_axis ? batch.across_impulse[lane] : 0,
                        impulses_in(lane, batch.angle, batch.layout.angle),
                        impulses_in(lane, batch.travel, batch.layout.travel)};
      joint.force = batch.total_impulse.at(lane) * per_step;
      joint.torque = batch.total_angular_impulse[lane] * per_step;
    }
  }
}

}  // namespace jostle::detail
