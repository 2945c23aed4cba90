// The contact constraint of rigid bodies, solved by sequential impulses.
//
// A contact has one or two points. With λ their accumulated impulses, v their normal velocities, s their gaps
// over the duration of a substep, and K the matrix that turns λ into v, the new λ must make K λ at least q,
// where
//
//   speculative (s > 0)   q = K λ − v − s
//   soft (s ≤ 0)          q = (1 − c)(K λ − v) + min(−b s, c K λ)
//   relax                 q = K λ − v − max(s, 0)
//
// These are the crowd's formulas in contact_kernels.cpp. The two points are solved together, as a linear
// complementarity problem, since one after the other they would rock a box. Friction is one row halfway
// between them, limited by μ Σλ. Rolling resistance is one row on the relative spin, limited in the same way.

#include "world/solver/rigid_contact_constraints.hpp"

#include "world/narrow_phase/rigid_bodies.hpp"

namespace jostle::detail {
namespace {

/// c and b above. Stiffer contacts make a tall stack ring, and softer ones let it buckle.
constexpr double kPairCompliance = 0.03;
constexpr double kRigidBiasRate = 0.03;
/// A wall is solved last and never yields, so its contacts can be far stiffer. They must sink less than the
/// tolerance.
constexpr double kWallCompliance = 0.003;
/// The share of the excess overlap that one step removes.
constexpr double kRigidPushOutRate = 0.4;
/// K is singular where nothing can turn. Its coupling is kept below this share of its diagonal.
constexpr double kMostCoupling = 0.999;
/// An impact travels through this many bodies in a substep.
constexpr int kBounceRounds = 4;

}  // namespace

std::array<double, 2> RigidContactConstraints::Constraint::impulses_for(std::array<double, 2> changes) const {
  const double first = std::max(0.0, changes[0] * normal_mass[0]);
  if (contact->count == 1) return {first, 0};
  const std::array both{(response[1] * changes[0] - coupling * changes[1]) * inverse_determinant,
                        (response[0] * changes[1] - coupling * changes[0]) * inverse_determinant};
  if (both[0] >= 0 && both[1] >= 0) return both;
  if (coupling * first >= changes[1]) return {first, 0};
  return {0, std::max(0.0, changes[1] * normal_mass[1])};
}

RigidContactConstraints::Constraint RigidContactConstraints::constraint_of(RigidContact& contact) const {
  Constraint made{.contact = &contact,
                  .a = contact.moves_a ? motions_[contact.a].mobility : Mobility{},
                  .b = contact.moves_b ? motions_[contact.b].mobility : Mobility{},
                  .compliance = contact.a == RigidBodies::kGround ? kWallCompliance : kPairCompliance};
  for (std::size_t i = 0; i < contact.count; ++i) {
    made.response[i] = made.normal_row(i).response_to(made.normal_row(i), made.a, made.b);
    made.normal_mass[i] = 1 / made.response[i];
  }
  if (contact.count == 2) {
    const double diagonal = made.response[0] * made.response[1];
    const double most = kMostCoupling * std::sqrt(diagonal);
    made.coupling =
        std::clamp(made.normal_row(0).response_to(made.normal_row(1), made.a, made.b), -most, most);
    made.inverse_determinant = 1 / (diagonal - made.coupling * made.coupling);
  }
  made.tangent_mass = made.tangent_row().effective_mass(made.a, made.b);
  made.rolling_mass = contact.rolling_arm > 0 ? kSpinRow.effective_mass(made.a, made.b) : 0;
  // What the contact already holds back counts as gravity does, so that the bottom of a pile does not bounce.
  made.least_bounce =
      std::max(settings_.least_bounce, 2 * kFineSubsteps * std::max(made.load_at(0), made.load_at(1)));
  return made;
}

void RigidContactConstraints::prepare(std::span<RigidContact> contacts, std::span<RigidMotion> motions,
                                      const Settings& settings) {
  contacts_ = contacts;
  motions_ = motions;
  settings_ = settings;
  bias_rate_ = kRigidBiasRate * settings.step_ratio * settings.step_ratio;
  constraints_.clear();
  bouncing_.clear();
  totals_.assign(contacts.size(), 0);
  for (RigidContact& contact : contacts) {
    if (!contact.is_solid) continue;
    if (contact.restitution > 0) bouncing_.push_back(static_cast<std::uint32_t>(constraints_.size()));
    constraints_.push_back(constraint_of(contact));
  }
}

void RigidContactConstraints::warm_start(std::span<Twist> changes) const {
  for (const Constraint& constraint : constraints_) {
    const RigidContact& contact = *constraint.contact;
    const auto apply = [&](const Row& row, double impulse) {
      row.apply(impulse, constraint.a, constraint.b, changes[contact.a], changes[contact.b]);
    };
    for (std::size_t i = 0; i < contact.count; ++i)
      apply(constraint.normal_row(i), contact.impulses.normal[i]);
    apply(constraint.tangent_row(), contact.impulses.tangent);
    apply(kSpinRow, contact.impulses.rolling);
  }
}

/// The plane and the levers stay fixed through the step. That is exact for a rolling disc, which rotated arms
/// are not.
double RigidContactConstraints::gap_now(const Constraint& constraint, std::size_t point) const {
  const RigidContact& contact = *constraint.contact;
  return contact.points[point].gap +
         constraint.normal_row(point).of(motions_[contact.a].moved, motions_[contact.b].moved);
}

double& RigidContactConstraints::total_of(const Constraint& constraint) {
  return totals_[static_cast<std::size_t>(constraint.contact - contacts_.data())];
}

template <bool kIsSoft>
void RigidContactConstraints::solve_one(const Constraint& constraint) {
  RigidContact& contact = *constraint.contact;
  Twist a = motions_[contact.a].velocity;
  Twist b = motions_[contact.b].velocity;
  const double per_substep = 1 / settings_.substep;
  std::array<double, 2> changes{};
  for (std::size_t i = 0; i < contact.count; ++i) {
    const double gap = gap_now(constraint, i) * per_substep;
    const double load = constraint.load_at(i);
    const double stopping = load - constraint.normal_row(i).of(a, b);
    changes[i] = kIsSoft && gap <= 0 ? (1 - constraint.compliance) * stopping +
                                           std::min(-gap * bias_rate_, load * constraint.compliance)
                                     : stopping - std::max(gap, 0.0);
  }
  const std::array<double, 2> before =
      std::exchange(contact.impulses.normal, constraint.impulses_for(changes));
  for (std::size_t i = 0; i < contact.count; ++i)
    constraint.normal_row(i).apply(contact.impulses.normal[i] - before[i], constraint.a, constraint.b, a, b);
  solve_friction(constraint, a, b);
  motions_[contact.a].velocity = a;
  motions_[contact.b].velocity = b;
  total_of(constraint) +=
      contact.impulses.normal[0] + contact.impulses.normal[1] - (kIsSoft ? 0 : before[0] + before[1]);
}

void RigidContactConstraints::solve_friction(const Constraint& constraint, Twist& a, Twist& b) const {
  RigidContact& contact = *constraint.contact;
  const double pressing = contact.impulses.normal[0] + contact.impulses.normal[1];
  const auto stop = [&](const Row& row, double slip, double mass, double limit, double& impulse) {
    const double before = std::exchange(impulse, std::clamp(impulse - slip * mass, -limit, limit));
    row.apply(impulse - before, constraint.a, constraint.b, a, b);
  };
  if (contact.rolling_arm > 0)
    stop(kSpinRow, kSpinRow.of(a, b), constraint.rolling_mass, contact.rolling_arm * pressing,
         contact.impulses.rolling);
  const Row tangent = constraint.tangent_row();
  stop(tangent, tangent.of(a, b) - contact.surface_speed, constraint.tangent_mass,
       contact.friction * pressing, contact.impulses.tangent);
}

void RigidContactConstraints::solve() {
  for (const Constraint& constraint : constraints_) solve_one<true>(constraint);
}

void RigidContactConstraints::push_out(const Constraint& constraint) {
  const RigidContact& contact = *constraint.contact;
  std::array<double, 2> excess{};
  for (std::size_t i = 0; i < contact.count; ++i) {
    const double loaded_depth =
        std::max(0.0, constraint.load_at(i)) * constraint.compliance / bias_rate_ * settings_.substep;
    excess[i] = (-gap_now(constraint, i) - loaded_depth) * kRigidPushOutRate * settings_.step_ratio;
  }
  if (std::max(excess[0], excess[1]) <= 0) return;
  const std::array<double, 2> pushes = constraint.impulses_for(excess);
  for (std::size_t i = 0; i < contact.count; ++i)
    constraint.normal_row(i).apply(pushes[i], constraint.a, constraint.b, motions_[contact.a].moved,
                                   motions_[contact.b].moved);
}

void RigidContactConstraints::relax() {
  for (const Constraint& constraint : constraints_) {
    // A contact that is not pushing has nothing to take back, and must not brake a pair that will bounce.
    if (constraint.contact->impulses.normal != std::array<double, 2>{}) solve_one<false>(constraint);
    push_out(constraint);
  }
}

/// The impulse is a single one, so it is not accumulated. It acts up to a substep before the surfaces meet,
/// and keeps the energy of an elastic impact exactly.
bool RigidContactConstraints::bounce_one(const Constraint& constraint) {
  const RigidContact& contact = *constraint.contact;
  Twist& a = motions_[contact.a].velocity;
  Twist& b = motions_[contact.b].velocity;
  constexpr double kOutOfReach = -1e100;  // No impulse is needed at a point that asks for this change.
  // The next substep adds gravity before it moves, so an impact is looked for a little further ahead.
  const double ahead = settings_.least_bounce / kFineSubsteps;
  std::array<double, 2> changes{kOutOfReach, kOutOfReach};
  for (std::size_t i = 0; i < contact.count; ++i) {
    const double speed = -constraint.normal_row(i).of(a, b);
    if (speed > constraint.least_bounce && gap_now(constraint, i) <= (speed + ahead) * settings_.substep)
      changes[i] = (1 + contact.restitution) * speed;
  }
  if (std::max(changes[0], changes[1]) <= 0) return false;
  const std::array<double, 2> impulses = constraint.impulses_for(changes);
  for (std::size_t i = 0; i < contact.count; ++i)
    constraint.normal_row(i).apply(impulses[i], constraint.a, constraint.b, a, b);
  const double grip = contact.friction * (impulses[0] + impulses[1]);
  const Row tangent = constraint.tangent_row();
  tangent.apply(std::clamp((contact.surface_speed - tangent.of(a, b)) * constraint.tangent_mass, -grip, grip),
                constraint.a, constraint.b, a, b);
  total_of(constraint) += impulses[0] + impulses[1];
  return true;
}

void RigidContactConstraints::bounce() {
  bool any = true;
  for (int round = 0; round < kBounceRounds && any; ++round) {
    any = false;
    for (const std::uint32_t place : bouncing_) any |= bounce_one(constraints_[place]);
  }
}

}  // namespace jostle::detail
