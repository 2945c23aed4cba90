// Moves *quads*, which are four floats side by side, between memory and SIMD lanes. Hardware gathers and
// scatters are several times slower than loading each quad whole and transposing.

// Highway includes this file once for each instruction set.
#if defined(JOSTLE_QUAD_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef JOSTLE_QUAD_LANES_INL
#undef JOSTLE_QUAD_LANES_INL
#else
#define JOSTLE_QUAD_LANES_INL
#endif

#include <hwy/highway.h>

#include <array>
#include <cstddef>

HWY_BEFORE_NAMESPACE();
namespace jostle::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// One quad in each lane.
template <class D>
struct QuadLanes {
  hn::Vec<D> first;
  hn::Vec<D> second;
  hn::Vec<D> third;
  hn::Vec<D> fourth;
};

#if HWY_TARGET != HWY_SCALAR
/// Transposes each block of four lanes.
template <class D>
HWY_INLINE QuadLanes<D> transposed(D d, const QuadLanes<D>& rows) {
  const hn::Repartition<double, D> pairs;
  const auto low_01 = hn::BitCast(pairs, hn::InterleaveLower(d, rows.first, rows.second));
  const auto low_23 = hn::BitCast(pairs, hn::InterleaveLower(d, rows.third, rows.fourth));
  const auto high_01 = hn::BitCast(pairs, hn::InterleaveUpper(d, rows.first, rows.second));
  const auto high_23 = hn::BitCast(pairs, hn::InterleaveUpper(d, rows.third, rows.fourth));
  return {hn::BitCast(d, hn::InterleaveLower(pairs, low_01, low_23)),
          hn::BitCast(d, hn::InterleaveUpper(pairs, low_01, low_23)),
          hn::BitCast(d, hn::InterleaveLower(pairs, high_01, high_23)),
          hn::BitCast(d, hn::InterleaveUpper(pairs, high_01, high_23))};
}

/// The quad of every fourth lane from `lane` on, one in each block.
template <class D, class Address>
HWY_INLINE hn::Vec<D> load_row(D d, const Address& address_of, std::size_t lane) {
  if constexpr (hn::MaxLanes(D()) == 4) {
    return hn::LoadU(d, address_of(lane));
  } else {
    const hn::Half<D> half;
    return hn::Combine(d, load_row(half, address_of, lane + hn::Lanes(half)),
                       load_row(half, address_of, lane));
  }
}

template <class D, class Address>
HWY_INLINE void store_row(D d, hn::Vec<D> row, const Address& address_of, std::size_t lane) {
  if constexpr (hn::MaxLanes(D()) == 4) {
    hn::StoreU(row, d, address_of(lane));
  } else {
    const hn::Half<D> half;
    store_row(half, hn::LowerHalf(half, row), address_of, lane);
    store_row(half, hn::UpperHalf(half, row), address_of, lane + hn::Lanes(half));
  }
}
#endif

/// `address_of(lane)` points to the first float of that lane's quad.
template <class D, class Address>
HWY_INLINE QuadLanes<D> load_quads(D d, const Address& address_of) {
#if HWY_TARGET != HWY_SCALAR
  if constexpr (hn::MaxLanes(D()) > 1) {
    return transposed(d, {load_row(d, address_of, 0), load_row(d, address_of, 1), load_row(d, address_of, 2),
                          load_row(d, address_of, 3)});
  }
#endif
  std::array<float, 4> quad{};
  hwy::CopyBytes<sizeof(quad)>(address_of(0), quad.data());
  return {hn::Set(d, quad[0]), hn::Set(d, quad[1]), hn::Set(d, quad[2]), hn::Set(d, quad[3])};
}

template <class D, class Address>
HWY_INLINE void store_quads([[maybe_unused]] D d, const QuadLanes<D>& lanes, const Address& address_of) {
#if HWY_TARGET != HWY_SCALAR
  if constexpr (hn::MaxLanes(D()) > 1) {
    const QuadLanes<D> rows = transposed(d, lanes);
    store_row(d, rows.first, address_of, 0);
    store_row(d, rows.second, address_of, 1);
    store_row(d, rows.third, address_of, 2);
    store_row(d, rows.fourth, address_of, 3);
    return;
  }
#endif
  const std::array quad{hn::GetLane(lanes.first), hn::GetLane(lanes.second), hn::GetLane(lanes.third),
                        hn::GetLane(lanes.fourth)};
  hwy::CopyBytes<sizeof(quad)>(quad.data(), address_of(0));
}

}  // namespace jostle::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
