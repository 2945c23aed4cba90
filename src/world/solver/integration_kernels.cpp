#include "world/solver/integration_kernels.hpp"

#include "world/terrain/clearances.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "world/solver/integration_kernels.cpp"
#include <hwy/foreach_target.h>  // Must come before highway.h.

#include <hwy/highway.h>

#include "world/bodies/body_lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace jostle::detail::HWY_NAMESPACE {
namespace {

template <class D>
using FloatsOf = hn::Rebind<float, D>;

/// Like `first_free_velocity`.
template <class D>
HWY_INLINE VecLanes<FloatsOf<D>> first_free_lanes(const VecLanes<D>& mean, const GravityGain& gain) {
  const VecLanes<D> first = mean - VecLanes<D>::all(gain.first_to_mean());
  return {hn::DemoteTo(FloatsOf<D>(), first.x), hn::DemoteTo(FloatsOf<D>(), first.y)};
}

template <class F>
HWY_INLINE VecLanes<F> substep_gain(F f, const GravityGain& gain) {
  return {hn::Set(f, static_cast<float>(gain.per_substep().x)),
          hn::Set(f, static_cast<float>(gain.per_substep().y))};
}

template <class D>
HWY_INLINE VecLanes<D> promoted(D d, const VecLanes<FloatsOf<D>>& v) {
  return {hn::PromoteTo(d, v.x), hn::PromoteTo(d, v.y)};
}

struct StartLoop {
  const Motion* starts;
  GravityGain gravity_gain;
  SolverBody* solved;
  FreeVelocity* free;

  template <class D>
  void run(D d, Range slots) const {
    const FloatsOf<D> f;
    const StartLoop in = *this;  // A local copy, which the compiler knows that no store can change.
    for (std::uint32_t slot = slots.begin; slot < slots.end; slot += hn::Lanes(d)) {
      const auto first = first_free_lanes(load_motions(d, in.starts + slot).velocity, in.gravity_gain);
      if (in.free != nullptr) hn::StoreInterleaved2(first.x, first.y, f, &in.free[slot].x);
      hn::StoreInterleaved4(first.x, first.y, hn::Zero(f), hn::Zero(f), f, &in.solved[slot].velocity_x);
    }
  }
};

template <class F>
struct SolvedLanes {
  VecLanes<F> velocity;
  VecLanes<F> moved;

  HWY_INLINE explicit SolvedLanes(const SolverBody* bodies) {  // NOLINT(*-member-init): loaded at once
    hn::LoadInterleaved4(F(), &bodies->velocity_x, velocity.x, velocity.y, moved.x, moved.y);
  }
  HWY_INLINE void store(SolverBody* bodies) const {
    hn::StoreInterleaved4(velocity.x, velocity.y, moved.x, moved.y, F(), &bodies->velocity_x);
  }
};

struct PositionLoop {
  float length;
  SolverBody* solved;

  template <class F>
  void run(F f, Range slots) {
    const auto share = hn::Set(f, length);
    for (SolverBody *at = solved + slots.begin, *end = solved + slots.end; at < end; at += hn::Lanes(f)) {
      SolvedLanes<F> body(at);
      body.moved = body.moved + body.velocity * share;
      body.store(at);
    }
  }
};

/// Returns the new free velocity.
template <class F>
HWY_INLINE VecLanes<F> start_next_substep(F f, const VecLanes<F>& free, const GravityGain& gain,
                                          SolvedLanes<F>& body) {
  const VecLanes<F> next = body.velocity + substep_gain(f, gain);
  body.velocity = next + (body.velocity - free);
  return next;
}

struct SecondSubstepLoop {
  const Motion* starts;
  GravityGain gravity_gain;
  SolverBody* solved;

