#include "world/solver/rigid_solver.hpp"

#include "world/continuous/time_of_impact.hpp"
#include "world/solver/rigid_substep_kernels.hpp"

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

std::span<FloatTwist> part_of(Buffer<FloatTwist>& twists, Range run) {
  return std::span(twists).subspan(run.begin, run.size());
}

}  // namespace

void RigidSolver::prepare(const SweptBodies& bodies, double warm_start_scale, RigidBodies& rigid,
                          RigidContacts& contacts, JointStore& joints) {
  context_ = &bodies.context();
  rigid_ = &rigid;
  contacts_ = &contacts;
  joints_ = &joints;
  substep_ = bodies.dt() / kFineSubsteps;
  per_crowd_substep_ = kFineSubsteps / bodies.context().substeps;
  least_bounce_ = restitution_threshold(bodies.context());
  joint_constraints_.gather(bodies, warm_start_scale, joints, rigid);
  load_bodies(rigid);
  guests_.assign(rigid.size() - rigid.first_guest(), {});
  joint_constraints_.prepare(*context_, rigid, solver_bodies(), velocities_.size(), substep_);
}

template <class Task>
void RigidSolver::for_each_run_of_twists(const Task& task) {
  const std::size_t runs = std::max<std::size_t>(1, rigid_->band_count());
  const auto start_of = [&](std::size_t run) {
    return static_cast<std::uint32_t>(velocities_.size() / kTwistsAtOnce * run / runs * kTwistsAtOnce);
  };
  parallel_for(*context_->executor, runs, [&](std::size_t run) {
    task(Range{start_of(run), start_of(run + 1)});
  });
}

void RigidSolver::load_bodies(const RigidBodies& rigid) {
  const std::size_t used = rigid.size() + ConstraintColoring::spare_count(rigid.size());
  for (Buffer<FloatTwist>* twists :
       {&velocities_, &moves_, &gains_, &pushes_, &free_velocities_, &free_moves_})
    twists->resize_for_overwrite(block_count(used, kTwistsAtOnce) * kTwistsAtOnce);
  mobilities_.resize_for_overwrite(rigid.size());
  for_each_run_of_twists([&](Range run) {
    for (std::uint32_t number = run.begin; number < run.end; ++number) {
      if (number < rigid.size()) {
        load_body(rigid[number], number);
      } else {
        velocities_[number] = gains_[number] = {};
      }
    }
    std::ranges::fill(part_of(pushes_, run), FloatTwist{});
    std::ranges::fill(part_of(moves_, run), FloatTwist{});
    std::ranges::copy(part_of(velocities_, run), &free_velocities_[run.begin]);
    move_freely(part_of(free_velocities_, run), &gains_[run.begin], static_cast<float>(substep_),
                &free_moves_[run.begin]);
  });
}

void RigidSolver::load_body(const RigidBody& body, std::uint32_t number) {
  const double turning = body.inverse_inertia > 0 ? body.inverse_inertia / body.inverse_mass : 0;
  Mobility& mobility = mobilities_[number];
  mobility.inverse_mass = static_cast<float>(body.inverse_mass);
  mobility.turning = static_cast<float>(std::min(turning, Mobility::kMostTurning));
  mobility.rank = static_cast<float>(body.rank);
  velocities_[number].set(body.velocity, body.spin);
  gains_[number].set(body.gain * (1.0 / kFineSubsteps), body.spin_gain * (1.0 / kFineSubsteps));
}

template <class Visit>
void RigidSolver::for_each_guest(std::span<SolverBody> crowd, const Visit& visit) {
  for (std::uint32_t number = rigid_->first_guest(); number < rigid_->size(); ++number) {
    if (mobilities_[number].inverse_mass > 0)
      visit(number, guests_[number - rigid_->first_guest()], crowd[(*rigid_)[number].slot]);
  }
}

void RigidSolver::warm_start(double step_ratio, std::span<SolverBody> crowd) {
  // The contacts act on the pushes here, as if those were the velocities.
  contact_constraints_.warm_start(*context_, *contacts_, solver_bodies(), pushes_.data(),
                                  {substep_, step_ratio, least_bounce_});
  for_each_guest(crowd, [&](std::uint32_t number, Guest& guest, SolverBody& body) {
    guest.given = pushes_[number].linear() * per_crowd_substep_;
    add_to(body, guest.given, {});
  });
}

