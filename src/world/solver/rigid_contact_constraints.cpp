#include "world/solver/rigid_contact_constraints.hpp"

namespace jostle::detail {
namespace {

/// An impact travels through at least this many bodies in a substep.
constexpr int kBounceRounds = 4;

}  // namespace

/// The contacts with the ground are a group of their own, which is solved last.
void RigidContactConstraints::color(const RigidContacts& contacts) {
  coloring_.reset(bodies_.mobilities.size());
  for (std::uint32_t place = 0; place < contacts.pairs.size(); ++place) {
    const RigidPair& pair = contacts.pairs[place];
    if (place == contacts.first_on_ground) coloring_.finish_group();
    if (pair.is_solid) coloring_.add(place, bodies_.if_movable(pair.a), bodies_.if_movable(pair.b));
  }
  coloring_.finish_group();
}

void RigidContactConstraints::warm_start(const RigidContacts& contacts, const RigidSolverBodies& bodies,
                                         FloatTwist* pushes, const RigidContactSettings& settings) {
  bodies_ = bodies;
  settings_ = settings;
  totals_.assign(contacts.contacts.size(), 0);
  color(contacts);
  batches_.resize_for_overwrite(coloring_.batch_count());
  any_bounces_ = warm_start_rigid_contacts(settings_, contacts, coloring_, batches_,
                                           {{pushes, bodies.motions.moves}, bodies.mobilities});
}

void RigidContactConstraints::bounce() {
  bool goes_on = any_bounces_;
  for (int round = 0; round < kBounceRounds && goes_on; ++round)
    goes_on = bounce_rigid_contacts(settings_, batches_, bodies_.motions);
}

void RigidContactConstraints::solve() { solve_rigid_contacts(settings_, batches_, bodies_.motions); }

void RigidContactConstraints::relax(std::span<CachedRigidContact> states) {
  relax_rigid_contacts(settings_, batches_, bodies_.motions, states.data(), totals_.data());
}

}  // namespace jostle::detail
