#include "world/step/kinematics.hpp"
#include "world/step/phases.hpp"
#include "world/step/remember_pushes.hpp"
#include "world/step/solver_kernels.hpp"
#include "world/step/wall_contacts.hpp"
#include "world/step/waves.hpp"

namespace jostle::detail {
namespace {

void add_to_totals(SolverData& solver, BatchRange batches, bool first) {
  for (std::uint32_t i = batches.first; i < batches.first + batches.batch_count(); ++i) {
    const Lanes<float> earlier = first ? Lanes<float>{} : solver.total_pushes[i];
    const Lanes<float> pushes = solver.contacts[i].push;
    for (std::size_t lane = 0; lane < kBatchSize; ++lane)
      solver.total_pushes[i][lane] = earlier[lane] + pushes[lane];
  }
}

void start_next_substep(WorldState& world, Range slots) {
  for_each_run_of_like_gravity(
      world, slots, [](const BodyColumns& bodies, Range run) { restart_solver_bodies(bodies, run); });
}

void run_substep(WorldState& world, int substep) {
  StepData& step = world.step;
  const bool last = substep + 1 == kSubsteps;
  for_each_chunk_in_waves(
      world, [&](Chunk& chunk, Worker&) { solve_pairs(step.solver, chunk.batches, Pass::kSolve); });
  for_each_chunk(world, [&](Chunk& chunk, Worker&) {
    solve_wall_contacts(chunk, step.solver.bodies.data());
    advance_solver_bodies(columns_of(world), chunk.slots);
  });
  for_each_chunk_in_waves(world, [&](Chunk& chunk, Worker&) {
    solve_pairs(step.solver, chunk.batches, Pass::kRelax);
    if (step.pairs_report) add_to_totals(step.solver, chunk.batches, substep == 0);
    if (last) remember_pairs(step, chunk, world.history);  // While they are in the cache.
  });
  for_each_chunk(world, [&](Chunk& chunk, Worker&) {
    relax_wall_contacts(chunk, step.solver.bodies.data());
    if (!last) start_next_substep(world, chunk.slots);
  });
}

}  // namespace

void solve(WorldState& world) {
  StepData& step = world.step;
  world.history.reset(static_cast<std::uint32_t>(step.starts.size()), step.entry_count, step.census.rubs,
                      step.pairs_report);
  world.history.dt = step.dt;
  for (int substep = 0; substep < kSubsteps; ++substep) run_substep(world, substep);
  for (const Chunk& chunk : step.chunks()) remember_walls(chunk, world.history);
}

}  // namespace jostle::detail