  template <class D>
  void run(D d, Range slots) const {
    const SecondSubstepLoop in = *this;
    for (std::uint32_t slot = slots.begin; slot < slots.end; slot += hn::Lanes(d)) {
      SolvedLanes<FloatsOf<D>> body(in.solved + slot);
      const auto first = first_free_lanes(load_motions(d, in.starts + slot).velocity, in.gravity_gain);
      start_next_substep(FloatsOf<D>(), first, in.gravity_gain, body);
      body.store(in.solved + slot);
    }
  }
};

struct VelocityLoop {
  GravityGain gravity_gain;
  SolverBody* solved;
  FreeVelocity* free;

  template <class F>
  void run(F f, Range slots) const {
    const VelocityLoop in = *this;
    for (std::uint32_t slot = slots.begin; slot < slots.end; slot += hn::Lanes(f)) {
      SolvedLanes<F> body(in.solved + slot);
      VecLanes<F> unpushed;
      hn::LoadInterleaved2(f, &in.free[slot].x, unpushed.x, unpushed.y);
      const VecLanes<F> next = start_next_substep(f, unpushed, in.gravity_gain, body);
      body.store(in.solved + slot);
      hn::StoreInterleaved2(next.x, next.y, f, &in.free[slot].x);
    }
  }
};

struct MoveLoop {
  const MoveJob& job;
  Buffer<std::uint32_t>& irregular;
  double furthest_push = 0;

  template <class D>
  void run(D d, Range slots) {
    const FloatsOf<D> f;
    const MoveJob in = job;
    const double dt = in.bodies.dt;
    const GravityGain gain{in.bodies.gravity_gain, in.substeps};
    auto furthest = hn::Zero(d);
    for (std::uint32_t slot = slots.begin; slot < slots.end; slot += hn::Lanes(d)) {
      const TraitLanes<D> body = load_traits(d, in.bodies.traits + slot);
      const MotionLanes<D> start = load_motions(d, in.bodies.starts + slot);
      const auto [pushed, velocity] =
          outcome_of(d, start.velocity, SolvedLanes<FloatsOf<D>>(in.solved + slot), gain);
      const VecLanes<D> displacement = (start.velocity + pushed) * dt;
      const VecLanes<D> position = start.position + displacement;
      hn::StoreInterleaved4(position.x, position.y, velocity.x, velocity.y, d, &in.ends[slot].position.x);

      const auto push = hn::Mul(pushed.taxicab(), hn::Set(d, dt));
      const auto clearance = hn::PromoteTo(d, hn::LoadU(f, in.clearances + slot));
      const auto travel = hn::Mul(start.velocity.magnitude(), hn::Set(d, dt));
      // A body that goes further than its diameter has left the bounds that it was indexed by.
      const auto calm =
          hn::And(hn::Le(push, hn::Set(d, in.most_push)), hn::Lt(travel, hn::Add(body.radius, body.radius)));
      const auto in_the_open = hn::Gt(clearance, hn::Add(wall_reach(d, start, body.radius, dt), push));
      const auto in_range = hn::And(is_within_limits(position), is_within_limits(velocity));
      const auto regular =
          hn::And(hn::And(calm, in_the_open), hn::And(in_range, body.lacks(in.irregular_flags)));

      // Like `Clearances::spend`. A deflected body's clearance is measured from the start of its last leg, so
      // what it spends is bounded by that leg's velocity over the whole step.
      const auto spent = hn::IfThenElse(body.lacks(flag::kDeflected), displacement.taxicab(),
                                        hn::Add((start.velocity * dt).taxicab(), push));
      const auto left = hn::Sub(hn::Mul(clearance, hn::Set(d, Clearances::kFloatSafety)),
                                hn::Add(spent, start.position.noise()));
      hn::StoreU(hn::DemoteTo(f, hn::IfThenElse(regular, left, clearance)), f, in.clearances + slot);
      furthest = hn::Max(furthest, hn::IfThenElseZero(regular, push));
      list_others(d, regular, slot, irregular);
    }
    furthest_push = std::max(furthest_push, hn::GetLane(hn::MaxOfLanes(d, furthest)));
  }

