#include "world/step/solver_kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "world/step/solver_kernels.cpp"
#include <hwy/foreach_target.h>  // Must come before highway.h.

#include <hwy/highway.h>

#include "world/step/solver_lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace jostle::detail::HWY_NAMESPACE {
namespace {

// A loaded contact is a damped spring, set per substep so that it has no units. It gives up `kGive` of its
// push, and regains at most that by aiming to open `kOpening` of its depth. So it rests at a depth in
// proportion to the load, and never throws bodies apart. Deeper overlap is removed by moving the bodies,
// `kLift` of it in a step.
constexpr float kOpening = 0.3F;
constexpr float kGive = 0.03F;
constexpr float kLift = 0.7F;

struct Spring {
  explicit Spring(float pace)
      : opening(kOpening * pace * pace),
        depth_per_push(kGive / ((1 - kGive) * opening)),
        lift(kLift * pace) {}

  float opening;
  float depth_per_push;
  float lift;
};

/// `Max` differs between instruction sets in the sign of a zero.
template <class D>
HWY_INLINE hn::Vec<D> positive_part(D d, hn::Vec<D> value) {
  return hn::IfThenElseZero(hn::Gt(value, hn::Zero(d)), value);
}

template <class D>
HWY_INLINE hn::Vec<D> dot(hn::Vec<D> ax, hn::Vec<D> ay, hn::Vec<D> bx, hn::Vec<D> by) {
  return hn::Add(hn::Mul(ax, bx), hn::Mul(ay, by));
}

/// The push that a contact should now have.
template <Pass kPass, class D, class V = hn::Vec<D>>
HWY_INLINE V corrected_push(D d, const Spring& spring, V push, V gap, V opening) {
  const V rigid = hn::Sub(push, hn::Add(opening, positive_part(d, gap)));
  if constexpr (kPass != Pass::kSolve) {
    // A contact that is not pushing has nothing to take back, and must not brake a pair that will bounce.
    return hn::IfThenElseZero(hn::Gt(push, hn::Zero(d)), positive_part(d, rigid));
  } else {
    const V loaded_depth = hn::Min(hn::Neg(gap), hn::Mul(push, hn::Set(d, spring.depth_per_push)));
    const V soft =
        hn::Mul(hn::Set(d, 1 - kGive), hn::Add(rigid, hn::Mul(loaded_depth, hn::Set(d, spring.opening))));
    return positive_part(d, hn::IfThenElse(hn::Gt(gap, hn::Zero(d)), rigid, soft));
  }
}

template <Pass kPass, bool kFriction, class D>
HWY_INLINE void solve_lanes(D d, const Spring& spring, SolverBody* bodies, ContactBatch& batch,
                            FrictionBatch* friction, std::size_t lane) {
  BodyLanes<D> a = load_bodies(d, bodies, &batch.a[lane]);
  BodyLanes<D> b = load_bodies(d, bodies, &batch.b[lane]);
  const auto normal_x = hn::Load(d, &batch.normal_x[lane]);
  const auto normal_y = hn::Load(d, &batch.normal_y[lane]);
  const auto share = hn::Load(d, &batch.share[lane]);
  const auto other_share = hn::Sub(hn::Set(d, 1), share);
  const auto relative_x = hn::Sub(b.velocity_x, a.velocity_x);
  const auto relative_y = hn::Sub(b.velocity_y, a.velocity_y);

  auto push = hn::Load(d, &batch.push[lane]);
  auto added_push = push;
  if constexpr (kPass != Pass::kWarmStart) {
    const auto gap =
        hn::Add(hn::Load(d, &batch.gap[lane]),
                dot<D>(normal_x, normal_y, hn::Sub(b.moved_x, a.moved_x), hn::Sub(b.moved_y, a.moved_y)));
    push = corrected_push<kPass>(d, spring, push, gap, dot<D>(normal_x, normal_y, relative_x, relative_y));
    added_push = hn::Sub(push, added_push);
    hn::Store(push, d, &batch.push[lane]);
    if constexpr (kPass == Pass::kFinish) {
      const auto excess =
          positive_part(d, hn::Sub(hn::Neg(gap), hn::Mul(push, hn::Set(d, spring.depth_per_push))));
      const auto lift = hn::Mul(excess, hn::Set(d, spring.lift));
      a.moved_x = hn::Sub(a.moved_x, hn::Mul(hn::Mul(normal_x, lift), share));
      a.moved_y = hn::Sub(a.moved_y, hn::Mul(hn::Mul(normal_y, lift), share));
      b.moved_x = hn::Add(b.moved_x, hn::Mul(hn::Mul(normal_x, lift), other_share));
      b.moved_y = hn::Add(b.moved_y, hn::Mul(hn::Mul(normal_y, lift), other_share));
    }
  }
  auto change_x = hn::Mul(normal_x, added_push);
  auto change_y = hn::Mul(normal_y, added_push);

  if constexpr (kFriction) {
    auto added_drag = hn::Load(d, &friction->drag[lane]);
    if constexpr (kPass != Pass::kWarmStart) {
      const auto limit = hn::Mul(hn::Load(d, &friction->friction[lane]), push);
      const auto wanted = hn::Sub(added_drag, dot<D>(hn::Neg(normal_y), normal_x, relative_x, relative_y));
      const auto drag =
          hn::IfThenElse(hn::Lt(hn::Abs(wanted), limit), wanted, hn::CopySignToAbs(limit, wanted));
      added_drag = hn::Sub(drag, added_drag);
      hn::Store(drag, d, &friction->drag[lane]);
    }
    change_x = hn::Sub(change_x, hn::Mul(normal_y, added_drag));
    change_y = hn::Add(change_y, hn::Mul(normal_x, added_drag));
  }

  a.velocity_x = hn::Sub(a.velocity_x, hn::Mul(change_x, share));
  a.velocity_y = hn::Sub(a.velocity_y, hn::Mul(change_y, share));
  b.velocity_x = hn::Add(b.velocity_x, hn::Mul(change_x, other_share));
  b.velocity_y = hn::Add(b.velocity_y, hn::Mul(change_y, other_share));
  store_bodies(d, a, bodies, &batch.a[lane]);
  store_bodies(d, b, bodies, &batch.b[lane]);
}

template <Pass kPass, bool kFriction>
void solve_batches(SolverData& solver, BatchRange range) {
  const hn::CappedTag<float, kBatchSize> wide;
  const Spring spring(solver.pace);
  SolverBody* bodies = solver.bodies.data();
  ContactBatch* batches = solver.contacts.data() + range.first;
  FrictionBatch* frictions = kFriction ? solver.frictions.data() + range.first : nullptr;
  for (std::size_t i = 0; i < range.wide_count; ++i) {
    for (std::size_t lane = 0; lane < kBatchSize; lane += hn::Lanes(wide)) {
      solve_lanes<kPass, kFriction>(wide, spring, bodies, batches[i], kFriction ? frictions + i : nullptr,
                                    lane);
    }
  }
  for (std::size_t single = 0; single < range.single_count; ++single) {
    const std::size_t i = range.wide_count + single / kBatchSize;
    solve_lanes<kPass, kFriction>(hn::CappedTag<float, 1>(), spring, bodies, batches[i],
                                  kFriction ? frictions + i : nullptr, single % kBatchSize);
  }
}

template <bool kFriction>
void solve_pass(SolverData& solver, BatchRange batches, Pass pass) {
  if (pass == Pass::kWarmStart) return solve_batches<Pass::kWarmStart, kFriction>(solver, batches);
  if (pass == Pass::kSolve) return solve_batches<Pass::kSolve, kFriction>(solver, batches);

  solve_batches<Pass::kFinish, kFriction>(solver, batches);
}

void solve_pairs(SolverData& solver, BatchRange batches, Pass pass) {
  if (solver.frictions.empty()) return solve_pass<false>(solver, batches, pass);
  solve_pass<true>(solver, batches, pass);
}

}  // namespace
}  // namespace jostle::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace jostle::detail {

HWY_EXPORT(solve_pairs);

void solve_pairs(SolverData& solver, BatchRange batches, Pass pass) {
  HWY_DYNAMIC_DISPATCH(solve_pairs)(solver, batches, pass);
}

}  // namespace jostle::detail
#endif
