#include "world/narrow_phase/circle_kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "world/narrow_phase/circle_kernels.cpp"
#include <hwy/foreach_target.h>  // Must come before highway.h.

#include <hwy/highway.h>

#include "world/narrow_phase/pair_lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace jostle::detail::HWY_NAMESPACE {
namespace {

/// How the first circle passes the second, on a straight path relative to it. They touch at the lesser root
/// of |offset − displacement t|² = radii². That root is `excess / reach`, in which no like numbers are
/// subtracted.
struct Pass {
  Mask hits;
  V excess;
  V reach;
  V root;  ///< Of the discriminant. It is the displacement along the normal at the hit, times the radii.
};

/// Pairs of circles at the start of the step.
struct CircleLanes {
  HWY_INLINE CircleLanes(const BodyColumns& in, const std::int32_t* a, const std::int32_t* b)
      : traits_a(gather_pairs(&in.traits->radius, a)),
        traits_b(gather_pairs(&in.traits->radius, b)),
        start_a(gather_pairs(&in.starts->position.x, a)),
        start_b(gather_pairs(&in.starts->position.x, b)),
        velocity_a(gather_pairs(&in.starts->velocity.x, a)),
        closing(velocity_a - gather_pairs(&in.starts->velocity.x, b)),
        offset(start_b - start_a),
        radii(hn::Add(traits_a.x, traits_b.x)),
        excess(hn::Sub(offset.dot(offset), hn::Mul(radii, radii))) {}

  [[nodiscard]] HWY_INLINE Mask are_straight_circles() const {
    return both_lack(traits_a.y, traits_b.y, flag::kShaped | flag::kDeflected);
  }

  [[nodiscard]] HWY_INLINE Pass pass(const Vecs& displacement) const {
    const V toward = offset.dot(displacement);
    const V beside = hn::Sub(hn::Mul(offset.x, displacement.y), hn::Mul(offset.y, displacement.x));
    const V discriminant =
        hn::Sub(hn::Mul(hn::Mul(radii, radii), displacement.dot(displacement)), hn::Mul(beside, beside));
    const V root = hn::Sqrt(hn::Abs(discriminant));
    const V reach = hn::Add(toward, root);
    const Mask aimed = hn::Gt(hn::Min(toward, discriminant), hn::Zero(Doubles()));
    return {hn::And(aimed, hn::Le(excess, reach)), positive_part(excess), reach, root};
  }

  /// Whether they are within the tolerance both before and after.
  [[nodiscard]] HWY_INLINE Mask rest(const Vecs& displacement) const {
    const V reach = hn::Add(radii, circle_tolerance(traits_a.x, traits_b.x, start_a));
    const Vecs after = offset - displacement;
    return hn::Le(hn::Max(offset.dot(offset), after.dot(after)), hn::Mul(reach, reach));
  }

