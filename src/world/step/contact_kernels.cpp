#include "world/step/contact_kernels.hpp"

#include "world/step/contact_batch.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "world/step/contact_kernels.cpp"
#include <hwy/foreach_target.h>  // Must come before highway.h.

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace jostle::detail::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Doubles = hn::CappedTag<double, 8>;
using V = hn::Vec<Doubles>;

HWY_INLINE V dot(V ax, V ay, V bx, V by) { return hn::Add(hn::Mul(ax, bx), hn::Mul(ay, by)); }

/// When circles first touch or, failing that, are nearest, from 0 to `dt`. It is 0 for those that overlap.
HWY_INLINE V time_of_approach(V x, V y, V closing_x, V closing_y, V radii, V dt) {
  const V zero = hn::Zero(Doubles());
  const V excess = hn::Sub(dot(x, y, x, y), hn::Mul(radii, radii));
  const V toward = dot(x, y, closing_x, closing_y);
  const V speed = dot(closing_x, closing_y, closing_x, closing_y);
  const V discriminant = hn::Sub(hn::Mul(toward, toward), hn::Mul(speed, excess));
  const auto hits = hn::Gt(discriminant, zero);
  const V root = hn::Sqrt(hn::IfThenElseZero(hits, discriminant));
  const V time =
      hn::Div(hn::IfThenElse(hits, excess, toward), hn::IfThenElse(hits, hn::Add(toward, root), speed));
  return hn::IfThenElseZero(hn::And(hn::Gt(excess, zero), hn::Gt(toward, zero)),
                            hn::IfThenElse(hn::Lt(time, dt), time, dt));
}

void find_planes(CirclePairs& pairs, std::size_t count, double dt) {
  const Doubles d;
  const hn::Rebind<float, Doubles> narrow;
  for (std::size_t i = 0; i < count; i += hn::Lanes(d)) {
    const V x = hn::Load(d, &pairs.offset_x[i]);
    const V y = hn::Load(d, &pairs.offset_y[i]);
    const V closing_x = hn::Load(d, &pairs.closing_x[i]);
    const V closing_y = hn::Load(d, &pairs.closing_y[i]);
    const V radii = hn::Load(d, &pairs.radii[i]);
    const V from = hn::Load(d, &pairs.from_time[i]);
    const V time = hn::Add(
        from, time_of_approach(hn::Sub(x, hn::Mul(closing_x, from)), hn::Sub(y, hn::Mul(closing_y, from)),
                               closing_x, closing_y, radii, hn::Sub(hn::Set(d, dt), from)));
    const V then_x = hn::Sub(x, hn::Mul(closing_x, time));
    const V then_y = hn::Sub(y, hn::Mul(closing_y, time));
    const V squared = dot(then_x, then_y, then_x, then_y);
    const auto apart = hn::Gt(squared, hn::Zero(d));
    const V inverse = hn::Div(hn::Set(d, 1), hn::Sqrt(squared));
    const V normal_x = hn::IfThenElseZero(apart, hn::Mul(then_x, inverse));
    const V normal_y = hn::IfThenElse(apart, hn::Mul(then_y, inverse), hn::Set(d, 1));
    const V gap = hn::Mul(hn::Sub(dot(normal_x, normal_y, x, y), radii), hn::Set(d, kSubsteps / dt));
    hn::Store(hn::DemoteTo(narrow, normal_x), narrow, &pairs.normal_x[i]);
    hn::Store(hn::DemoteTo(narrow, normal_y), narrow, &pairs.normal_y[i]);
    hn::Store(hn::DemoteTo(narrow, gap), narrow, &pairs.gap[i]);
  }
}

void find_entries(const ContactHistory& history, std::span<const Pair> pairs, const std::uint32_t* old_slots,
                  std::uint32_t* entries) {
  const hn::CappedTag<std::uint32_t, ContactHistory::kPadding> d;
  const std::uint32_t slot_count = history.slot_count();
  const std::uint32_t* starts = history.starts.data();
  const std::uint32_t* others = history.others.data();
  for (const Pair pair : pairs) {
    const std::uint32_t a = old_slots[pair.a];
    const std::uint32_t b = old_slots[pair.b];
    const std::uint32_t high = a > b ? a : b;
    const std::uint32_t low = a ^ b ^ high;
    if (HWY_UNLIKELY(high >= slot_count || starts[low + 1] - starts[low] > hn::Lanes(d))) {
      *entries++ = history.find(low, high);
      continue;
    }
    std::uint8_t matches[8];  // NOLINT(*-avoid-c-arrays): Highway may write a whole word
    hn::StoreMaskBits(d, hn::Eq(hn::LoadU(d, others + starts[low]), hn::Set(d, high)), matches);
    const auto entry =
        static_cast<std::uint32_t>(starts[low] + hwy::Num0BitsBelowLS1Bit_Nonzero32(matches[0] | 0x100U));
    *entries++ = entry | (0U - static_cast<std::uint32_t>(entry >= starts[low + 1]));
  }
}

}  // namespace
}  // namespace jostle::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace jostle::detail {

HWY_EXPORT(find_planes);
HWY_EXPORT(find_entries);

void find_planes(CirclePairs& pairs, std::size_t count, double dt) {
  HWY_DYNAMIC_DISPATCH(find_planes)(pairs, count, dt);
}

void find_entries(const ContactHistory& history, std::span<const Pair> pairs, const std::uint32_t* old_slots,
                  std::uint32_t* entries) {
  HWY_DYNAMIC_DISPATCH(find_entries)(history, pairs, old_slots, entries);
}

}  // namespace jostle::detail
#endif
