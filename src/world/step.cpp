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

  // Take account of the writes since the last step.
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

  // Move the bodies.
  const Solution& solution = stage.solver.solve(bodies, pairs, manifolds, world.contacts);
  const Moves& moves = stage.integrator.integrate(solution, manifolds, world.index, bodies, clearances);
  stage.refit.refit(moves.drift, bodies, world.index);
  const TouchingPairs& carried = stage.riders.carry(around, bodies, placement, world.characters);

  // Report what happened.
  const BulletHits& hits = stage.bullets.sweep(bodies, world.index);
  const std::array whole{&lifted, &impacts, &moves.followers_touching_terrain, &carried};
  const std::array by_chunk{&moves.touching_terrain, &hits.touching};
  const std::size_t collisions = stage.events.report(bodies, pairs, manifolds, solution, {whole, by_chunk},
                                                     world.log, world.contacts.events);
  world.stats = {.candidates = pairs.count + hits.tests, .collisions = collisions};

  placement.wrap_around();
  stage.riders.alight(context, world.bodies, world.characters);
}

}  // namespace

void step_world(WorldState& world, double dt) {
  const StepContext context{.dt = dt,
                            .gravity = world.config.gravity,
                            .up = world.config.up,
                            .torus = world.torus,
                            .executor = world.executor.get(),
                            .worker_count = worker_count_of(*world.executor)};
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
