// Moves the bodies of joints between their arrays and SIMD lanes of doubles.

// Highway includes this file once for each instruction set.
#if defined(JOSTLE_JOINT_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef JOSTLE_JOINT_LANES_INL
#undef JOSTLE_JOINT_LANES_INL
#else
#define JOSTLE_JOINT_LANES_INL
#endif

#include "world/solver/rigid_lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace jostle::detail::HWY_NAMESPACE {

using FineTag = hn::CappedTag<double, 8>;
using Fine = hn::Vec<FineTag>;
using FineVec2 = Vec2Of<Fine>;
using FineTwists = TwistsOf<Fine>;
using FineRow = RowOf<Fine>;
using FineMobilities = MobilitiesOf<Fine>;
using FineWindow = WindowOf<Fine>;
inline constexpr std::size_t kFineWidth = hn::MaxLanes(FineTag());

HWY_INLINE Fine fine(double value) { return splat<Fine>(value); }

/// A twist is moved as two pairs of doubles, which is several times as fast as a hardware gather or scatter.
HWY_INLINE double* pair_in(FineTwist& twist, std::size_t pair) {
  return pair == 0 ? &twist.x : &twist.angular;
}

#if HWY_TARGET == HWY_SCALAR
HWY_INLINE FineVec2 load_pairs(FineTwist* twists, const std::uint32_t* numbers, std::size_t pair) {
  const double* from = pair_in(twists[*numbers], pair);
  return {fine(from[0]), fine(from[1])};
}

HWY_INLINE void store_pairs(const FineVec2& values, FineTwist* twists, const std::uint32_t* numbers,
                            std::size_t pair) {
  double* to = pair_in(twists[*numbers], pair);
  to[0] = hn::GetLane(values.x);
  to[1] = hn::GetLane(values.y);
}
#else
/// A pair of every second body of `numbers`, side by side.
template <class D>
HWY_INLINE hn::Vec<D> load_blocks(D d, FineTwist* twists, const std::uint32_t* numbers, std::size_t pair) {
  if constexpr (hn::MaxLanes(D()) == 2) {
    return hn::Load(d, pair_in(twists[*numbers], pair));
  } else {
    const hn::Half<D> half;
    return hn::Combine(d, load_blocks(half, twists, numbers + hn::Lanes(half), pair),
                       load_blocks(half, twists, numbers, pair));
  }
}

template <class D>
HWY_INLINE void store_blocks(D d, hn::Vec<D> blocks, FineTwist* twists, const std::uint32_t* numbers,
                             std::size_t pair) {
  if constexpr (hn::MaxLanes(D()) == 2) {
    hn::Store(blocks, d, pair_in(twists[*numbers], pair));
  } else {
    const hn::Half<D> half;
    store_blocks(half, hn::LowerHalf(half, blocks), twists, numbers, pair);
    store_blocks(half, hn::UpperHalf(half, blocks), twists, numbers + hn::Lanes(half), pair);
  }
}

HWY_INLINE FineVec2 load_pairs(FineTwist* twists, const std::uint32_t* numbers, std::size_t pair) {
  const FineTag d;
  const Fine even = load_blocks(d, twists, numbers, pair);
  const Fine odd = load_blocks(d, twists, numbers + 1, pair);
  return {hn::InterleaveLower(d, even, odd), hn::InterleaveUpper(d, even, odd)};
}

HWY_INLINE void store_pairs(const FineVec2& values, FineTwist* twists, const std::uint32_t* numbers,
                            std::size_t pair) {
  const FineTag d;
  store_blocks(d, hn::InterleaveLower(d, values.x, values.y), twists, numbers, pair);
  store_blocks(d, hn::InterleaveUpper(d, values.x, values.y), twists, numbers + 1, pair);
}
#endif

HWY_INLINE TwistOf<Fine> load_twist(FineTwist* twists, const std::uint32_t* numbers) {
  return {load_pairs(twists, numbers, 0), load_pairs(twists, numbers, 1).x};
}

HWY_INLINE void store_twist(const TwistOf<Fine>& value, FineTwist* twists, const std::uint32_t* numbers) {
  store_pairs(value.linear, twists, numbers, 0);
  store_pairs({value.angular, fine(0)}, twists, numbers, 1);
}

}  // namespace jostle::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
