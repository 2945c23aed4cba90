#include "world/solver/joint_constraints.hpp"

#include "world/solver/rigid_substep_kernels.hpp"

#include <atomic>
#include <bit>
#include <numbers>

namespace jostle::detail {
namespace {

/// A batch of joints takes several times as long as one of contacts, so a short run is worth a thread.
constexpr std::uint32_t kJointBatchesInRun = ConstraintColoring::kLeastBatchesInRun;

/// Joined bodies get one iteration for this much ratio between the heaviest and the lightest of them.
constexpr double kMassRatioPerIteration = 4;
constexpr double kMostJointIterations = 32;
/// A body with more rigid joints than this is a *hub*. Each of those undoes part of what the others did, and
/// the errors would grow without end. So each makes only a share of its correction, and more iterations make
/// up for that.
constexpr std::uint32_t kMostJointsWithoutHub = 4;

/// How often the corrections of a body's joints are halved. It is stable if their shares add up to at most 2.
std::uint8_t halvings_for(std::uint32_t joints) {
  return joints > kMostJointsWithoutHub ? static_cast<std::uint8_t>(std::bit_width((joints - 1) / 2)) : 0;
}

/// Springs and motors alone are stable in any number.
bool has_rigid_rows(const JointLayout& layout) {
  return (layout.pins_anchors && !layout.is_target) || layout.keeps_to_axis || layout.travel.is_locked ||
         layout.travel.has_limits;
}

/// It drops the impulses of the rows that the joint no longer has.
void scale(JointLayout::Axis axis, double factor, AxisImpulses& impulses) {
  impulses.hold = axis.is_locked || axis.has_spring ? impulses.hold * factor : 0;
  impulses.motor = axis.has_motor ? impulses.motor * factor : 0;
  impulses.lower = axis.has_limits ? impulses.lower * factor : 0;
  impulses.upper = axis.has_limits ? impulses.upper * factor : 0;
}

void scale(const JointLayout& layout, double factor, JointImpulses& impulses) {
  impulses.point *= factor;
  impulses.across *= factor;
  scale(layout.angle, factor, impulses.angle);
  scale(layout.travel, factor, impulses.travel);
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
  // No distance is negative, so a rope's anchors pass each other freely. Only a motor must stop there.
  const bool is_free_below =
      joint.kind == JointType::kDistance && joint.limits->lower <= 0 && !layout.has_motor;
  lanes.lower_limit[lane] = is_free_below ? -HUGE_VAL : joint.limits->lower;
  lanes.upper_limit[lane] = joint.limits->upper;
  lanes.lower_impulse[lane] = impulses.lower;
  lanes.upper_impulse[lane] = impulses.upper;
}

void read_axis(std::size_t lane, const JointBatch::Axis& lanes, JointLayout::Axis layout,
               AxisImpulses& impulses) {
  if (layout.is_locked || layout.has_spring) impulses.hold = lanes.hold_impulse[lane];
  if (layout.has_motor) impulses.motor = lanes.motor_impulse[lane];
  if (!layout.has_limits) return;
  impulses.lower = lanes.lower_impulse[lane];
  impulses.upper = lanes.upper_impulse[lane];
}

}  // namespace

void JointConstraints::gather(const SweptBodies& bodies, double warm_start_scale, JointStore& joints,
                              RigidBodies& rigid) {
  const auto flags_of = [&](std::uint32_t handle) -> unsigned {
    return handle == kNothing ? flag::kFixed : bodies.store().traits(handle).flags;
  };
  constexpr unsigned kNotPushed = flag::kFixed | flag::kUnpushed;
  constraints_.clear();
  // A sleeper's joint keeps its impulses and its force.
  bodies.store().joints().for_each_awake([&](std::uint32_t index) {
    constexpr std::uint32_t kJointsAhead = 8;
    prefetch_all(joints.entries().data(), index + kJointsAhead);
    Joint& joint = joints[index];
    const unsigned a = flags_of(joint.bodies[0]);
    const unsigned b = flags_of(joint.bodies[1]);
    JOSTLE_ASSERT(((a | b) & flag::kAsleep) == 0);
    if (((a | b) & flag::kInert) != 0 || ((a & kNotPushed) != 0 && (b & kNotPushed) != 0))
      return joint.forget_load();
    add(bodies, joint, rigid);
    Constraint& made = constraints_.back();
    scale(made.layout, warm_start_scale, joint.impulses);
    const JointImpulses& impulses = joint.impulses;
    made.pull = length(impulses.point) + std::abs(impulses.across) + std::abs(impulses.travel.total());
  });
}

void JointConstraints::add(const SweptBodies& bodies, Joint& joint, RigidBodies& rigid) {
  const BodyStore& store = bodies.store();
  // Every field is set below, and clearing them first would take as long.
  constraints_.resize(constraints_.size() + 1);
  Constraint& made = constraints_.back();
  made.joint = &joint;
  made.layout = joint.layout;
  made.numbers = {};
  made.arms = {};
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
    const std::uint32_t number = made.numbers[end] = rigid.admit(bodies, handle);
    const RigidBody& body = rigid[number];
    poses[end] = {body.origin, body.angle};
    turns[end] = body.turn;
    made.arms[end] = turned(joint.anchors[end], turns[end]) - body.swing.center;
  }
  const JointPose pose = pose_of(joint, poses, turns);
  made.span = span_in(bodies.torus(), joint, pose);
  if (bodies.torus().wraps()) joint.last_span = made.span;
  made.axis = pose.axis;
  made.angle = pose.angle;
}

