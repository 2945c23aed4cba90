#include "world/solver/rigid_integrator.hpp"

#include "core/shared_pages.hpp"

namespace jostle::detail {

RigidMoves RigidIntegrator::integrate(const SweptBodies& bodies, const RigidBodies& rigid,
                                      const RigidContacts& contacts, const RigidSolution& solution,
                                      Clearances& clearances) {
  moves_.assign(rigid.first_guest(), {});
  if (rigid.empty()) return {&rigid, moves_};
  clippers_.resize(bodies.context().worker_count);
  for_each_chunk(bodies.context(), rigid.first_guest(), [&](const Chunk& chunk) {
    for (std::uint32_t number = std::max(chunk.slots.begin, RigidBodies::kGround + 1);
         number < chunk.slots.end; ++number)
      moves_[number] =
          clippers_[chunk.worker].clip(bodies, rigid[number], solution.motions[number], clearances);
  });
  for (std::size_t i = contacts.first_on_ground; i < contacts.contacts.size(); ++i) {
    if (solution.normal_impulses[i] > 0) moves_[contacts.contacts[i].b].pinned = true;
  }
  return {&rigid, moves_};
}

void turn_bodies(const RigidMoves& moves, BodyStore& store) {
  if (moves.rigid->empty()) return;
  const std::uint64_t revision = new_revision();
  for (std::uint32_t number = RigidBodies::kGround + 1; number < moves.by_number.size(); ++number) {
    if (number + kBodiesAhead < moves.by_number.size())
      store.prefetch_details(store.moving.traits[(*moves.rigid)[number + kBodiesAhead].slot]);
    const BodyTraits& body = store.moving.traits[(*moves.rigid)[number].slot];
    if (!body.is(flag::kHasRigidState)) continue;
    const RigidMove& move = moves.by_number[number];
    store.set_angular_velocity(body, within_limits(move.velocity.angular));
    if (move.turn != 0) {
      const double angle = within_limits((*moves.rigid)[number].angle + move.turn);
      store.turn(body, angle, revision);
    }
    // A body that only spun is part of the crowd again once damping has stopped it.
    if (move.velocity.angular == 0 && !store.is_turned(body)) store.refresh(body.handle);
  }
}

}  // namespace jostle::detail
