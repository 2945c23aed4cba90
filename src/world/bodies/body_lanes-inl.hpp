// Loads bodies that lie side by side in their arrays into SIMD lanes.

// Highway includes this file once for each instruction set.
#if defined(JOSTLE_BODY_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef JOSTLE_BODY_LANES_INL
#undef JOSTLE_BODY_LANES_INL
#else
#define JOSTLE_BODY_LANES_INL
#endif

#include "core/buffer.hpp"
#include "core/parallel.hpp"
#include "world/bodies/body_traits.hpp"

#include <hwy/highway.h>

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

HWY_BEFORE_NAMESPACE();
namespace jostle::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Doubles = hn::CappedTag<double, 8>;

/// A `Vec2` in each lane.
template <class D>
struct VecLanes {
  hn::Vec<D> x;
  hn::Vec<D> y;

  static HWY_INLINE VecLanes all(Vec2 v) { return {hn::Set(D(), v.x), hn::Set(D(), v.y)}; }
  HWY_INLINE VecLanes operator+(const VecLanes& other) const {
    return {hn::Add(x, other.x), hn::Add(y, other.y)};
  }
  HWY_INLINE VecLanes operator-(const VecLanes& other) const {
    return {hn::Sub(x, other.x), hn::Sub(y, other.y)};
  }
  HWY_INLINE VecLanes operator*(hn::Vec<D> factor) const { return {hn::Mul(x, factor), hn::Mul(y, factor)}; }
  HWY_INLINE VecLanes operator*(double factor) const { return *this * hn::Set(D(), factor); }
  [[nodiscard]] HWY_INLINE hn::Vec<D> dot(const VecLanes& other) const {
    return hn::Add(hn::Mul(x, other.x), hn::Mul(y, other.y));
  }
  [[nodiscard]] HWY_INLINE hn::Vec<D> magnitude() const { return hn::Max(hn::Abs(x), hn::Abs(y)); }
  /// Like `taxicab_length`.
  [[nodiscard]] HWY_INLINE hn::Vec<D> taxicab() const { return hn::Add(hn::Abs(x), hn::Abs(y)); }
  /// Like `coordinate_noise`.
  [[nodiscard]] HWY_INLINE hn::Vec<D> noise() const {
    return hn::Mul(magnitude(), hn::Set(D(), kNoiseShare));
  }
};

template <class D>
struct MotionLanes {
  VecLanes<D> position;
  VecLanes<D> velocity;
};

template <class D>
HWY_INLINE MotionLanes<D> load_motions(D d, const Motion* motions) {
  MotionLanes<D> lanes;
  hn::LoadInterleaved4(d, &motions->position.x, lanes.position.x, lanes.position.y, lanes.velocity.x,
                       lanes.velocity.y);
  return lanes;
}

static_assert(std::endian::native == std::endian::little && offsetof(BodyTraits, inverse_mass) == 8 &&
                  offsetof(BodyTraits, restitution) == 16 && offsetof(BodyTraits, friction_root) == 20,
              "the kernels read BodyTraits as 64-bit words");

// The second word of `BodyTraits` is called its *kind*. From the lowest bit, it holds the inverse mass, the
// layer, the rank and the flags.
inline constexpr int kLayerShift = 32;
inline constexpr int kRankShift = kLayerShift + BodyTraits::kLayerBits;
inline constexpr int kFlagsShift = kRankShift + BodyTraits::kRankBits;

template <class Words>
HWY_INLINE hn::Vec<Words> layers_in(Words words, hn::Vec<Words> kind) {
  return hn::And(hn::ShiftRight<kLayerShift>(kind), hn::Set(words, kLayerCount - 1));
}

template <class Words>
HWY_INLINE hn::Vec<Words> ranks_in(Words words, hn::Vec<Words> kind) {
  return hn::And(hn::ShiftRight<kRankShift>(kind), hn::Set(words, BodyTraits::kUnpushedRank));
}

template <class D, class Words = hn::RebindToUnsigned<D>>
struct TraitLanes {
  hn::Vec<D> radius;
  hn::Vec<Words> kind;
  hn::Vec<Words> material;  ///< The restitution, then the root of the friction.

  /// The lanes that have none of the flags.
  [[nodiscard]] HWY_INLINE hn::Mask<D> lacks(unsigned flags) const {
    const Words words;
    return hn::RebindMask(
        D(), hn::Eq(hn::And(kind, hn::Set(words, std::uint64_t{flags} << kFlagsShift)), hn::Zero(words)));
  }
};

template <class D>
HWY_INLINE TraitLanes<D> load_traits(D d, const BodyTraits* traits) {
  const hn::RebindToUnsigned<D> words;
  std::array<hn::Vec<D>, 4> columns;  // NOLINT(*-member-init): loaded at once
  hn::LoadInterleaved4(d, &traits->radius, columns[0], columns[1], columns[2], columns[3]);
  return {columns[0], hn::BitCast(words, columns[1]), hn::BitCast(words, columns[2])};
}

/// The lanes that `within_limits` would leave as they are.
template <class D>
HWY_INLINE hn::Mask<D> is_within_limits(const VecLanes<D>& v) {
  return hn::Le(v.magnitude(), hn::Set(D(), limits::kMaxCoordinate));
}

/// A distance beyond which no wall can matter to a body in this step. It is more than the body's travel plus
/// `wall_margin`, so skipping the search for walls that are further away changes no result.
template <class D>
HWY_INLINE hn::Vec<D> wall_reach(D d, const MotionLanes<D>& start, hn::Vec<D> radius, double dt) {
  const auto travel = hn::Add(hn::Mul(start.velocity.taxicab(), hn::Set(d, dt)), start.position.noise());
  return hn::Add(hn::Add(travel, travel), hn::Mul(radius, hn::Set(d, kWallReachInRadii)));
}

/// Appends the slots of the lanes that are not in `usual`.
template <class D>
HWY_INLINE void list_others(D d, hn::Mask<D> usual, std::uint32_t first_slot, Buffer<std::uint32_t>& others) {
  if (hn::AllTrue(d, usual)) return;
  std::array<std::uint8_t, 8> bits{};
  hn::StoreMaskBits(d, hn::Not(usual), bits.data());
  for (unsigned rest = bits[0]; rest != 0; rest &= rest - 1) {
    others.push_back(first_slot + static_cast<std::uint32_t>(std::countr_zero(rest)));
  }
}

/// Calls `loop.run(d, slots)` on the slots that fill whole vectors, and then on the rest with one lane.
template <class Wide, class Loop>
HWY_INLINE void run_lanes(Loop&& loop, Range slots) {
  const auto split = static_cast<std::uint32_t>(slots.end - slots.size() % hn::Lanes(Wide()));
  loop.run(Wide(), Range{slots.begin, split});
  loop.run(hn::CappedTag<hn::TFromD<Wide>, 1>(), Range{split, slots.end});
}

}  // namespace jostle::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