void JointConstraints::prepare(const StepContext& context, const RigidBodies& rigid,
                               const RigidSolverBodies& bodies, std::size_t padded_size, double substep) {
  context_ = &context;
  bodies_ = bodies;
  substep_ = substep;
  batches_.clear();
  velocities_.resize_for_overwrite(empty() ? 0 : padded_size);
  moves_.resize_for_overwrite(velocities_.size());
  is_moved_.assign(velocities_.size(), 0);
  has_limits_ = false;
  if (empty()) return;
  steady_taut_links();
  choose_iterations();
  color();
  // The copy of any other body must have no digits that its floats lack, or joints elsewhere would change it.
  widen(all_of(bodies.motions.velocities), velocities_.data());
  for (std::uint32_t number = 0; number < rigid.size(); ++number) {
    if (is_moved_[number] == 0) continue;
    velocities_[number].x = rigid[number].velocity.x;
    velocities_[number].y = rigid[number].velocity.y;
    velocities_[number].angular = rigid[number].spin;
  }
  batches_.resize(coloring_.batch_count());
  coloring_.for_each_run(context, kJointBatchesInRun, 0, [&](Range run, std::uint32_t spare_offset) {
    for (std::size_t i = run.begin; i < run.end; ++i) fill_batch(i, bodies_.spare() + spare_offset);
  });
  has_limits_ = std::ranges::any_of(batches_, [](const JointBatch& batch) {
    return batch.layout.angle.has_limits || batch.layout.travel.has_limits;
  });
}

void JointConstraints::fill_batch(std::size_t index, std::uint32_t spare) {
  const std::span places = coloring_.lanes(index);
  prefetch_after(index);
  JointBatch& batch = batches_[index];
  batch.count = coloring_.count(index);
  batch.layout = constraints_[places[0]].layout;
  for (std::size_t lane = 0; lane < places.size(); ++lane) {
    const Constraint& constraint = constraints_[places[lane]];
    fill_end(lane, constraint.numbers[0], spare, batch.a);
    fill_end(lane, constraint.numbers[1], spare, batch.b);
    fill_lane(lane, constraint, batch);
  }
}

/// Tension pulls a link straight as a spring would, and a light link under a heavy load would swing faster
/// than the substeps can follow. Such a link is given the least inertia that they can.
void JointConstraints::steady_taut_links() {
  tensions_.assign(bodies_.mobilities.size(), 0);
  for (const Constraint& constraint : constraints_) {
    for (std::size_t end = 0; end < 2; ++end)
      tensions_[constraint.numbers[end]] += constraint.pull * length(constraint.arms[end]) * substep_;
  }
  for (std::size_t number = 0; number < bodies_.mobilities.size(); ++number) {
    Mobility& mobility = bodies_.mobilities[number];
    const double tension = tensions_[number] * mobility.inverse_mass;
    if (mobility.turning * tension > 1) mobility.turning = static_cast<float>(1 / tension);
  }
}

