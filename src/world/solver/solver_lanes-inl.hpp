// Moves bodies between their array and SIMD lanes. Hardware gathers and scatters are several times slower
// than loading each body whole and transposing.

// Highway includes this file once for each instruction set.
#if defined(JOSTLE_SOLVER_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef JOSTLE_SOLVER_LANES_INL
#undef JOSTLE_SOLVER_LANES_INL
#else
#define JOSTLE_SOLVER_LANES_INL
#endif

#include "world/solver/solver_body.hpp"

#include <hwy/highway.h>

#include <cstdint>

HWY_BEFORE_NAMESPACE();
namespace jostle::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// One `SolverBody` in each lane.
template <class D>
struct BodyLanes {
  hn::Vec<D> velocity_x;
  hn::Vec<D> velocity_y;
  hn::Vec<D> moved_x;
  hn::Vec<D> moved_y;
};

#if HWY_TARGET != HWY_SCALAR
/// Transposes each block of four lanes.
template <class D>
HWY_INLINE BodyLanes<D> transposed(D d, const BodyLanes<D>& rows) {
  const hn::Repartition<double, D> pairs;
  const auto low_01 = hn::BitCast(pairs, hn::InterleaveLower(d, rows.velocity_x, rows.velocity_y));
  const auto low_23 = hn::BitCast(pairs, hn::InterleaveLower(d, rows.moved_x, rows.moved_y));
  const auto high_01 = hn::BitCast(pairs, hn::InterleaveUpper(d, rows.velocity_x, rows.velocity_y));
  const auto high_23 = hn::BitCast(pairs, hn::InterleaveUpper(d, rows.moved_x, rows.moved_y));
  return {hn::BitCast(d, hn::InterleaveLower(pairs, low_01, low_23)),
          hn::BitCast(d, hn::InterleaveUpper(pairs, low_01, low_23)),
          hn::BitCast(d, hn::InterleaveLower(pairs, high_01, high_23)),
          hn::BitCast(d, hn::InterleaveUpper(pairs, high_01, high_23))};
}

/// Every fourth body of `slots`, one in each block.
template <class D>
HWY_INLINE hn::Vec<D> load_row(D d, const SolverBody* bodies, const std::uint32_t* slots) {
  if constexpr (hn::MaxLanes(D()) == 4) {
    return hn::Load(d, &bodies[*slots].velocity_x);
  } else {
    const hn::Half<D> half;
    return hn::Combine(d, load_row(half, bodies, slots + hn::Lanes(half)), load_row(half, bodies, slots));
  }
}

template <class D>
HWY_INLINE void store_row(D d, hn::Vec<D> row, SolverBody* bodies, const std::uint32_t* slots) {
  if constexpr (hn::MaxLanes(D()) == 4) {
    hn::Store(row, d, &bodies[*slots].velocity_x);
  } else {
    const hn::Half<D> half;
    store_row(half, hn::LowerHalf(half, row), bodies, slots);
    store_row(half, hn::UpperHalf(half, row), bodies, slots + hn::Lanes(half));
  }
}
#endif

template <class D>
HWY_INLINE BodyLanes<D> load_bodies(D d, const SolverBody* bodies, const std::uint32_t* slots) {
#if HWY_TARGET != HWY_SCALAR
  if constexpr (hn::MaxLanes(D()) > 1) {
    return transposed(d, {load_row(d, bodies, slots), load_row(d, bodies, slots + 1),
                          load_row(d, bodies, slots + 2), load_row(d, bodies, slots + 3)});
  }
#endif
  const SolverBody& body = bodies[*slots];
  return {hn::Set(d, body.velocity_x), hn::Set(d, body.velocity_y), hn::Set(d, body.moved_x),
          hn::Set(d, body.moved_y)};
}

template <class D>
HWY_INLINE void store_bodies([[maybe_unused]] D d, const BodyLanes<D>& lanes, SolverBody* bodies,
                             const std::uint32_t* slots) {
#if HWY_TARGET != HWY_SCALAR
  if constexpr (hn::MaxLanes(D()) > 1) {
    const BodyLanes<D> rows = transposed(d, lanes);
    store_row(d, rows.velocity_x, bodies, slots);
    store_row(d, rows.velocity_y, bodies, slots + 1);
    store_row(d, rows.moved_x, bodies, slots + 2);
    store_row(d, rows.moved_y, bodies, slots + 3);
    return;
  }
#endif
  bodies[*slots] = {hn::GetLane(lanes.velocity_x), hn::GetLane(lanes.velocity_y), hn::GetLane(lanes.moved_x),
                    hn::GetLane(lanes.moved_y)};
}

}  // namespace jostle::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
