#include "world/narrow_phase/capsule_kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "world/narrow_phase/capsule_kernels.cpp"
#include <hwy/foreach_target.h>  // Must come before highway.h.

#include <hwy/highway.h>

#include "core/division.hpp"
#include "world/narrow_phase/pair_lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace jostle::detail::HWY_NAMESPACE {
namespace {

/// Cores that are nearer than this share of the two radii together may cross, and the closed form does not
/// hold for those.
constexpr double kLeastCoreGapShare = 0.25;

HWY_INLINE V cross(const Vecs& a, const Vecs& b) { return a.x * b.y - a.y * b.x; }

/// `part / whole`, held between 0 and 1. `whole` may be 0.
HWY_INLINE V share(V part, V whole) {
  const V one = hn::Set(Doubles(), 1);
  const V ratio = positive_part(part / (whole + hn::Set(Doubles(), kTinyDivisor)));
  return hn::IfThenElse(ratio > one, one, ratio);
}

/// From the first core to the second, where they are nearest. It starts from where the two lines cross, and
/// then goes to the nearest point of each core in turn.
HWY_INLINE Vecs between_cores(const Vecs& along_a, const Vecs& along_b, const Vecs& between) {
  const V both = along_a.dot(along_b);
  const V sine = cross(along_a, along_b);
  const V start = share(cross(between, along_b) * sine, sine * sine);
  const V share_b = share(both * start - along_b.dot(between), along_b.dot(along_b));
  const V share_a = share(both * share_b + along_a.dot(between), along_a.dot(along_a));
  return between + along_b * share_b - along_a * share_a;
}

std::uint64_t collide_capsules(CapsuleBlock& block, std::uint32_t count) {
  const Doubles d;
  std::uint64_t sure = 0;
  for (std::size_t i = 0; i < count; i += hn::Lanes(d)) {
    const Vecs apart = between_cores(load_column(block.along_a, i), load_column(block.along_b, i),
                                     load_column(block.between, i));
    const V radii = hn::Load(d, &block.radii[i]);
    const V distance = hn::Sqrt(apart.dot(apart));
    const Vecs normal = apart * (hn::Set(d, 1) / distance);
    const V gap = distance - radii;
    hn::Store(normal.x, d, &block.normals.x[i]);
    hn::Store(normal.y, d, &block.normals.y[i]);
    hn::Store(gap, d, &block.gaps[i]);

    const Vecs travel = load_column(block.travel, i);
    const auto is_within = [&](double of_radii) HWY_ATTR {
      return travel.dot(travel) < radii * radii * hn::Set(d, of_radii * of_radii);
    };
    const Mask is_settled = hn::Or(gap < hn::Zero(d), hn::Ge(gap, normal.dot(travel)));
    const Mask holds = hn::Or(is_within(kCreepShare), hn::And(is_within(kMostTravelShare), is_settled));
    mark(sure, hn::And(distance > radii * hn::Set(d, kLeastCoreGapShare), holds), i);
  }
  return sure;
}

}  // namespace
}  // namespace jostle::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace jostle::detail {

HWY_EXPORT(collide_capsules);

std::uint64_t collide_capsules(CapsuleBlock& block, std::uint32_t count) {
  return HWY_DYNAMIC_DISPATCH(collide_capsules)(block, count);
}

}  // namespace jostle::detail
#endif