void JointConstraints::Group::add(float inverse_mass, std::uint32_t joints) {
  if (inverse_mass == 0) return;
  least_inverse_mass = std::min(least_inverse_mass, inverse_mass);
  most_inverse_mass = std::max(most_inverse_mass, inverse_mass);
  most_joints = std::max(most_joints, joints);
}

std::uint8_t JointConstraints::Group::iterations() const {
  const double for_masses = double{most_inverse_mass} / least_inverse_mass / kMassRatioPerIteration;
  return static_cast<std::uint8_t>(
      std::min(std::max(1.0, for_masses) * (1U << halvings_for(most_joints)), kMostJointIterations));
}

/// A body that is at the limit for a hub becomes one if a joint locks its angle, or holds it to a heavier
/// body.
void JointConstraints::count_joints() {
  degrees_.assign(bodies_.mobilities.size(), 0);
  for (const Constraint& constraint : constraints_) {
    for (const std::uint32_t number : constraint.numbers)
      degrees_[number] += has_rigid_rows(constraint.layout) ? 1 : 0;
  }
  for (const Constraint& constraint : constraints_) {
    for (std::size_t end = 0; end < 2; ++end) {
      const float own = bodies_.mobilities[constraint.numbers[end]].inverse_mass;
      const float other = bodies_.mobilities[constraint.numbers[1 - end]].inverse_mass;
      std::uint32_t& degree = degrees_[constraint.numbers[end]];
      if (degree == kMostJointsWithoutHub &&
          (constraint.layout.angle.is_locked || (other > 0 && own > other)))
        ++degree;
    }
  }
}

/// Sequential impulses pass a load along light bodies slowly. So the bodies are grouped by their joints,
/// and each group gets iterations in proportion to the ratio of its masses, or to the joints of its hub.
void JointConstraints::choose_iterations() {
  const std::span mobilities = bodies_.mobilities;
  count_joints();
  Group all;
  for (std::size_t number = 0; number < mobilities.size(); ++number)
    all.add(mobilities[number].inverse_mass, degrees_[number]);
  if (all.iterations() == 1) return;
  groups_.reset(mobilities.size());
  for (const Constraint& constraint : constraints_) {
    const auto [a, b] = constraint.numbers;
    if (moves(a) && moves(b)) groups_.join(a, b);
  }
  group_traits_.assign(mobilities.size(), {});
  for (std::uint32_t number = 0; number < mobilities.size(); ++number)
    group_traits_[groups_.root_of(number)].add(mobilities[number].inverse_mass, degrees_[number]);
  for (Constraint& constraint : constraints_) {
    const auto [a, b] = constraint.numbers;
    constraint.layout.iterations = group_traits_[groups_.root_of(moves(a) ? a : b)].iterations();
    constraint.layout.halvings =
        halvings_for(std::max(moves(a) ? degrees_[a] : 0, moves(b) ? degrees_[b] : 0));
  }
}

/// Each layout is a group. Within it, the joints keep the order of the store.
void JointConstraints::color() {
  const auto is_before = [](const Constraint& a, const Constraint& b) {
    return a.layout != b.layout ? a.layout < b.layout : a.joint < b.joint;
  };
  if (!std::ranges::is_sorted(constraints_, is_before)) std::ranges::sort(constraints_, is_before);
  coloring_.reset(bodies_.mobilities.size());
  for (std::uint32_t place = 0; place < constraints_.size(); ++place) {
    if (place > 0 && constraints_[place].layout != constraints_[place - 1].layout) coloring_.finish_group();
    const auto [a, b] = constraints_[place].numbers;
    coloring_.add(place, bodies_.if_movable(a), bodies_.if_movable(b));
    is_moved_[a] = moves(a) ? 1 : 0;
    is_moved_[b] = moves(b) ? 1 : 0;
  }
  coloring_.finish_group();
}

void JointConstraints::fill_end(std::size_t lane, std::uint32_t number, std::uint32_t spare,
                                EndLanes<double>& end) const {
  const Mobility& mobility = bodies_.mobilities[number];
  end.number[lane] = number;
  end.written[lane] = moves(number) ? number : spare;
  end.inverse_mass[lane] = mobility.inverse_mass;
  end.inverse_inertia[lane] = double{mobility.inverse_mass} * mobility.turning;
}

