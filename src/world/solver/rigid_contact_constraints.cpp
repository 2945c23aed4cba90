#include "world/solver/rigid_contact_constraints.hpp"

#include "world/narrow_phase/rigid_bodies.hpp"

namespace jostle::detail {
namespace {

/// An impact travels through at least this many bodies in a substep.
constexpr int kBounceRounds = 4;

void fill_point(std::size_t lane, const RigidPoint& point, double impulse, RigidContactBatch::Point& lanes) {
  lanes.levers.set(lane, point.levers);
  lanes.gap[lane] = point.gap;
  lanes.impulse[lane] = impulse;
}

void fill_lane(std::size_t lane, const RigidContact& contact, const ContactImpulses& impulses,
               std::span<const RigidMotion> motions, RigidContactBatch& batch) {
  batch.a.set(lane, contact.a, contact.moves_a, motions);
  batch.b.set(lane, contact.b, contact.moves_b, motions);
  batch.normal.set(lane, contact.normal);
  batch.tangent_levers.set(lane, contact.tangent_levers);
  batch.tangent_impulse[lane] = impulses.tangent;
  batch.friction[lane] = contact.friction;
  batch.surface_speed[lane] = contact.surface_speed;
  fill_point(lane, contact.points[0], impulses.normal[0], batch.points[0]);
  if (batch.has_second_points) {
    fill_point(lane, contact.count == 2 ? contact.points[1] : RigidPoint{.gap = RigidContactBatch::kNoPoint},
               impulses.normal[1], batch.points[1]);
  }
  if (batch.resists_rolling) {
    batch.rolling_arm[lane] = contact.rolling_arm;
    batch.rolling_impulse[lane] = impulses.rolling;
  }
  if (batch.bounces) batch.restitution[lane] = contact.restitution;
}

void fill_batch(std::span<const std::uint32_t> places, const RigidContacts& all,
                std::span<const RigidMotion> motions, RigidContactBatch& batch) {
  const std::span contacts(all.contacts);
  start_batch(places.size(), motions, batch);
  batch.is_on_ground = contacts[places[0]].a == RigidBodies::kGround;
  batch.has_second_points = batch.resists_rolling = batch.bounces = false;
  for (const std::uint32_t place : places) {
    batch.has_second_points |= contacts[place].count == 2;
    batch.resists_rolling |= contacts[place].rolling_arm > 0;
    batch.bounces |= contacts[place].restitution > 0;
  }
  for (std::size_t lane = 0; lane < places.size(); ++lane)
    fill_lane(lane, contacts[places[lane]], all.states[places[lane]].impulses, motions, batch);
}

}  // namespace

/// The contacts with the ground are a group of their own, which is solved last.
void RigidContactConstraints::color(const RigidContacts& contacts) {
  coloring_.reset(motions_.size());
  const auto if_movable = [&](std::uint32_t number) {
    return motions_[number].mobility.inverse_mass > 0 ? number : kNothing;
  };
  for (std::uint32_t place = 0; place < contacts.contacts.size(); ++place) {
    const RigidContact& contact = contacts.contacts[place];
    if (place == contacts.first_on_ground) coloring_.finish_group();
    if (contact.is_solid) coloring_.add(place, if_movable(contact.a), if_movable(contact.b));
  }
  coloring_.finish_group();
}

bool RigidContactConstraints::run(RigidContactPass pass, std::span<RigidContactBatch> batches) {
  return solve_rigid_contacts(pass, settings_, batches, motions_.data());
}

void RigidContactConstraints::warm_start(const RigidContacts& contacts, std::span<RigidMotion> motions,
                                         const RigidContactSettings& settings) {
  motions_ = motions;
  settings_ = settings;
  totals_.assign(contacts.contacts.size(), 0);
  color(contacts);
  batches_.resize_for_overwrite(coloring_.batch_count());
  any_bounces_ = false;
  // Here and in `relax`, each batch is finished with while the processor's cache still has it.
  for (std::size_t i = 0; i < batches_.size(); ++i) {
    for (const std::uint32_t place : coloring_.batch(std::min(i + 1, batches_.size() - 1))) {
      prefetch_all(contacts.contacts.data(), place);
      prefetch(&contacts.states[place].impulses);
    }
    fill_batch(coloring_.batch(i), contacts, motions, batches_[i]);
    run(RigidContactPass::kWarmStart, {&batches_[i], 1});
    any_bounces_ |= batches_[i].bounces;
  }
}

void RigidContactConstraints::bounce() {
  bool goes_on = any_bounces_;
  for (int round = 0; round < kBounceRounds && goes_on; ++round)
    goes_on = run(RigidContactPass::kBounce, batches_);
}

void RigidContactConstraints::solve() { run(RigidContactPass::kSolve, batches_); }

void RigidContactConstraints::relax(std::span<CachedRigidContact> states) {
  for (std::size_t i = 0; i < batches_.size(); ++i) {
    run(RigidContactPass::kRelax, {&batches_[i], 1});
    const RigidContactBatch& batch = batches_[i];
    const std::span places = coloring_.batch(i);
    for (std::size_t lane = 0; lane < places.size(); ++lane) {
      states[places[lane]].impulses = {
          {batch.points[0].impulse[lane], batch.has_second_points ? batch.points[1].impulse[lane] : 0},
          batch.tangent_impulse[lane],
          batch.resists_rolling ? batch.rolling_impulse[lane] : 0};
      totals_[places[lane]] = batch.total[lane];
    }
  }
}

}  // namespace jostle::detail
