// The contact constraint between two moving bodies, with friction, solved by sequential impulses.
//
// Each manifold keeps an accumulated normal impulse λ and tangent impulse τ. Both are divided by the pair's
// effective mass, and the separation s is divided by the substep's duration, so no formula has a mass or a
// time in it. With v the velocity of b relative to a, n the normal, and t the tangent (−n.y, n.x):
//
//   speculative (s > 0)   λ ← max(0, λ − v·n − s)
//   soft (s ≤ 0)          λ ← max(0, (1 − c)(λ − v·n + b · min(−s, λ · d)))
//   relax (any s)         λ ← max(0, λ − v·n − max(s, 0)), if λ > 0
//   friction              τ ← clamp(τ − v·t, −μλ, μλ)
//
// The change in λ n + τ t is then added to v, and the two bodies share it by their inverse masses. A
// speculative contact may close its gap and no more. A soft one is a damped spring: see `Softness` for b, c
// and d. Friction is Coulomb's: it stops the sliding if that takes no more than μ times the normal impulse.
//
// λ, τ and s are those of a usual substep. For a substep of length l, the formulas take v / l and s / l², and
// l times the change is added to v.

#include "world/solver/contact_kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "world/solver/contact_kernels.cpp"
#include <hwy/foreach_target.h>  // Must come before highway.h.

#include <hwy/highway.h>

#include "world/solver/solver_lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace jostle::detail::HWY_NAMESPACE {
namespace {

/// The spring of a loaded contact. Its constants are for one substep, so they have no units.
///
/// Each iteration scales the impulse by 1 − c, and the bias restores at most that loss. So the depth at rest
/// is in proportion to the load, and a contact never throws bodies apart. Overlap beyond that depth is
/// removed by moving the bodies, which adds no velocity. In Box2D's terms, b is `biasRate` times the substep,
/// c is `impulseScale`, and 1 − c is `massScale`.
struct Softness {
  /// Stiffer contacts than these two give make a deep crowd jitter, and softer ones let it sink.
  static constexpr float kBiasRate = 0.3F;
  static constexpr float kCompliance = 0.03F;
  /// The share of the excess overlap that one step removes. It is below 1, since a body's contacts add up.
  static constexpr float kPushOutRate = 0.7F;
  /// A limit of one load would take away a deep pile's damping for half of each sway.
  static constexpr float kMostBiasInLoads = 4;

  /// A short step keeps the stiffness of the longest, so that a pile stands at one height in any mix of
  /// steps.
  /// So does a short substep. Its b then falls below c, which is what damps the sway of a deep pile.
  Softness(SubstepSize size, float idle)
      : length(size.length),
        per_length(1 / length),
        bias_rate(kBiasRate * size.step_ratio * size.step_ratio * length * length),
        depth_per_impulse(kCompliance / ((1 - kCompliance) * bias_rate)),
        deepest_per_impulse(depth_per_impulse * (length < 1 ? kMostBiasInLoads : 1)),
        push_out_rate(kPushOutRate * size.step_ratio * length * length),
        idle_share(idle) {}

  float length;
  float per_length;
  float bias_rate;            ///< b in the formula. c is `kCompliance`.
  float depth_per_impulse;    ///< The depth at which an impulse of 1 is steady.
  float deepest_per_impulse;  ///< d in the formula.
  float push_out_rate;
  float idle_share;  ///< As in `Manifolds`.
};

/// The bodies and the plane of some manifolds, one in each lane.
template <class D, class V = hn::Vec<D>>
struct ContactLanes {
  BodyLanes<D> a;
  BodyLanes<D> b;
  V normal_x;
  V normal_y;
  V share_a;
  V share_b;

  /// v·n, which is positive if the bodies part.
  [[nodiscard]] HWY_INLINE V normal_velocity() const {
    return dot(normal_x, normal_y, hn::Sub(b.velocity_x, a.velocity_x), hn::Sub(b.velocity_y, a.velocity_y));
  }
  /// v·t.
  [[nodiscard]] HWY_INLINE V tangent_velocity() const {
    return dot(hn::Neg(normal_y), normal_x, hn::Sub(b.velocity_x, a.velocity_x),
               hn::Sub(b.velocity_y, a.velocity_y));
  }
  /// The separation now, from that at the start of the step. The plane stays fixed while the bodies move.
  [[nodiscard]] HWY_INLINE V current_separation(V at_start) const {
    return hn::Add(at_start,
                   dot(normal_x, normal_y, hn::Sub(b.moved_x, a.moved_x), hn::Sub(b.moved_y, a.moved_y)));
  }

