#include "world/step.hpp"

#include "world/solver/follow_leaders.hpp"
#include "world/world_state.hpp"

namespace jostle::detail {
namespace {

/// docs/architecture.md draws this function. A stage writes the arguments that are not `const`, and the
/// bodies through a `Placement`.
void run_stages(WorldState& world, const StepContext& context) {
  Stages& stage = world.stages;
  const CollisionFilter filter = world.filter();
  const CharacterWorld around = world.character_world();
  const Placement placement = world.placement();
  const auto is_character = [&](std::uint32_t handle) { return world.characters.contains(handle); };

  // Take account of the writes since the last step.
  stage.waking.wake(filter, context, world.terrain, is_character, world.islands, world.bodies, world.index,
                    world.rigid_contacts);
  const VectorsByHandle& shifts = stage.loads.carry(around, context, placement, world.pushes);
  stage.riders.board(around, context, placement);
  const TouchingPairs& lifted = stage.depenetration.lift_out(filter, context, world.bodies, world.terrain);
  aim_followers(world.followers, context, world.bodies);

  // Find the contacts.
  const CandidatePairs& pairs =
      stage.broad_phase.update(world.rules, context, world.bodies, world.index, stage.sweeps);
  SweptBodies bodies(world.bodies, stage.sweeps, filter, context);
  Clearances clearances(world.bodies, world.terrain, world.rules);
  const TouchingPairs& impacts =
      stage.continuous.resolve(pairs, world.contacts, bodies, clearances, world.index);
  Manifolds& manifolds = stage.narrow_phase.collide(bodies, world.index, pairs, world.contacts, clearances);
  stage.receding.find(bodies, pairs, shifts, manifolds);
  RigidBodies& rigid = stage.rigid_bodies;
  rigid.gather(bodies, pairs.rigid_slots, stage.riders.passengers());
  const double warm_start_scale = world.contacts.warm_start_scale(context.dt);
  RigidContacts& contacts = stage.rigid_narrow_phase.collide(bodies, world.index, pairs, world.rigid_contacts,
                                                             warm_start_scale, clearances, rigid);

  // Move the bodies.
  stage.rigid_solver.prepare(bodies, warm_start_scale, rigid, contacts, world.joints);
  const Solution& solution = stage.solver.solve(bodies, pairs, manifolds, world.contacts, stage.rigid_solver);
  const RigidSolution rigid_solution = stage.rigid_solver.finish(world.rigid_contacts);
  const RigidMoves rigid_moves =
      stage.rigid_integrator.integrate(bodies, rigid, contacts, rigid_solution, clearances);
  const Moves& moves =
      stage.integrator.integrate(solution, rigid_moves, manifolds, world.index, bodies, clearances);
  turn_bodies(rigid_moves, world.bodies);
  stage.refit.refit(moves.drift, bodies, world.index);
  const TouchingPairs& carried = stage.riders.carry(around, bodies, placement, world.characters);

  // Report what happened.
  const BulletHits& hits = stage.bullets.sweep(bodies, world.index);
  const TouchingPairs& rigid_touches =
      stage.rigid_touches.list(bodies, pairs, rigid, contacts, rigid_solution);
  const TouchingPairs& sleeping = stage.sleeping_contacts.list(world.bodies, world.log.current);
  const std::array whole{&sleeping, &lifted, &impacts, &rigid_touches, &moves.followers_touching_terrain,
                         &carried};
  const std::array by_chunk{&moves.touching_terrain, &hits.touching};
  const std::size_t collisions = stage.events.report(bodies, pairs, manifolds, solution, {whole, by_chunk},
                                                     world.log, world.contacts.events);
  world.stats = {.candidates = pairs.count + pairs.rigid_count + hits.tests, .collisions = collisions};

  // Get ready for the next step.
  placement.wrap_around();
  stage.riders.alight(context, world.bodies, world.characters);
  world.joints.break_overloaded(context.torus, world.bodies);
  world.bodies.clear_forces();
  if (!world.config.sleep) return;
  for (const JointBreak& broken : world.joints.broken) {
    for (const BodyId id : {broken.a, broken.b}) {
      if (id) stir(id.index, world.bodies, world.islands);
    }
  }
  stage.settling.settle(filter, context, pairs, is_character, world.islands, world.bodies, world.index,
                        world.rigid_contacts);
  world.stats.asleep = world.bodies.asleep.size();
}

}  // namespace

void step_world(WorldState& world, double dt) {
  const StepContext context{.dt = dt,
                            .gravity = world.config.gravity,
                            .up = world.config.up,
                            .torus = world.torus,
                            .executor = world.executor.get(),
                            .worker_count = worker_count_of(*world.executor),
                            .has_forces = world.bodies.has_forces(),
                            .substeps = world.contacts.piles.substeps()};
  try {
    run_stages(world, context);
  } catch (const PairLimitError&) {
    world.stages.riders.alight(context, world.bodies, world.characters);
    throw;
  } catch (...) {
    // To undo half a step would take a copy of every body in every step.
    world.has_failed = true;
    throw;
  }
}

}  // namespace jostle::detail
