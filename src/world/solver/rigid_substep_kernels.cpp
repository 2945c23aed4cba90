#include "world/solver/rigid_substep_kernels.hpp"

#include "world/bodies/step_context.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "world/solver/rigid_substep_kernels.cpp"
#include <hwy/foreach_target.h>  // Must come before highway.h.

#include <hwy/highway.h>

#include "world/narrow_phase/wide-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace jostle::detail::HWY_NAMESPACE {
namespace {

// Every part of a twist is treated alike, so the arrays are read as plain floats.
constexpr std::size_t kFloatsPerTwist = sizeof(FloatTwist) / sizeof(float);
static_assert(kFloatsPerTwist * kTwistsAtOnce % kWidth == 0);

HWY_INLINE Wide floats_at(const FloatTwist* twists, std::size_t i) {
  return hn::Load(WideTag(), reinterpret_cast<const float*>(twists) + i);
}
HWY_INLINE void put_floats(Wide value, FloatTwist* twists, std::size_t i) {
  hn::Store(value, WideTag(), reinterpret_cast<float*>(twists) + i);
}

void accelerate(std::span<FloatTwist> velocities, const FloatTwist* gains, FloatTwist* pushes,
                bool takes_pushes_back) {
  for (std::size_t i = 0; i < velocities.size() * kFloatsPerTwist; i += kWidth) {
    const Wide velocity = floats_at(velocities.data(), i) + floats_at(gains, i) + floats_at(pushes, i);
    put_floats(velocity, velocities.data(), i);
    if (takes_pushes_back) put_floats(floats_at(pushes, i) - velocity, pushes, i);
  }
}

void take_back_pushes(std::span<const FloatTwist> velocities, FloatTwist* pushes) {
  for (std::size_t i = 0; i < velocities.size() * kFloatsPerTwist; i += kWidth)
    put_floats(floats_at(pushes, i) - floats_at(velocities.data(), i), pushes, i);
}

void advance(std::span<const FloatTwist> velocities, float substep, FloatTwist* pushes, FloatTwist* moves) {
  for (std::size_t i = 0; i < velocities.size() * kFloatsPerTwist; i += kWidth) {
    const Wide velocity = floats_at(velocities.data(), i);
    put_floats(floats_at(pushes, i) + velocity, pushes, i);
    put_floats(floats_at(moves, i) + velocity * wide(substep), moves, i);
  }
}

void move_freely(std::span<FloatTwist> velocities, const FloatTwist* gains, float substep,
                 FloatTwist* moves) {
  for (std::size_t i = 0; i < velocities.size() * kFloatsPerTwist; i += kWidth) {
    Wide velocity = floats_at(velocities.data(), i);
    Wide moved = wide(0);
    for (int count = 0; count < kFineSubsteps; ++count) {
      velocity = velocity + floats_at(gains, i);
      moved = moved + velocity * wide(substep);
    }
    put_floats(velocity, velocities.data(), i);
    put_floats(moved, moves, i);
  }
}

using DoubleTag = hn::CappedTag<double, 8>;
using HalfTag = hn::Rebind<float, DoubleTag>;

HWY_INLINE hn::Vec<DoubleTag> widened_at(const FloatTwist* twists, std::size_t i) {
  return hn::PromoteTo(DoubleTag(), hn::Load(HalfTag(), reinterpret_cast<const float*>(twists) + i));
}

void widen(std::span<const FloatTwist> twists, FineTwist* copies) {
  for (std::size_t i = 0; i < twists.size() * kFloatsPerTwist; i += hn::Lanes(DoubleTag()))
    hn::Store(widened_at(twists.data(), i), DoubleTag(), reinterpret_cast<double*>(copies) + i);
}

void catch_up(std::span<const FloatTwist> twists, const FineTwist* old, FineTwist* copies) {
  for (std::size_t i = 0; i < twists.size() * kFloatsPerTwist; i += hn::Lanes(DoubleTag())) {
    const auto copy = hn::Load(DoubleTag(), reinterpret_cast<const double*>(old) + i);
    const auto lacking = copy - hn::PromoteTo(DoubleTag(), hn::DemoteTo(HalfTag(), copy));
    hn::Store(widened_at(twists.data(), i) + lacking, DoubleTag(), reinterpret_cast<double*>(copies) + i);
  }
}

void narrow(const FineTwist* copies, std::span<FloatTwist> twists) {
  for (std::size_t i = 0; i < twists.size() * kFloatsPerTwist; i += hn::Lanes(DoubleTag())) {
    hn::Store(hn::DemoteTo(HalfTag(), hn::Load(DoubleTag(), reinterpret_cast<const double*>(copies) + i)),
              HalfTag(), reinterpret_cast<float*>(twists.data()) + i);
  }
}

}  // namespace
}  // namespace jostle::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace jostle::detail {

HWY_EXPORT(accelerate);
HWY_EXPORT(take_back_pushes);
HWY_EXPORT(advance);
HWY_EXPORT(move_freely);
HWY_EXPORT(widen);
HWY_EXPORT(catch_up);
HWY_EXPORT(narrow);

void widen(std::span<const FloatTwist> twists, FineTwist* copies) {
  HWY_DYNAMIC_DISPATCH(widen)(twists, copies);
}

void catch_up(std::span<const FloatTwist> twists, const FineTwist* old, FineTwist* copies) {
  HWY_DYNAMIC_DISPATCH(catch_up)(twists, old, copies);
}

void narrow(const FineTwist* copies, std::span<FloatTwist> twists) {
  HWY_DYNAMIC_DISPATCH(narrow)(copies, twists);
}

void accelerate(std::span<FloatTwist> velocities, const FloatTwist* gains, FloatTwist* pushes,
                bool takes_pushes_back) {
  HWY_DYNAMIC_DISPATCH(accelerate)(velocities, gains, pushes, takes_pushes_back);
}

void take_back_pushes(std::span<const FloatTwist> velocities, FloatTwist* pushes) {
  HWY_DYNAMIC_DISPATCH(take_back_pushes)(velocities, pushes);
}

void advance(std::span<const FloatTwist> velocities, float substep, FloatTwist* pushes, FloatTwist* moves) {
  HWY_DYNAMIC_DISPATCH(advance)(velocities, substep, pushes, moves);
}

void move_freely(std::span<FloatTwist> velocities, const FloatTwist* gains, float substep,
                 FloatTwist* moves) {
  HWY_DYNAMIC_DISPATCH(move_freely)(velocities, gains, substep, moves);
}

}  // namespace jostle::detail
#endif
