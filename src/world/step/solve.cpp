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
    const Lanes<float> earlier = first ? Lanes<float>{} : solver.earlier_pushes[i];
    const Lanes<float> pushes = solver.contacts[i].push;
    for (std::size_t lane = 0; lane < kBatchSize; ++lane)
      solver.earlier_pushes[i][lane] = earlier[lane] + pushes[lane];
  }
}

void list_totals(StepData& step, const Chunk& chunk, const ContactHistory& history) {
  const float* last = history.pushes.data() + chunk.first_entry;
  const std::uint32_t* lanes = step.lanes.data() + chunk.first_entry;
  const Lanes<float>* sums = step.solver.earlier_pushes.data();
  float* totals = step.total_pushes.data() + chunk.first_entry;
  for (std::size_t i = 0; i < chunk.pairs.size(); ++i)
    totals[i] = lanes[i] == kNothing ? 0 : sums[lanes[i] / kBatchSize][lanes[i] % kBatchSize] + last[i];
}

void start_next_substep(WorldState& world, Range slots) {
  for_each_run_of_like_gravity(
      world, slots, [](const BodyColumns& bodies, Range run) { restart_solver_bodies(bodies, run); });
}

void run_substep(WorldState& world, int substep) {
  StepData& step = world.step;
  const bool last = substep + 1 == kSubsteps;
  for_each_chunk_in_waves(world, [&](Chunk& chunk, Worker&) {
    solve_pairs(step.solver, chunk.batches, Pass::kSolve);
    if (step.pairs_report && !last) add_to_totals(step.solver, chunk.batches, substep == 0);
  });
  for_each_chunk(world, [&](Chunk& chunk, Worker&) {
    solve_wall_contacts(chunk, step.solver.bodies.data(), !last);
    advance_solver_bodies(columns_of(world), chunk.slots);
    if (!last) start_next_substep(world, chunk.slots);
  });
}

void finish(WorldState& world) {
  StepData& step = world.step;
  for_each_chunk_in_waves(world, [&](Chunk& chunk, Worker&) {
    solve_pairs(step.solver, chunk.batches, Pass::kFinish);
    remember_pairs(step, chunk, world.history);  // While they are in the cache.
    if (step.pairs_report) list_totals(step, chunk, world.history);
  });
  for_each_chunk(world,
                 [&](Chunk& chunk, Worker&) { finish_wall_contacts(chunk, step.solver.bodies.data()); });
}

}  // namespace

void solve(WorldState& world) {
  StepData& step = world.step;
  world.history.reset(static_cast<std::uint32_t>(step.starts.size()), step.entry_count, step.census.rubs,
                      step.pairs_report);
  world.history.dt = step.dt;
  world.history.longest_dt = std::max(step.dt, 0.98 * world.history.longest_dt);
  step.solver.pace = static_cast<float>(std::max(0.25, step.dt / world.history.longest_dt));
  for (int substep = 0; substep < kSubsteps; ++substep) run_substep(world, substep);
  finish(world);
  for (const Chunk& chunk : step.chunks()) {
    remember_walls(chunk, world.history);
    world.history.largest_push = std::max(world.history.largest_push, chunk.largest_push);
  }
}

}  // namespace jostle::detail
