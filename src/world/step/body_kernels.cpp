#include "world/step/body_kernels.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "world/step/body_kernels.cpp"
#include <hwy/foreach_target.h>  // Must come before highway.h.

#include <hwy/highway.h>

#include "world/step/body_lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace jostle::detail::HWY_NAMESPACE {
namespace {

template <class D>
using FloatsOf = hn::Rebind<float, D>;

template <class D>
HWY_INLINE std::uint64_t or_of_lanes(D d, hn::Vec<D> words) {
  std::array<std::uint64_t, 8> lanes{};
  hn::StoreU(words, d, lanes.data());
  std::uint64_t all = 0;
  for (const std::uint64_t lane : lanes) all |= lane;
  return all;
}

template <class D>
HWY_INLINE hn::Mask<D> is_within_limits(const VecLanes<D>& v) {
  return hn::Le(v.magnitude(), hn::Set(D(), limits::kMaxCoordinate));
}

/// More than a body's travel and the margin of its walls, so that skipping the search for them changes
/// nothing.
template <class D>
HWY_INLINE hn::Vec<D> reach_of(D d, const MotionLanes<D>& start, hn::Vec<D> radius, double dt) {
  const auto travel = hn::Add(hn::Mul(start.velocity.taxicab(), hn::Set(d, dt)), start.position.noise());
  return hn::Add(hn::Add(travel, travel), hn::Mul(radius, hn::Set(d, 0.25)));
}

/// Like `first_free_velocity`.
template <class D>
HWY_INLINE VecLanes<FloatsOf<D>> first_free_lanes(const VecLanes<D>& mean, Vec2 gain) {
  const VecLanes<D> first = mean - VecLanes<D>::all(gain * (kGravityInMean - 1.0 / kSubsteps));
  return {hn::DemoteTo(FloatsOf<D>(), first.x), hn::DemoteTo(FloatsOf<D>(), first.y)};
}

template <class F>
HWY_INLINE VecLanes<F> substep_gain(F f, Vec2 gain) {
  return {hn::Set(f, static_cast<float>(gain.x / kSubsteps)),
          hn::Set(f, static_cast<float>(gain.y / kSubsteps))};
}

template <class D>
HWY_INLINE VecLanes<D> promoted(D d, const VecLanes<FloatsOf<D>>& v) {
  return {hn::PromoteTo(d, v.x), hn::PromoteTo(d, v.y)};
}

struct PredictLoop {
  BodyColumns bodies;
  Vec2* centers;
  double* radii;
  Buffer<std::uint32_t>& others;
  Census census{};

  template <class D>
  void run(D d, Range slots) {
    const hn::RebindToUnsigned<D> words;
    const BodyColumns in = bodies;
    auto kinds = hn::Zero(words);
    auto materials = hn::Zero(words);
    auto groups = hn::Zero(words);
    auto bouncing_groups = hn::Zero(words);
    for (std::uint32_t slot = slots.begin; slot < slots.end; slot += hn::Lanes(d)) {
      const TraitLanes<D> body = load_traits(d, in.traits + slot);
      const MotionLanes<D> motion = load_motions(d, in.motions + slot);
      const VecLanes<D> ahead =
          (motion.velocity + VecLanes<D>::all(in.gravity_gain * kGravityInMean)) * in.dt;
      const auto distance = hn::Sqrt(ahead.dot(ahead));
      const VecLanes<D> center = motion.position + ahead * 0.5;
      hn::StoreInterleaved2(center.x, center.y, d, &centers[slot].x);
      const auto half_path = hn::Mul(hn::Add(distance, center.noise()), hn::Set(d, 0.5));
      hn::StoreU(hn::Add(hn::Mul(body.radius, hn::Set(d, kPushMargin)), half_path), d, radii + slot);
      const auto slow = hn::Lt(distance, hn::Mul(body.radius, hn::Set(d, 0.999)));
      list_others(d, hn::And(hn::And(slow, is_within_limits(center)), body.lacks(kOwnGravity)), slot, others);

      const auto layer = hn::And(hn::ShiftRight<32>(body.kind), hn::Set(words, 0xff));
      const auto first_bit = hn::IfThenElse(hn::RebindMask(words, body.lacks(flag::kBullet)),
                                            hn::Set(words, 1), hn::Set(words, 1ULL << 32U));
      const auto present = hn::RebindMask(words, body.lacks(flag::kRemoved));
      const auto group = hn::IfThenElseZero(present, hn::Shl(first_bit, layer));
      const auto dull = hn::Eq(hn::And(body.material, hn::Set(words, 0x7fffffffU)), hn::Zero(words));
      groups = hn::Or(groups, group);
      bouncing_groups = hn::Or(bouncing_groups, hn::IfThenZeroElse(dull, group));
      materials = hn::Or(materials, hn::IfThenElseZero(present, body.material));
      kinds = hn::Or(kinds, body.kind);
    }
    census.groups |= or_of_lanes(words, groups);
    census.flags |= static_cast<unsigned>(or_of_lanes(words, kinds) >> 48U);
    census.bouncing_groups |= or_of_lanes(words, bouncing_groups);
    census.rubs |= (or_of_lanes(words, materials) >> 32U & 0x7fffffffU) != 0;
  }
};

struct NearTerrainLoop {
  BodyColumns bodies;
  Buffer<std::uint32_t>& near;

