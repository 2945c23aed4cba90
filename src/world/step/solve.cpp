#include "world/step/kinematics.hpp"
#include "world/step/phases.hpp"
#include "world/step/solver_kernels.hpp"
#include "world/step/wall_contacts.hpp"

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

void pass_over_pairs(WorldState& world, Pass pass, int substep) {
  StepData& step = world.step;
  for (std::size_t wave = 0; wave + 1 < step.wave_starts.size(); ++wave) {
    const std::uint32_t* chunks = &step.wave_chunks[step.wave_starts[wave]];
    parallel_for(*world.executor, step.wave_starts[wave + 1] - step.wave_starts[wave], [&](std::size_t i) {
      const BatchRange batches = step.all_chunks[chunks[i]].batches;
      solve_pairs(step.solver, batches, pass);
      if (pass == Pass::kRelax && step.pairs_report) add_to_totals(step.solver, batches, substep == 0);
    });
  }
}

void advance(Range slots, SolverBody* bodies) {
  for (std::uint32_t slot = slots.begin; slot < slots.end; ++slot) {
    bodies[slot].moved_x += bodies[slot].velocity_x;
    bodies[slot].moved_y += bodies[slot].velocity_y;
  }
}

/// Adds gravity, and the pushes of the substep that has ended. Their sum on a body is just how far its
/// velocity is from its free one, so this warm start needs no pass over the contacts.
void start_next_substep(WorldState& world, Range slots) {
  SolverBody* bodies = world.step.solver.bodies.data();
  FreeVelocity* free = world.step.solver.free_velocities.data();
  const bool falls = world.config.gravity != Vec2{};
  for (std::uint32_t slot = slots.begin; slot < slots.end; ++slot) {
    SolverBody& body = bodies[slot];
    const Vec2 gain = falls ? gravity_gain(world, world.bodies.moving.traits[slot]) : Vec2{};
    const FreeVelocity next = next_free_velocity(body.velocity_x, body.velocity_y, gain);
    body.velocity_x = next.x + (body.velocity_x - free[slot].x);
    body.velocity_y = next.y + (body.velocity_y - free[slot].y);
    free[slot] = next;
  }
}

}  // namespace

void solve(WorldState& world) {
  SolverBody* bodies = world.step.solver.bodies.data();
  pass_over_pairs(world, Pass::kWarmStart, 0);
  for (int substep = 0; substep < kSubsteps; ++substep) {
    pass_over_pairs(world, Pass::kSolve, substep);
    for_each_chunk(world, [&](Chunk& chunk, Worker&) {
      solve_wall_contacts(chunk, bodies);
      advance(chunk.slots, bodies);
    });
    pass_over_pairs(world, Pass::kRelax, substep);
    for_each_chunk(world, [&](Chunk& chunk, Worker&) {
      relax_wall_contacts(chunk, bodies);
      if (substep + 1 < kSubsteps) start_next_substep(world, chunk.slots);
    });
  }
}

}  // namespace jostle::detail