  Vecs traits_a;  ///< The radius, and the kind.
  Vecs traits_b;
  Vecs start_a;
  Vecs start_b;
  Vecs velocity_a;
  Vecs closing;
  Vecs offset;
  V radii;
  V excess;  ///< Negative if they overlap.
};

/// How far into the step some pairs are when they meet.
struct Progress {
  Mask met;
  V time;
  Vecs travel;  ///< Of the first circle in the whole step.
  Vecs displacement;
};

/// The solver has slowed a pair that pressed, so its motion from before the solver tells when it met.
HWY_INLINE Progress progress_of(const BodyColumns& in, const CircleLanes& pair, Mask pressed,
                                const std::int32_t* a, const std::int32_t* b) {
  const Mask overlap = hn::Lt(pair.excess, hn::Zero(Doubles()));
  const Vecs travel = gather_pairs(&in.ends->position.x, a) - pair.start_a;
  const Vecs displacement = travel - (gather_pairs(&in.ends->position.x, b) - pair.start_b);
  const Vecs plan = pair.closing * in.dt;
  const Pass planned = pair.pass(plan);
  const Pass real = pair.pass(displacement);
  const Mask as_planned = hn::And(pressed, planned.hits);
  const Mask hits = hn::Or(as_planned, real.hits);
  const V time = hn::Div(real.excess, hn::IfThenElse(as_planned, planned.reach, real.reach));
  return {hn::Or(hn::Or(overlap, pressed), hn::Or(hits, pair.rest(displacement))),
          hn::IfThenElseZero(hits, time), select(as_planned, pair.velocity_a * in.dt, travel),
          select(as_planned, plan, displacement)};
}

HWY_INLINE void write_contacts(const CircleLanes& pair, const Progress& progress, ContactColumns& out,
                               std::size_t i) {
  const Doubles d;
  const Vecs offset = pair.offset - progress.displacement * progress.time;
  const V distance = hn::Sqrt(offset.dot(offset));
  const Vecs normal = select(hn::Gt(distance, hn::Zero(d)),
                             {hn::Div(offset.x, distance), hn::Div(offset.y, distance)}, Vecs::all({0, 1}));
  const V depth = hn::Sub(pair.radii, distance);
  const Vecs point = pair.start_a + progress.travel * progress.time +
                     normal * hn::Sub(pair.traits_a.x, hn::Mul(depth, hn::Set(d, 0.5)));
  hn::Store(normal.x, d, &out.normal_x[i]);
  hn::Store(normal.y, d, &out.normal_y[i]);
  hn::Store(point.x, d, &out.point_x[i]);
  hn::Store(point.y, d, &out.point_y[i]);
  hn::Store(hn::IfThenElseZero(hn::Eq(progress.time, hn::Zero(d)), positive_part(depth)), d, &out.depth[i]);
  hn::Store(progress.time, d, &out.time[i]);
  hn::Store(pair.closing.dot(normal), d, &out.approach_speed[i]);
}

BlockResult find_circle_contacts(const BodyColumns& bodies, const PairBlock& pairs,
                                 ContactColumns& contacts) {
  const Doubles d;
  const BodyColumns in = bodies;
  BlockResult result;
  for (std::size_t i = 0, size = pairs.size; i < size; i += hn::Lanes(d)) {
    const CircleLanes pair(in, &pairs.a[i], &pairs.b[i]);
    const V impulse = hn::PromoteTo(d, hn::Load(Floats(), &pairs.impulses[i]));
    const Progress progress = progress_of(in, pair, hn::Gt(impulse, hn::Zero(d)), &pairs.a[i], &pairs.b[i]);
    write_contacts(pair, progress, contacts, i);
    hn::Store(true_impulse(impulse, pair.traits_a.y, pair.traits_b.y), d, &contacts.impulse[i]);
    mark(result.handled, pair.are_straight_circles(), i);
    mark(result.met, progress.met, i);
  }
  return result;
}

BlockResult find_circle_impacts(const BodyColumns& bodies, const PairBlock& pairs, double least_speed,
                                Column<double>& times) {
  const Doubles d;
  const BodyColumns in = bodies;
  BlockResult result;
  for (std::size_t i = 0, size = pairs.size; i < size; i += hn::Lanes(d)) {
    const CircleLanes pair(in, &pairs.a[i], &pairs.b[i]);
    const Pass pass = pair.pass(pair.closing * in.dt);
    const Mask fast_enough = hn::Ge(pass.root, hn::Mul(pair.radii, hn::Set(d, least_speed * in.dt)));
    hn::Store(hn::Div(pass.excess, pass.reach), d, &times[i]);
    mark(result.handled, pair.are_straight_circles(), i);
    mark(result.met, hn::And(pass.hits, fast_enough), i);
  }
  return result;
}

}  // namespace
}  // namespace jostle::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace jostle::detail {

HWY_EXPORT(find_circle_contacts);
HWY_EXPORT(find_circle_impacts);

BlockResult find_circle_contacts(const BodyColumns& bodies, const PairBlock& pairs,
                                 ContactColumns& contacts) {
  return HWY_DYNAMIC_DISPATCH(find_circle_contacts)(bodies, pairs, contacts);
}

BlockResult find_circle_impacts(const BodyColumns& bodies, const PairBlock& pairs, double least_speed,
                                Column<double>& times) {
  return HWY_DYNAMIC_DISPATCH(find_circle_impacts)(bodies, pairs, least_speed, times);
}

}  // namespace jostle::detail
#endif
