#include "world/solver/rigid_solver.hpp"

#include "world/continuous/time_of_impact.hpp"

namespace jostle::detail {
namespace {

Vec2 velocity_of(const SolverBody& body) { return {body.velocity_x, body.velocity_y}; }
Vec2 moved_of(const SolverBody& body) { return {body.moved_x, body.moved_y}; }

void add_to(SolverBody& body, Vec2 velocity, Vec2 moved) {
  if (!std::isfinite(velocity.x + velocity.y + moved.x + moved.y)) return;
  velocity = within_limits(velocity);
  moved = within_limits(moved);
  body = {static_cast<float>(body.velocity_x + velocity.x), static_cast<float>(body.velocity_y + velocity.y),
          static_cast<float>(body.moved_x + moved.x), static_cast<float>(body.moved_y + moved.y)};
}

bool is_finite(const Twist& twist) { return std::isfinite(twist.linear.x + twist.linear.y + twist.angular); }

}  // namespace

void RigidSolver::prepare(const SweptBodies& bodies, double warm_start_scale, RigidBodies& rigid,
                          RigidContacts& contacts, JointStore& joints) {
  rigid_ = &rigid;
  contacts_ = &contacts;
  joints_ = &joints;
  substep_ = bodies.dt() / kFineSubsteps;
  per_crowd_substep_ = kFineSubsteps / bodies.context().substeps;
  least_bounce_ = restitution_threshold(bodies.context());
  joint_constraints_.gather(bodies, warm_start_scale, joints, rigid);
  motions_.resize_for_overwrite(rigid.size() + 1);
  motions_.back() = {};
  gains_.resize_for_overwrite(rigid.size());
  for (std::uint32_t number = 0; number < rigid.size(); ++number) {
    const RigidBody& body = rigid[number];
    motions_[number] = {.mobility = {body.inverse_mass, body.inverse_inertia}};
    gains_[number] = Twist{body.gain, body.spin_gain} * (1.0 / kFineSubsteps);
  }
  pushes_.resize_for_overwrite(rigid.size());
  guests_.assign(rigid.size() - rigid.first_guest(), {});
  joint_constraints_.prepare(motions_, substep_);
}

template <class Visit>
void RigidSolver::for_each_guest(std::span<SolverBody> crowd, const Visit& visit) {
  for (std::uint32_t number = rigid_->first_guest(); number < rigid_->size(); ++number) {
    if (motions_[number].mobility.inverse_mass > 0)
      visit(number, guests_[number - rigid_->first_guest()], crowd[(*rigid_)[number].slot]);
  }
}

void RigidSolver::warm_start(double step_ratio, std::span<SolverBody> crowd) {
  // The bodies stand still for this, so that their velocities become the pushes.
  contact_constraints_.warm_start(*contacts_, motions_, {substep_, step_ratio, least_bounce_});
  for (std::uint32_t number = 0; number < rigid_->size(); ++number) {
    const RigidBody& body = (*rigid_)[number];
    pushes_[number] = std::exchange(motions_[number].velocity, {body.velocity, body.spin});
  }
  for_each_guest(crowd, [&](std::uint32_t number, Guest& guest, SolverBody& body) {
    guest.given = pushes_[number].linear * per_crowd_substep_;
    add_to(body, guest.given, {});
  });
}

/// What the contacts change in a substep is added to `pushes_`, which saves a pass over them to warm start
/// the next. So the velocities are subtracted from it before they are solved, and added to it afterwards.
void RigidSolver::run_substep() {
  const std::span bodies(motions_.data(), rigid_->size());
  const bool has_joints = !joint_constraints_.empty();
  contact_constraints_.bounce();
  joint_constraints_.update_rows();
  for (std::size_t number = 0; number < bodies.size(); ++number) {
    Twist velocity = bodies[number].velocity;
    velocity += gains_[number];
    velocity += pushes_[number];
    bodies[number].velocity = velocity;
    if (!has_joints) pushes_[number] = pushes_[number] - velocity;
  }
  if (has_joints) {
    joint_constraints_.solve();
    for (std::size_t number = 0; number < bodies.size(); ++number)
      pushes_[number] = pushes_[number] - bodies[number].velocity;
  }
  contact_constraints_.solve();
  for (std::size_t number = 0; number < bodies.size(); ++number) {
    const Twist velocity = bodies[number].velocity;
    pushes_[number] += velocity;
    bodies[number].moved += velocity * substep_;
  }
}

void RigidSolver::run_substeps(std::span<SolverBody> crowd) {
  if (rigid_->empty()) return;
  // The crowd's own change to a guest is spread over the fine substeps, as gravity is.
  for_each_guest(crowd, [&](std::uint32_t number, const Guest& guest, const SolverBody& body) {
    RigidMotion& motion = motions_[number];
    motion.moved.linear = moved_of(body) * usual_substep();
    gains_[number].linear = (velocity_of(body) - guest.given - motion.velocity.linear) / per_crowd_substep_;
  });
  for (int substep = 0; substep < per_crowd_substep_; ++substep) run_substep();
  for_each_guest(crowd, [&](std::uint32_t number, Guest& guest, SolverBody& body) {
    const RigidMotion& motion = motions_[number];
    const Vec2 change = motion.velocity.linear - velocity_of(body);
    const Vec2 given = guest.given + change;
    // A guest that nothing has touched must keep the crowd's own bits.
    constexpr double kRounding = 1e-12;
    const bool touched =
        guest.given != Vec2{} ||
        magnitude(given) > kRounding * (magnitude(velocity_of(body)) + magnitude(gains_[number].linear));
    if (!touched) return;
    guest.given = given;
    // The crowd goes on to move it at its final velocity, though an impact may have come late in the substep.
    add_to(body, change,
           motion.moved.linear / usual_substep() - moved_of(body) -
               motion.velocity.linear * substep_length(kFineSubsteps / per_crowd_substep_));
  });
}

void RigidSolver::relax(std::span<SolverBody> crowd) {
  if (rigid_->empty()) return;
  for_each_guest(crowd, [&](std::uint32_t number, const Guest&, const SolverBody& body) {
    motions_[number].velocity.linear = velocity_of(body);
    motions_[number].moved.linear = moved_of(body) * usual_substep();
  });
  contact_constraints_.relax(contacts_->states);
  for_each_guest(crowd, [&](std::uint32_t number, const Guest&, SolverBody& body) {
    add_to(body, motions_[number].velocity.linear - velocity_of(body),
           (motions_[number].moved.linear - moved_of(body) * usual_substep()) / usual_substep());
  });
}

bool RigidSolver::has_diverged() const {
  return !std::ranges::all_of(motions(), [](const RigidMotion& motion) {
    return is_finite(motion.velocity) && is_finite(motion.moved);
  });
}

RigidSolution RigidSolver::finish(RigidContactCache& cache) {
  cache.clear();
  joint_constraints_.finish();
  // Masses and speeds at the ends of their ranges can overflow together. The rigid bodies then stop where
  // they are.
  if (has_diverged()) {
    for (RigidMotion& motion : motions_) motion.velocity = motion.moved = {};
    joints_->for_each([&](std::uint32_t index) { (*joints_)[index].forget_load(); });
    contact_constraints_.clear_totals();
    return {motions(), contact_constraints_.totals()};
  }
  cache.swap(contacts_->states);
  const auto is_idle = [](const CachedRigidContact& one) {
    return one.impulses.normal == std::array<double, 2>{};
  };
  cache.resize(static_cast<std::size_t>(std::ranges::remove_if(cache, is_idle).begin() - cache.begin()));
  return {motions(), contact_constraints_.totals()};
}

}  // namespace jostle::detail
