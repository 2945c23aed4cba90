#include "core/direction_kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/direction_kernels.cpp"
#include <hwy/foreach_target.h>  // Must come before highway.h.

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace jostle::detail::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

void find_small_directions(SmallAngles& small) {
  const hn::CappedTag<double, 8> d;
  const auto one = hn::Set(d, 1);
  for (std::size_t i = 0; i < SmallAngles::kCount; i += hn::Lanes(d)) {
    const auto angle = hn::LoadU(d, &small.angles[i]);
    const auto square = angle * angle;
    auto cosine = one;
    auto sine = one;
    for (int power = kLastTaylorPower; power >= 2; power -= 2) {
      cosine = one - cosine * square / hn::Set(d, power * (power - 1));
      sine = one - sine * square / hn::Set(d, power * (power + 1));
    }
    hn::StoreU(cosine, d, &small.cosines[i]);
    hn::StoreU(sine * angle, d, &small.sines[i]);
  }
}

}  // namespace
}  // namespace jostle::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace jostle::detail {

HWY_EXPORT(find_small_directions);

void find_small_directions(SmallAngles& small) { HWY_DYNAMIC_DISPATCH(find_small_directions)(small); }

}  // namespace jostle::detail
#endif
