// Loads bodies that lie anywhere in their arrays into SIMD lanes.

// Highway includes this file once for each instruction set.
#if defined(JOSTLE_PAIR_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef JOSTLE_PAIR_LANES_INL
#undef JOSTLE_PAIR_LANES_INL
#else
#define JOSTLE_PAIR_LANES_INL
#endif

#include "world/bodies/body_lanes-inl.hpp"
#include "world/bodies/tolerance.hpp"
#include "world/narrow_phase/pair_block.hpp"

HWY_BEFORE_NAMESPACE();
namespace jostle::detail::HWY_NAMESPACE {

using V = hn::Vec<Doubles>;
using Vecs = VecLanes<Doubles>;
using Floats = hn::Rebind<float, Doubles>;
using Slots = hn::Rebind<std::int32_t, Doubles>;

#if HWY_TARGET != HWY_SCALAR
/// Two doubles from every second of `slots`. `field` is in the first of an array of records.
template <std::size_t kDoubles, class D>
HWY_INLINE hn::Vec<D> load_row(D d, const double* field, const std::int32_t* slots) {
  if constexpr (hn::MaxLanes(D()) == 2) {
    return hn::Load(d, field + kDoubles * static_cast<std::size_t>(*slots));
  } else {
    const hn::Half<D> half;
    return hn::Combine(d, load_row<kDoubles>(half, field, slots + hn::Lanes(half)),
                       load_row<kDoubles>(half, field, slots));
  }
}
#endif

/// Two adjoining doubles of each record of `kDoubles`. Loading them whole is several times faster than two
/// gathers.
template <std::size_t kDoubles = 4>
HWY_INLINE Vecs gather_pairs(const double* field, const std::int32_t* slots) {
  const Doubles d;
#if HWY_TARGET == HWY_SCALAR
  return {hn::LoadU(d, field + kDoubles * static_cast<std::size_t>(*slots)),
          hn::LoadU(d, field + kDoubles * static_cast<std::size_t>(*slots) + 1)};
#else
  const V even = load_row<kDoubles>(d, field, slots);
  const V odd = load_row<kDoubles>(d, field, slots + 1);
  return {hn::InterleaveLower(d, even, odd), hn::InterleaveUpper(d, even, odd)};
#endif
}

HWY_INLINE Vecs load_column(const VecColumn& column, std::size_t i) {
  return {hn::Load(Doubles(), &column.x[i]), hn::Load(Doubles(), &column.y[i])};
}

using Mask = hn::Mask<Doubles>;

HWY_INLINE Vecs select(Mask first, const Vecs& a, const Vecs& b) {
  return {hn::IfThenElse(first, a.x, b.x), hn::IfThenElse(first, a.y, b.y)};
}

/// max(value, 0). `Max` is not used, as instruction sets differ in the sign of the zero that it gives.
HWY_INLINE V positive_part(V value) { return hn::IfThenElseZero(hn::Gt(value, hn::Zero(Doubles())), value); }

/// Like `Torus::shortest`, along one axis.
HWY_INLINE V shortest(V offset, double period) {
  const Doubles d;
  const auto far = hn::Gt(hn::Abs(offset), hn::Set(d, period / 2));
  return hn::Sub(offset, hn::IfThenElseZero(far, hn::CopySignToAbs(hn::Set(d, period), offset)));
}

/// Sets the bits of the lanes in `mask`, from bit `first`.
HWY_INLINE void mark(std::uint64_t& bits, Mask mask, std::size_t first) {
  std::array<std::uint8_t, 8> bytes{};
  hn::StoreMaskBits(Doubles(), mask, bytes.data());
  bits |= std::uint64_t{bytes[0]} << first;
}

/// Whether neither body has any of the flags.
HWY_INLINE Mask both_lack(V kind_a, V kind_b, unsigned flags) {
  return TraitLanes<Doubles>{.kind = hn::BitCast(hn::RebindToUnsigned<Doubles>(), hn::Or(kind_a, kind_b))}
      .lacks(flags);
}

/// Like `tolerance`, for two circles.
HWY_INLINE V circle_tolerance(V radius_a, V radius_b, const Vecs& position) {
  return hn::Max(hn::Mul(hn::Min(radius_a, radius_b), hn::Set(Doubles(), 2 * kToleranceShare)),
                 position.noise());
}

/// The inverse masses of two bodies as they act on each other: 0 for the one of the higher rank.
struct InverseMasses {
  hn::Vec<Floats> a;
  hn::Vec<Floats> b;
};

HWY_INLINE InverseMasses inverse_masses_of(V kind_a, V kind_b) {
  const hn::RebindToUnsigned<Doubles> words;
  const hn::RebindToUnsigned<Floats> halves;
  const Floats f;
  const auto word_a = hn::BitCast(words, kind_a);
  const auto word_b = hn::BitCast(words, kind_b);
  const auto rank_a = hn::BitCast(Slots(), hn::TruncateTo(halves, ranks_in(words, word_a)));
  const auto rank_b = hn::BitCast(Slots(), hn::TruncateTo(halves, ranks_in(words, word_b)));
  return {hn::IfThenZeroElse(hn::RebindMask(f, hn::Gt(rank_a, rank_b)),
                             hn::BitCast(f, hn::TruncateTo(halves, word_a))),
          hn::IfThenZeroElse(hn::RebindMask(f, hn::Gt(rank_b, rank_a)),
                             hn::BitCast(f, hn::TruncateTo(halves, word_b)))};
}

/// Multiplies the solver's impulse by the pair's `effective_mass`.
HWY_INLINE V true_impulse(V impulse, V kind_a, V kind_b) {
  const InverseMasses inverse = inverse_masses_of(kind_a, kind_b);
  return hn::Div(impulse, hn::Add(hn::PromoteTo(Doubles(), inverse.a), hn::PromoteTo(Doubles(), inverse.b)));
}

}  // namespace jostle::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