void RigidSolver::run_substep() {
  const bool has_joints = !joint_constraints_.empty();
  contact_constraints_.bounce();
  for_each_run_of_twists([&](Range run) {
    accelerate(part_of(velocities_, run), &gains_[run.begin], &pushes_[run.begin],
               /*takes_pushes_back=*/!has_joints);
  });
  if (has_joints) {
    joint_constraints_.solve();
    take_back_pushes(velocities_, pushes_.data());
  }
  contact_constraints_.solve();
  for_each_run_of_twists([&](Range run) {
    advance(part_of(velocities_, run), static_cast<float>(substep_), &pushes_[run.begin], &moves_[run.begin]);
  });
}

void RigidSolver::run_substeps(std::span<SolverBody> crowd) {
  if (rigid_->empty()) return;
  // The crowd's own change to a guest is spread over the fine substeps, as gravity is.
  for_each_guest(crowd, [&](std::uint32_t number, Guest& guest, const SolverBody& body) {
    FloatTwist& gain = gains_[number];
    moves_[number].set_linear(moved_of(body) * usual_substep());
    gain.set_linear((velocity_of(body) - guest.given - velocities_[number].linear()) / per_crowd_substep_);
    guest.untouched = velocities_[number];
    for (int substep = 0; substep < per_crowd_substep_; ++substep) {
      guest.untouched.x += gain.x;
      guest.untouched.y += gain.y;
    }
  });
  for (int substep = 0; substep < per_crowd_substep_; ++substep) run_substep();
  for_each_guest(crowd, [&](std::uint32_t number, Guest& guest, SolverBody& body) {
    const Vec2 velocity = velocities_[number].linear();
    // A guest that nothing has touched must keep the crowd's own bits.
    if (guest.given == Vec2{} && velocity == guest.untouched.linear()) return;
    const Vec2 change = velocity - velocity_of(body);
    guest.given += change;
    // The crowd goes on to move it at its final velocity, though an impact may have come late in the substep.
    add_to(body, change,
           moves_[number].linear() / usual_substep() - moved_of(body) -
               velocity * substep_length(kFineSubsteps / per_crowd_substep_));
  });
}

void RigidSolver::relax(std::span<SolverBody> crowd) {
  if (rigid_->empty()) return;
  for_each_guest(crowd, [&](std::uint32_t number, Guest& guest, const SolverBody& body) {
    velocities_[number].set_linear(velocity_of(body));
    moves_[number].set_linear(moved_of(body) * usual_substep());
    guest.untouched = moves_[number];
  });
  contact_constraints_.relax(contacts_->states);
  for_each_guest(crowd, [&](std::uint32_t number, const Guest& guest, SolverBody& body) {
    add_to(body, velocities_[number].linear() - velocity_of(body),
           (moves_[number].linear() - guest.untouched.linear()) / usual_substep());
  });
}

/// Sizes, inertias and speeds at the ends of their ranges can overflow together.
bool RigidSolver::stop_diverged() {
  bool any = false;
  for (std::uint32_t number = 0; number < rigid_->size(); ++number) {
    if (velocities_[number].is_finite() && moves_[number].is_finite()) continue;
    velocities_[number] = moves_[number] = {};
    any = true;
  }
  return any;
}

RigidSolution RigidSolver::finish(RigidContactCache& cache) {
  joints_->may_break = joint_constraints_.finish();
  const bool has_diverged = stop_diverged();
  cache.clear();
  cache.swap(contacts_->states);
  const std::span totals = contact_constraints_.totals();
  std::size_t kept = 0;
  for (std::size_t i = 0; i < cache.size(); ++i) {
    const auto [normal, tangent, rolling] = cache[i].impulses;
    const bool is_sound =
        !has_diverged || std::isfinite(normal[0] + normal[1] + tangent + rolling + totals[i]);
    if (!is_sound) totals[i] = 0;
    cache[kept] = cache[i];
    kept += static_cast<std::size_t>(is_sound) & static_cast<std::size_t>(normal[0] + normal[1] > 0);
  }
  cache.resize(kept);
  return {solver_bodies().motions,
          {free_velocities_.data(), free_moves_.data()},
          totals,
          joint_constraints_.velocities(),
          has_diverged ? std::span<const std::uint8_t>() : joint_constraints_.moved_by_joints()};
}

}  // namespace jostle::detail