  template <class D>
  void run(D d, Range slots) {
    const BodyColumns in = bodies;
    for (std::uint32_t slot = slots.begin; slot < slots.end; slot += hn::Lanes(d)) {
      const auto reach =
          reach_of(d, load_motions(d, in.starts + slot), load_traits(d, in.traits + slot).radius, in.dt);
      list_others(d, hn::Gt(hn::PromoteTo(d, hn::LoadU(FloatsOf<D>(), in.clearances + slot)), reach), slot,
                  near);
    }
  }
};

struct StartLoop {
  BodyColumns bodies;

  template <class D>
  void run(D d, Range slots) {
    const FloatsOf<D> f;
    const BodyColumns in = bodies;
    for (std::uint32_t slot = slots.begin; slot < slots.end; slot += hn::Lanes(d)) {
      const auto free = first_free_lanes(load_motions(d, in.starts + slot).velocity, in.gravity_gain);
      hn::StoreInterleaved2(free.x, free.y, f, &in.free[slot].x);
      hn::StoreInterleaved4(free.x, free.y, hn::Zero(f), hn::Zero(f), f, &in.solved[slot].velocity_x);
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

struct AdvanceLoop {
  SolverBody* solved;

  template <class F>
  void run(F f, Range slots) {
    for (SolverBody *at = solved + slots.begin, *end = solved + slots.end; at < end; at += hn::Lanes(f)) {
      SolvedLanes<F> body(at);
      body.moved = body.moved + body.velocity;
      body.store(at);
    }
  }
};

struct RestartLoop {
  BodyColumns bodies;

  template <class F>
  void run(F f, Range slots) {
    const BodyColumns in = bodies;
    for (std::uint32_t slot = slots.begin; slot < slots.end; slot += hn::Lanes(f)) {
      SolvedLanes<F> body(in.solved + slot);
      VecLanes<F> free;
      hn::LoadInterleaved2(f, &in.free[slot].x, free.x, free.y);
      const VecLanes<F> next = body.velocity + substep_gain(f, in.gravity_gain);
      body.velocity = next + (body.velocity - free);
      body.store(in.solved + slot);
      hn::StoreInterleaved2(next.x, next.y, f, &in.free[slot].x);
    }
  }
};

struct MoveLoop {
  BodyColumns bodies;
  unsigned unusual_flags;
  double most_push;
  Buffer<std::uint32_t>& others;
  double furthest_push = 0;

  template <class D>
  void run(D d, Range slots) {
    const FloatsOf<D> f;
    const BodyColumns in = bodies;
    auto furthest = hn::Zero(d);
    for (std::uint32_t slot = slots.begin; slot < slots.end; slot += hn::Lanes(d)) {
      const TraitLanes<D> body = load_traits(d, in.traits + slot);
      const MotionLanes<D> start = load_motions(d, in.starts + slot);
      const auto [pushed, velocity] =
          outcome_of(d, start.velocity, SolvedLanes<FloatsOf<D>>(in.solved + slot), in.gravity_gain);
      const VecLanes<D> displacement = (start.velocity + pushed) * in.dt;
      const VecLanes<D> position = start.position + displacement;
      hn::StoreInterleaved4(position.x, position.y, velocity.x, velocity.y, d, &in.motions[slot].position.x);

      const auto push = hn::Mul(pushed.taxicab(), hn::Set(d, in.dt));
      const auto clearance = hn::PromoteTo(d, hn::LoadU(f, in.clearances + slot));
      const auto travel = hn::Mul(start.velocity.magnitude(), hn::Set(d, in.dt));
      const auto calm =
          hn::And(hn::Le(push, hn::Set(d, most_push)), hn::Lt(travel, hn::Add(body.radius, body.radius)));
      const auto in_the_open = hn::Gt(clearance, hn::Add(reach_of(d, start, body.radius, in.dt), push));
      const auto in_range = hn::And(is_within_limits(position), is_within_limits(velocity));
      const auto usual = hn::And(hn::And(calm, in_the_open), hn::And(in_range, body.lacks(unusual_flags)));
      // A deflected body's clearance is from where its last leg starts, and that leg is shorter.
      const auto way = hn::IfThenElse(body.lacks(flag::kDeflected), displacement.taxicab(),
                                      hn::Add((start.velocity * in.dt).taxicab(), push));
      const auto left = hn::Sub(hn::Mul(clearance, hn::Set(d, 0.9999)), hn::Add(way, start.position.noise()));
      hn::StoreU(hn::DemoteTo(f, hn::IfThenElse(usual, left, clearance)), f, in.clearances + slot);
      furthest = hn::Max(furthest, hn::IfThenElseZero(usual, push));
      list_others(d, usual, slot, others);
    }
    furthest_push = std::max(furthest_push, hn::GetLane(hn::MaxOfLanes(d, furthest)));
  }

  /// Like `solution_of`: what the pushes add to the mean velocity, and the final velocity.
  template <class D>
  static HWY_INLINE MotionLanes<D> outcome_of(D d, const VecLanes<D>& mean,
                                              const SolvedLanes<FloatsOf<D>>& solved, Vec2 gain) {
    auto free = first_free_lanes(mean, gain);
    auto moved = free;
    for (int substep = 1; substep < kSubsteps; ++substep) {
      free = free + substep_gain(FloatsOf<D>(), gain);
      moved = moved + free;
    }
    const VecLanes<D> pushed_to = promoted(d, solved.velocity);
    const VecLanes<D> exact = mean + VecLanes<D>::all(gain * (1 - kGravityInMean));
    const auto untouched =
        hn::And(hn::Eq(pushed_to.x, promoted(d, free).x), hn::Eq(pushed_to.y, promoted(d, free).y));
    return {
        (promoted(d, solved.moved) - promoted(d, moved)) * (1.0 / kSubsteps),
        {hn::IfThenElse(untouched, exact.x, pushed_to.x), hn::IfThenElse(untouched, exact.y, pushed_to.y)}};
  }
};

using Floats = hn::CappedTag<float, 16>;

Census predict_usual_bodies(const BodyColumns& bodies, Range slots, Vec2* centers, double* radii,
                            Buffer<std::uint32_t>& others) {
  PredictLoop loop{bodies, centers, radii, others};
  run_lanes<Doubles>(loop, slots);
  return loop.census;
}

void list_near_terrain(const BodyColumns& bodies, Range slots, Buffer<std::uint32_t>& near) {
  run_lanes<Doubles>(NearTerrainLoop{bodies, near}, slots);
}

void start_solver_bodies(const BodyColumns& bodies, Range slots) {
  run_lanes<Doubles>(StartLoop{bodies}, slots);
}

void advance_solver_bodies(const BodyColumns& bodies, Range slots) {
  run_lanes<Floats>(AdvanceLoop{bodies.solved}, slots);
}

void restart_solver_bodies(const BodyColumns& bodies, Range slots) {
  run_lanes<Floats>(RestartLoop{bodies}, slots);
}

double move_usual_bodies(const BodyColumns& bodies, Range slots, unsigned unusual_flags, double most_push,
                         Buffer<std::uint32_t>& others) {
  MoveLoop loop{bodies, unusual_flags, most_push, others};
  run_lanes<Doubles>(loop, slots);
  return loop.furthest_push;
}

}  // namespace
}  // namespace jostle::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace jostle::detail {

HWY_EXPORT(predict_usual_bodies);
HWY_EXPORT(list_near_terrain);
HWY_EXPORT(start_solver_bodies);
HWY_EXPORT(advance_solver_bodies);
HWY_EXPORT(restart_solver_bodies);
HWY_EXPORT(move_usual_bodies);

Census predict_usual_bodies(const BodyColumns& bodies, Range slots, Vec2* centers, double* radii,
                            Buffer<std::uint32_t>& others) {
  return HWY_DYNAMIC_DISPATCH(predict_usual_bodies)(bodies, slots, centers, radii, others);
}

void list_near_terrain(const BodyColumns& bodies, Range slots, Buffer<std::uint32_t>& near) {
  HWY_DYNAMIC_DISPATCH(list_near_terrain)(bodies, slots, near);
}

void start_solver_bodies(const BodyColumns& bodies, Range slots) {
  HWY_DYNAMIC_DISPATCH(start_solver_bodies)(bodies, slots);
}

void advance_solver_bodies(const BodyColumns& bodies, Range slots) {
  HWY_DYNAMIC_DISPATCH(advance_solver_bodies)(bodies, slots);
}

void restart_solver_bodies(const BodyColumns& bodies, Range slots) {
  HWY_DYNAMIC_DISPATCH(restart_solver_bodies)(bodies, slots);
}

double move_usual_bodies(const BodyColumns& bodies, Range slots, unsigned unusual_flags, double most_push,
                         Buffer<std::uint32_t>& others) {
  return HWY_DYNAMIC_DISPATCH(move_usual_bodies)(bodies, slots, unusual_flags, most_push, others);
}

}  // namespace jostle::detail
#endif