void JointConstraints::fill_lane(std::size_t lane, const Constraint& constraint, JointBatch& batch) const {
  const Joint& joint = *constraint.joint;
  const JointLayout& layout = constraint.layout;
  for (std::size_t end = 0; end < 2; ++end) batch.arms[end].set(lane, constraint.arms[end]);
  batch.span.set(lane, constraint.span);
  batch.total_impulse.set(lane, {});
  batch.pin.impulse.set(lane, joint.impulses.point);
  batch.first_angle[lane] = constraint.angle;
  batch.total_angular_impulse[lane] = 0;
  if (!layout.angle.empty())
    fill_axis(lane, joint, layout.angle, 0, joint.impulses.angle, substep_, batch.angle);
  if (!layout.travel.empty())
    fill_axis(lane, joint, layout.travel, joint.length, joint.impulses.travel, substep_, batch.travel);
  if (layout.keeps_to_axis) {
    batch.first_axis.set(lane, constraint.axis);
    batch.across_impulse[lane] = joint.impulses.across;
  }
  if (!layout.is_target) return;
  fill_spring(lane, *joint.spring, substep_, batch.target_spring);
  batch.most_target_impulse[lane] = joint.max_force * substep_;
}

void JointConstraints::run(JointPass pass, std::uint32_t first) {
  coloring_.for_each_run(*context_, kJointBatchesInRun, first, [&](Range some, std::uint32_t) {
    solve_joints(pass, substep_, std::span(batches_).subspan(some.begin, some.size()),
                 {velocities_.data(), moves_.data(), last_velocities_.data()});
  });
}

void JointConstraints::take_velocities() {
  last_velocities_.swap(velocities_);
  velocities_.resize_for_overwrite(last_velocities_.size());
  catch_up(all_of(bodies_.motions.velocities), last_velocities_.data(), velocities_.data());
}

void JointConstraints::prefetch_after(std::size_t batch) const {
  const std::size_t last = batches_.size() - 1;
  for (const std::uint32_t place : coloring_.lanes(std::min(batch + 2, last)))
    prefetch_all(constraints_.data(), place);
  for (const std::uint32_t place : coloring_.lanes(std::min(batch + 1, last)))
    prefetch_all(&constraints_[place].joint->impulses, 0);
}

void JointConstraints::solve() {
  widen(all_of(bodies_.motions.moves), moves_.data());
  take_velocities();
  run(JointPass::kWarmStart, 0);
  for (int iteration = batches_.back().layout.iterations; iteration > 1; --iteration) {
    const JointBatch* first = std::ranges::partition_point(
        batches_, [&](const JointBatch& batch) { return batch.layout.iterations < iteration; });
    run(JointPass::kSolve, static_cast<std::uint32_t>(first - batches_.begin()));
  }
  run(JointPass::kSolveLast, 0);
  narrow(velocities_.data(), all_of(bodies_.motions.velocities));
  if (has_limits_) narrow(moves_.data(), all_of(bodies_.motions.moves));
}

bool JointConstraints::finish() {
  take_velocities();
  if (empty()) return false;
  std::atomic<bool> any_overloaded = false;
  coloring_.for_each_run(*context_, kJointBatchesInRun, 0, [&](Range some, std::uint32_t) {
    for (std::size_t i = some.begin; i < some.end; ++i) {
      if (finish_batch(i)) any_overloaded.store(true, std::memory_order_relaxed);
    }
  });
  return any_overloaded;
}

bool JointConstraints::finish_batch(std::size_t index) {
  prefetch_after(index);
  const JointBatch& batch = batches_[index];
  const std::span places = coloring_.lanes(index);
  const double per_step = 1 / (substep_ * kFineSubsteps);
  bool any_overloaded = false;
  for (std::size_t lane = 0; lane < batch.count; ++lane) {
    Joint& joint = *constraints_[places[lane]].joint;
    joint.impulses.point = batch.pin.impulse.at(lane);
    if (batch.layout.keeps_to_axis) joint.impulses.across = batch.across_impulse[lane];
    read_axis(lane, batch.angle, batch.layout.angle, joint.impulses.angle);
    read_axis(lane, batch.travel, batch.layout.travel, joint.impulses.travel);
    joint.force = batch.total_impulse.at(lane) * per_step;
    joint.torque = batch.total_angular_impulse[lane] * per_step;
    if (!joint.has_moderate_load()) joint.forget_load();
    any_overloaded |= joint.is_overloaded();
  }
  return any_overloaded;
}

}  // namespace jostle::detail
