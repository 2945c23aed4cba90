#include "world/solver/rigid_contact_constraints.hpp"

#include <atomic>

namespace jostle::detail {
namespace {

/// An impact travels through at least this many bodies in a substep.
constexpr int kBounceRounds = 4;
/// A run of this many batches takes a few microseconds, which is worth handing to another thread.
constexpr std::uint32_t kBatchesInRun = 32;

}  // namespace

template <class Task>
void RigidContactConstraints::for_each_run(const Task& task) {
  coloring_.for_each_run(*context_, kBatchesInRun, 0, [&](Range run, std::uint32_t spare_offset) {
    task(run.begin, std::span(batches_).subspan(run.begin, run.size()), spare_offset);
  });
}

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

void RigidContactConstraints::warm_start(const StepContext& context, const RigidContacts& contacts,
                                         const RigidSolverBodies& bodies, FloatTwist* pushes,
                                         const RigidContactSettings& settings) {
  context_ = &context;
  bodies_ = bodies;
  settings_ = settings;
  totals_.assign(contacts.contacts.size(), 0);
  color(contacts);
  batches_.resize_for_overwrite(coloring_.batch_count());
  std::atomic<bool> any_bounces = false;
  for_each_run([&](std::size_t first, std::span<RigidContactBatch> run, std::uint32_t spare_offset) {
    if (warm_start_rigid_contacts(settings_, contacts, coloring_, first, run,
                                  {{pushes, bodies.motions.moves}, bodies.mobilities, spare_offset}))
      any_bounces.store(true, std::memory_order_relaxed);
  });
  any_bounces_ = any_bounces;
}

void RigidContactConstraints::bounce() {
  std::atomic<bool> goes_on = any_bounces_;
  for (int round = 0; round < kBounceRounds && goes_on.load(std::memory_order_relaxed); ++round) {
    goes_on.store(false, std::memory_order_relaxed);
    for_each_run([&](std::size_t, std::span<RigidContactBatch> run, std::uint32_t) {
      if (bounce_rigid_contacts(settings_, run, bodies_.motions))
        goes_on.store(true, std::memory_order_relaxed);
    });
  }
}

void RigidContactConstraints::solve() {
  for_each_run([&](std::size_t, std::span<RigidContactBatch> run, std::uint32_t) {
    solve_rigid_contacts(settings_, run, bodies_.motions);
  });
}

void RigidContactConstraints::relax(std::span<CachedRigidContact> states) {
  for_each_run([&](std::size_t, std::span<RigidContactBatch> run, std::uint32_t) {
    relax_rigid_contacts(settings_, run, bodies_.motions, states.data(), totals_.data());
  });
}

}  // namespace jostle::detail
