#include "world/narrow_phase/box_kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "world/narrow_phase/box_kernels.cpp"
#include <hwy/foreach_target.h>  // Must come before highway.h.

#include <hwy/highway.h>

#include "world/narrow_phase/pair_lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace jostle::detail::HWY_NAMESPACE {
namespace {

/// Boxes meet on their faces if those overlap by more than this share of the narrower box's width.
constexpr double kCornerShare = 0.01;

std::uint64_t collide_boxes(const BoxInput& input, BoxBlock& block) {
  const Doubles d;
  const BoxInput in = input;
  const V zero = hn::Zero(d);
  std::uint64_t sure = 0;
  for (std::size_t i = 0; i < block.slots.size; i += hn::Lanes(d)) {
    const std::int32_t* a = &block.slots.a[i];
    const std::int32_t* b = &block.slots.b[i];
    const Vecs half_a = gather_pairs<2>(&in.half_sizes->x, &block.shapes.a[i]);
    const Vecs half_b = gather_pairs<2>(&in.half_sizes->x, &block.shapes.b[i]);
    Vecs offset = gather_pairs(&in.starts->position.x, b) - gather_pairs(&in.starts->position.x, a);
    if (in.period != Vec2{}) offset = {shortest(offset.x, in.period.x), shortest(offset.y, in.period.y)};
    const Vecs travel =
        (gather_pairs(&in.starts->velocity.x, a) - gather_pairs(&in.starts->velocity.x, b)) * in.dt;

    const Vecs gaps = Vecs{hn::Abs(offset.x), hn::Abs(offset.y)} - (half_a + half_b);
    const Mask is_vertical = hn::Ge(gaps.y, gaps.x);
    const V along = hn::IfThenElse(is_vertical, offset.y, offset.x);
    const V sign = hn::CopySignToAbs(hn::Set(d, 1), along);
    const V gap = hn::IfThenElse(is_vertical, gaps.y, gaps.x);
    hn::Store(hn::IfThenZeroElse(is_vertical, sign), d, &block.normals.x[i]);
    hn::Store(hn::IfThenElseZero(is_vertical, sign), d, &block.normals.y[i]);
    hn::Store(gap, d, &block.gaps[i]);

    const V closing = sign * hn::IfThenElse(is_vertical, travel.y, travel.x);
    const V room = hn::Neg(hn::IfThenElse(is_vertical, gaps.x, gaps.y)) -
                   hn::Abs(hn::IfThenElse(is_vertical, travel.x, travel.y));
    const V half_width = hn::Min(hn::Min(half_a.x, half_a.y), hn::Min(half_b.x, half_b.y));
    const Mask stay_apart = gap > positive_part(closing);
    const Mask meet_on_faces =
        hn::And(room > half_width * hn::Set(d, 2 * kCornerShare), hn::Abs(along) > zero);
    mark(sure, hn::Or(stay_apart, meet_on_faces), i);
  }
  return sure & block.slots.all();
}

}  // namespace
}  // namespace jostle::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace jostle::detail {

HWY_EXPORT(collide_boxes);

std::uint64_t collide_boxes(const BoxInput& input, BoxBlock& block) {
  return HWY_DYNAMIC_DISPATCH(collide_boxes)(input, block);
}

}  // namespace jostle::detail
#endif