  HWY_INLINE void apply_impulse(V x, V y) {
    a.velocity_x = hn::Sub(a.velocity_x, hn::Mul(x, share_a));
    a.velocity_y = hn::Sub(a.velocity_y, hn::Mul(y, share_a));
    b.velocity_x = hn::Add(b.velocity_x, hn::Mul(x, share_b));
    b.velocity_y = hn::Add(b.velocity_y, hn::Mul(y, share_b));
  }
  /// Moves the bodies apart along the normal, and leaves their velocities alone.
  HWY_INLINE void move_apart(V distance) {
    const V x = hn::Mul(normal_x, distance);
    const V y = hn::Mul(normal_y, distance);
    a.moved_x = hn::Sub(a.moved_x, hn::Mul(x, share_a));
    a.moved_y = hn::Sub(a.moved_y, hn::Mul(y, share_a));
    b.moved_x = hn::Add(b.moved_x, hn::Mul(x, share_b));
    b.moved_y = hn::Add(b.moved_y, hn::Mul(y, share_b));
  }

  static HWY_INLINE V dot(V ax, V ay, V bx, V by) { return hn::Add(hn::Mul(ax, bx), hn::Mul(ay, by)); }
};

/// max(value, 0). `Max` is not used, as instruction sets differ in the sign of the zero that it gives.
template <class D>
HWY_INLINE hn::Vec<D> positive_part(D d, hn::Vec<D> value) {
  return hn::IfThenElseZero(hn::Gt(value, hn::Zero(d)), value);
}

/// The non-penetration constraint. Returns the new accumulated normal impulse.
template <SolverPass kPass, class D, class V = hn::Vec<D>>
HWY_INLINE V solve_normal(D d, const Softness& softness, V impulse, V separation, V normal_velocity) {
  const V rigid = hn::Sub(impulse, hn::Add(normal_velocity, positive_part(d, separation)));
  if constexpr (kPass == SolverPass::kRelax) {
    // A contact that is not pushing has nothing to take back, and must not brake a pair that will bounce.
    const V rounding = positive_part(d, hn::Mul(normal_velocity, hn::Set(d, -softness.idle_share)));
    return hn::IfThenElseZero(hn::Gt(impulse, rounding), positive_part(d, rigid));
  } else {
    const V loaded_depth =
        hn::Min(hn::Neg(separation), hn::Mul(impulse, hn::Set(d, softness.deepest_per_impulse)));
    const V soft = hn::Mul(hn::Set(d, 1 - Softness::kCompliance),
                           hn::Add(rigid, hn::Mul(loaded_depth, hn::Set(d, softness.bias_rate))));
    return positive_part(d, hn::IfThenElse(hn::Gt(separation, hn::Zero(d)), rigid, soft));
  }
}

/// The friction constraint. Returns the new accumulated tangent impulse: the one that would stop the sliding,
/// limited to the friction times the normal impulse.
template <class V>
HWY_INLINE V solve_friction(V tangent_impulse, V tangent_velocity, V friction, V normal_impulse) {
  const V limit = hn::Mul(friction, normal_impulse);
  const V sticking = hn::Sub(tangent_impulse, tangent_velocity);
  return hn::IfThenElse(hn::Lt(hn::Abs(sticking), limit), sticking, hn::CopySignToAbs(limit, sticking));
}

/// How far to move two bodies apart: a share of the overlap that their load does not account for.
template <class D, class V = hn::Vec<D>>
HWY_INLINE V push_out(D d, const Softness& softness, V normal_impulse, V separation) {
  const V loaded_depth = hn::Mul(normal_impulse, hn::Set(d, softness.depth_per_impulse));
  return hn::Mul(positive_part(d, hn::Sub(hn::Neg(separation), loaded_depth)),
                 hn::Set(d, softness.push_out_rate));
}

template <SolverPass kPass, bool kFriction, class D>
HWY_INLINE void solve_lanes(D d, const Softness& softness, SolverBody* bodies, ManifoldBatch& batch,
                            FrictionBatch* friction, std::size_t lane) {
  const auto share = hn::Load(d, &batch.mass_share[lane]);
  ContactLanes<D> contact{load_bodies(d, bodies, &batch.a[lane]),
                          load_bodies(d, bodies, &batch.b[lane]),
                          hn::Load(d, &batch.normal_x[lane]),
                          hn::Load(d, &batch.normal_y[lane]),
                          share,
                          hn::Sub(hn::Set(d, 1), share)};

  // Warm starting applies the whole accumulated impulses. The other passes apply what they add to them.
  auto normal_impulse = hn::Load(d, &batch.normal_impulse[lane]);
  auto added_normal = normal_impulse;
  const auto length = hn::Set(d, softness.length);
  [[maybe_unused]] const auto per_length = hn::Set(d, softness.per_length);
  if constexpr (kPass != SolverPass::kWarmStart) {
    const auto separation = hn::Mul(contact.current_separation(hn::Load(d, &batch.separation[lane])),
                                    hn::Mul(per_length, per_length));
    normal_impulse = solve_normal<kPass>(d, softness, normal_impulse, separation,
                                         hn::Mul(contact.normal_velocity(), per_length));
    added_normal = hn::Sub(normal_impulse, added_normal);
    hn::Store(normal_impulse, d, &batch.normal_impulse[lane]);
    if constexpr (kPass == SolverPass::kRelax)
      contact.move_apart(push_out(d, softness, normal_impulse, separation));
  }
  auto added_x = hn::Mul(contact.normal_x, added_normal);
  auto added_y = hn::Mul(contact.normal_y, added_normal);

  if constexpr (kFriction) {
    auto added_tangent = hn::Load(d, &friction->tangent_impulse[lane]);
    if constexpr (kPass != SolverPass::kWarmStart) {
      const auto tangent_impulse =
          solve_friction(added_tangent, hn::Mul(contact.tangent_velocity(), per_length),
                         hn::Load(d, &friction->friction[lane]), normal_impulse);
      added_tangent = hn::Sub(tangent_impulse, added_tangent);
      hn::Store(tangent_impulse, d, &friction->tangent_impulse[lane]);
    }
    added_x = hn::Sub(added_x, hn::Mul(contact.normal_y, added_tangent));
    added_y = hn::Add(added_y, hn::Mul(contact.normal_x, added_tangent));
  }

  contact.apply_impulse(hn::Mul(added_x, length), hn::Mul(added_y, length));
  store_bodies(d, contact.a, bodies, &batch.a[lane]);
  store_bodies(d, contact.b, bodies, &batch.b[lane]);
}

template <SolverPass kPass, bool kFriction>
void solve_batches(const Softness softness, BatchRange range, Manifolds& manifolds, SolverBody* bodies) {
  const hn::CappedTag<float, kBatchSize> wide;
  ManifoldBatch* batches = manifolds.batches.data() + range.first;
  FrictionBatch* frictions = kFriction ? manifolds.frictions.data() + range.first : nullptr;
  for (std::size_t i = 0; i < range.wide_count; ++i) {
    for (std::size_t lane = 0; lane < kBatchSize; lane += hn::Lanes(wide))
      solve_lanes<kPass, kFriction>(wide, softness, bodies, batches[i], kFriction ? frictions + i : nullptr,
                                    lane);
  }
  for (std::size_t single = 0; single < range.overflow_count; ++single) {
    const std::size_t i = range.wide_count + single / kBatchSize;
    solve_lanes<kPass, kFriction>(hn::CappedTag<float, 1>(), softness, bodies, batches[i],
                                  kFriction ? frictions + i : nullptr, single % kBatchSize);
  }
}

template <SolverPass kPass>
void run_pass(const Softness& softness, BatchRange range, Manifolds& manifolds, SolverBody* bodies) {
  if (manifolds.frictions.empty()) return solve_batches<kPass, false>(softness, range, manifolds, bodies);
  solve_batches<kPass, true>(softness, range, manifolds, bodies);
}

void solve_contacts(SolverPass pass, SubstepSize size, BatchRange range, Manifolds& manifolds,
                    SolverBody* bodies) {
  const Softness softness(size, manifolds.idle_share);
  if (pass == SolverPass::kWarmStart)
    return run_pass<SolverPass::kWarmStart>(softness, range, manifolds, bodies);
  if (pass == SolverPass::kSolve) return run_pass<SolverPass::kSolve>(softness, range, manifolds, bodies);
  run_pass<SolverPass::kRelax>(softness, range, manifolds, bodies);
}

}  // namespace
}  // namespace jostle::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace jostle::detail {

HWY_EXPORT(solve_contacts);

void solve_contacts(SolverPass pass, SubstepSize size, BatchRange range, Manifolds& manifolds,
                    SolverBody* bodies) {
  HWY_DYNAMIC_DISPATCH(solve_contacts)(pass, size, range, manifolds, bodies);
}

}  // namespace jostle::detail
#endif