  /// Like `outcome_of` in integrator.cpp: what the contacts add to the mean velocity, and the final velocity.
  template <class D>
  static HWY_INLINE MotionLanes<D> outcome_of(D d, const VecLanes<D>& mean,
                                              const SolvedLanes<FloatsOf<D>>& solved,
                                              const GravityGain& gain) {
    auto free = first_free_lanes(mean, gain);
    const auto length = hn::Set(FloatsOf<D>(), substep_length(gain.substeps));
    auto moved = free * length;
    for (int substep = 1; substep < gain.substeps; ++substep) {
      free = free + substep_gain(FloatsOf<D>(), gain);
      moved = moved + free * length;
    }
    const VecLanes<D> pushed_to = promoted(d, solved.velocity);
    const VecLanes<D> exact = mean + VecLanes<D>::all(gain.whole * (1 - kGravityInMean));
    const auto untouched =
        hn::And(hn::Eq(pushed_to.x, promoted(d, free).x), hn::Eq(pushed_to.y, promoted(d, free).y));
    const VecLanes<D> pushed = (promoted(d, solved.moved) - promoted(d, moved)) * (1.0 / kSubsteps);
    const VecLanes<D> lagging = pushed + VecLanes<D>::all(gain.mean_to_solved());
    return {
        {hn::IfThenElse(untouched, pushed.x, lagging.x), hn::IfThenElse(untouched, pushed.y, lagging.y)},
        {hn::IfThenElse(untouched, exact.x, pushed_to.x), hn::IfThenElse(untouched, exact.y, pushed_to.y)}};
  }
};

using Floats = hn::CappedTag<float, 16>;

void start_velocities(const Motion* starts, GravityGain gravity_gain, Range slots, SolverBody* solved,
                      FreeVelocity* free) {
  run_lanes<Doubles>(StartLoop{starts, gravity_gain, solved, free}, slots);
}

void integrate_positions(float length, Range slots, SolverBody* solved) {
  run_lanes<Floats>(PositionLoop{length, solved}, slots);
}

void integrate_velocities(const Motion* starts, GravityGain gravity_gain, Range slots, SolverBody* solved,
                          FreeVelocity* free) {
  if (free == nullptr) return run_lanes<Doubles>(SecondSubstepLoop{starts, gravity_gain, solved}, slots);
  run_lanes<Floats>(VelocityLoop{gravity_gain, solved, free}, slots);
}

double move_regular_bodies(const MoveJob& job, Range slots, Buffer<std::uint32_t>& irregular) {
  MoveLoop loop{job, irregular};
  run_lanes<Doubles>(loop, slots);
  return loop.furthest_push;
}

}  // namespace
}  // namespace jostle::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace jostle::detail {

HWY_EXPORT(start_velocities);
HWY_EXPORT(integrate_positions);
HWY_EXPORT(integrate_velocities);
HWY_EXPORT(move_regular_bodies);

void start_velocities(const Motion* starts, GravityGain gravity_gain, Range slots, SolverBody* solved,
                      FreeVelocity* free) {
  HWY_DYNAMIC_DISPATCH(start_velocities)(starts, gravity_gain, slots, solved, free);
}

void integrate_positions(float length, Range slots, SolverBody* solved) {
  HWY_DYNAMIC_DISPATCH(integrate_positions)(length, slots, solved);
}

void integrate_velocities(const Motion* starts, GravityGain gravity_gain, Range slots, SolverBody* solved,
                          FreeVelocity* free) {
  HWY_DYNAMIC_DISPATCH(integrate_velocities)(starts, gravity_gain, slots, solved, free);
}

double move_regular_bodies(const MoveJob& job, Range slots, Buffer<std::uint32_t>& irregular) {
  return HWY_DYNAMIC_DISPATCH(move_regular_bodies)(job, slots, irregular);
}

}  // namespace jostle::detail
#endif
