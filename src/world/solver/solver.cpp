#include "world/solver/solver.hpp"

#include "world/solver/contact_kernels.hpp"
#include "world/solver/integration_kernels.hpp"
#include "world/solver/store_impulses.hpp"
#include "world/solver/wall_constraints.hpp"

namespace jostle::detail {
namespace {

/// The memory of the longest step fades by this factor in each step, so a lasting change of step takes about
/// a second to settle at 60 Hz.
constexpr double kLongestStepFade = 0.98;
/// A far shorter step than the longest is not softened further, or its contacts would hardly act.
constexpr double kLeastStepRatio = 0.25;

/// Records this step's duration, and returns it over that of the longest recent step.
float update_step_ratio(double dt, ContactCache& cache) {
  cache.dt = dt;
  cache.longest_dt = std::max(dt, kLongestStepFade * cache.longest_dt);
  return static_cast<float>(std::max(kLeastStepRatio, dt / cache.longest_dt));
}

/// Calls `visit(gravity_gain, run)` on runs of `slots` whose bodies all gain the same velocity from gravity.
template <class Visit>
void for_each_run_of_like_gravity(const SweptBodies& bodies, Range slots, const Visit& visit) {
  const int substeps = bodies.context().substeps;
  const GravityGain usual{bodies.columns().gravity_gain, substeps};
  if (!bodies.context().accelerates() || (bodies.census().pair_flags & flag::kOwnGravity) == 0)
    return visit(usual, slots);
  for (Range run{slots.begin, slots.begin}; run.end < slots.end; run.begin = run.end) {
    const Vec2 gain = bodies.gravity_gain(bodies[run.begin]);
    while (run.end < slots.end && bodies.gravity_gain(bodies[run.end]) == gain) ++run.end;
    visit(GravityGain{gain, substeps}, run);
  }
}

}  // namespace

const Solution& Solver::solve(const SweptBodies& bodies, const CandidatePairs& pairs, Manifolds& manifolds,
                              ContactCache& cache, RigidSolver& rigid) {
  JOSTLE_ASSERT(manifolds.places.size() == pairs.count && manifolds.chunks.size() == bodies.chunk_count());
  prepare(bodies, pairs, manifolds);
  cache.reset(bodies.size(), pairs.count, bodies.census().has_friction, pairs.any_reports);
  const int substeps = bodies.context().substeps;
  size_ = {update_step_ratio(bodies.dt(), cache), substep_length(substeps)};

  warm_start(bodies, manifolds, rigid);
  for (int substep = 0; substep < substeps; ++substep) run_substep(substep, bodies, manifolds, rigid);
  relax(bodies, pairs, manifolds, cache, rigid);

  for (const ChunkManifolds& chunk : manifolds.chunks) store_wall_impulses(chunk, cache);
  for (const float largest : largest_impulses_)
    cache.largest_impulse = std::max(cache.largest_impulse, largest);
  cache.piles.note(cache.largest_impulse, bodies.context());
  return solution_;
}

void Solver::prepare(const SweptBodies& bodies, const CandidatePairs& pairs, const Manifolds& manifolds) {
  solution_.bodies.resize_for_overwrite(dummy_slot(bodies.size(), bodies.chunk_count()));
  solution_.pair_impulses.resize_for_overwrite(pairs.any_reports ? pairs.count : 0);
  free_velocities_.resize_for_overwrite(bodies.context().substeps > 2 ? bodies.size() : 0);
  earlier_impulses_.resize_for_overwrite(pairs.any_reports ? manifolds.batches.size() : 0);
  largest_impulses_.resize_for_overwrite(bodies.chunk_count());
  coloring_.color(pairs, bodies.size());
}

void Solver::warm_start(const SweptBodies& bodies, Manifolds& manifolds, RigidSolver& rigid) {
  SolverBody* solved = solution_.bodies.data();
  bodies.for_each_chunk([&](const Chunk& chunk) {
    for_each_run_of_like_gravity(bodies, chunk.slots, [&](const GravityGain& gain, Range run) {
      start_velocities(bodies.columns().starts, gain, run, solved, free_velocities());
    });
    solved[dummy_slot(bodies.size(), chunk.index)] = {};
    warm_start_walls(manifolds.chunks[chunk.index].wall_manifolds, size_.length, solved);
  });
  coloring_.for_each_chunk(bodies.context(), [&](std::size_t chunk) {
    solve_contacts(SolverPass::kWarmStart, size_, manifolds.chunks[chunk].batches, manifolds, solved);
  });
  rigid.warm_start(size_.step_ratio, solution_.bodies);
}

void Solver::run_substep(int substep, const SweptBodies& bodies, Manifolds& manifolds, RigidSolver& rigid) {
  SolverBody* solved = solution_.bodies.data();
  const bool is_last = substep + 1 == bodies.context().substeps;
  coloring_.for_each_chunk(bodies.context(), [&](std::size_t chunk) {
    const BatchRange range = manifolds.chunks[chunk].batches;
    solve_contacts(SolverPass::kSolve, size_, range, manifolds, solved);
    if (!earlier_impulses_.empty() && !is_last) add_to_totals(manifolds, range, substep == 0);
  });
  rigid.run_substeps(solution_.bodies);
  bodies.for_each_chunk([&](const Chunk& chunk) {
    solve_walls(manifolds.chunks[chunk.index].wall_manifolds, size_.length, solved,
                /*adds_to_totals=*/!is_last);
    integrate_positions(size_.length, chunk.slots, solved);
    if (is_last) return;
    for_each_run_of_like_gravity(bodies, chunk.slots, [&](const GravityGain& gain, Range run) {
      integrate_velocities(bodies.columns().starts, gain, run, solved, free_velocities());
    });
  });
}

void Solver::relax(const SweptBodies& bodies, const CandidatePairs& pairs, Manifolds& manifolds,
                   ContactCache& cache, RigidSolver& rigid) {
  SolverBody* solved = solution_.bodies.data();
  coloring_.for_each_chunk(bodies.context(), [&](std::size_t chunk) {
    // A separation is also the speed at which a pair may go on closing.
    for (const auto [place, speed] : manifolds.chunks[chunk].receding)
      manifolds.batches[place / kBatchSize].separation[place % kBatchSize] += speed * size_.length;
    solve_contacts(SolverPass::kRelax, size_, manifolds.chunks[chunk].batches, manifolds, solved);
    // The impulses are final, and are stored while the processor's cache still has them.
    largest_impulses_[chunk] =
        store_pair_impulses(pairs.chunks[chunk], chunk_slots(chunk, bodies.size()), manifolds, cache);
    if (pairs.any_reports) list_totals(pairs.chunks[chunk], manifolds, cache);
  });
  rigid.relax(solution_.bodies);
  bodies.for_each_chunk([&](const Chunk& chunk) {
    relax_walls(manifolds.chunks[chunk.index].wall_manifolds, size_.length, solved);
  });
}

void Solver::add_to_totals(const Manifolds& manifolds, BatchRange range, bool is_first) {
  for (std::uint32_t i = range.first; i < range.first + range.batch_count(); ++i) {
    // Copies, which the compiler knows not to overlap, so it adds them as vectors.
    const Lanes<float> earlier = is_first ? Lanes<float>{} : earlier_impulses_[i];
    const Lanes<float> latest = manifolds.batches[i].normal_impulse;
    for (std::size_t lane = 0; lane < kBatchSize; ++lane)
      earlier_impulses_[i][lane] = earlier[lane] + latest[lane];
  }
}

void Solver::list_totals(const ChunkPairs& pairs, const Manifolds& manifolds, const ContactCache& cache) {
  const float* last = cache.normal_impulses.data() + pairs.first;
  const std::uint32_t* places = manifolds.places.data() + pairs.first;
  const Lanes<float>* sums = earlier_impulses_.data();
  float* totals = solution_.pair_impulses.data() + pairs.first;
  for (std::size_t i = 0; i < pairs.pairs.size(); ++i)
    totals[i] = places[i] == kNothing
                    ? 0
                    : (sums[places[i] / kBatchSize][places[i] % kBatchSize] + last[i]) * size_.length;
}

}  // namespace jostle::detail
