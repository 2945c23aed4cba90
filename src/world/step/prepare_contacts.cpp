#include "world/step/kinematics.hpp"
#include "world/step/pair_contacts.hpp"
#include "world/step/phases.hpp"
#include "world/step/solver_kernels.hpp"
#include "world/step/wall_contacts.hpp"
#include "world/step/waves.hpp"

namespace jostle::detail {
namespace {

void start_bodies(WorldState& world, const Chunk& chunk) {
  for_each_run_of_like_gravity(
      world, chunk.slots, [](const BodyColumns& bodies, Range run) { start_solver_bodies(bodies, run); });
  world.step.solver.bodies[spare_slot(world.step, chunk.slots.begin / kChunkSize)] = {};
}

template <class T>
void make_room(Buffer<T>& buffer, std::size_t size) {
  buffer.clear();  // Then growing copies nothing.
  buffer.resize(size);
}

void make_room_for_contacts(StepData& step) {
  std::uint32_t batches = 0;
  for (Chunk& chunk : step.chunks()) {
    chunk.batches = {.first = batches};
    batches += most_batches(chunk.pairs.size());
  }
  make_room(step.solver.contacts, batches);
  make_room(step.solver.frictions, step.census.rubs ? batches : 0);
  make_room(step.solver.earlier_pushes, step.pairs_report ? batches : 0);
  make_room(step.solver.bodies, spare_slot(step, step.chunk_count));
  make_room(step.solver.free_velocities, step.starts.size());
  make_room(step.lanes, step.entry_count);
  make_room(step.total_pushes, step.pairs_report ? step.entry_count : 0);
  make_room(step.old_records, step.pairs_report ? step.entry_count : 0);
}

}  // namespace

void prepare_contacts(WorldState& world) {
  make_room_for_contacts(world.step);
  // A steady load needs pushes in proportion to the step. After a tiny step they are mostly noise, so there
  // is a cap.
  const auto history_scale =
      static_cast<float>(world.history.dt > 0 ? std::min(world.step.dt / world.history.dt, 8.0) : 0);
  StepData& step = world.step;
  // Nothing needs a moving body's slot from its handle before the move, so that table is filled alongside.
  const std::size_t extra = step.chunk_count > 1 ? 1 : 0;
  if (extra == 0) world.bodies.adopt_order();
  parallel_for_workers(*world.executor, step.chunk_count + extra, [&](std::size_t task, std::size_t worker) {
    if (task < extra) return world.bodies.adopt_order();
    start_bodies(world, step.all_chunks[task - extra]);
    find_wall_contacts(world, step.all_chunks[task - extra], step.workers[worker], history_scale);
  });
  assign_waves(step);
  for_each_chunk_in_waves(world, [&](Chunk& chunk, Worker& worker) {
    pack_pair_contacts(world, chunk, worker, history_scale);
    solve_pairs(step.solver, chunk.batches, Pass::kWarmStart);
  });
}

}  // namespace jostle::detail
