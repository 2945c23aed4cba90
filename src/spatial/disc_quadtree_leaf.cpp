#include "spatial/disc_quadtree_leaf.hpp"

#include <array>
#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "spatial/disc_quadtree_leaf.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace jostle::detail::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Doubles = hn::CappedTag<double, LeafDiscs::kPadding>;
using Vector = hn::Vec<Doubles>;

static_assert(DiscNode::kLeafSize <= PairBuffer::kHeadroom);

/// `Proximity::accepts` for the discs from `place` on, a bit for each lane.
HWY_INLINE std::uint64_t accepted(const LeafDiscs& discs, std::uint32_t place, Vector dx, Vector dy,
                                  double radius) {
  const Doubles d;
  const Vector radii = hn::Add(hn::LoadU(d, discs.radius + place), hn::Set(d, radius));
  const Vector reach = hn::Add(radii, hn::Set(d, discs.proximity.within));
  const Vector limit = hn::Mul(reach, reach);
  const Vector squared = hn::Add(hn::Mul(dx, dx), hn::Mul(dy, dy));
  std::array<std::uint8_t, 8> bits{};
  hn::StoreMaskBits(d, discs.proximity.inclusive ? hn::Le(squared, limit) : hn::Lt(squared, limit),
                    bits.data());
  return bits[0];
}

/// Drops the bits of the lanes that ran past a range, which must not be empty.
HWY_INLINE std::uint64_t trimmed(std::uint64_t bits, Range places) {
  return bits & (~std::uint64_t{0} >> (64 - places.size()));
}

/// A bit for each disc of `places` that makes a pair with the one described.
HWY_INLINE std::uint64_t partners(const LeafDiscs& discs, Range places, Vec2 center, double radius) {
  const Doubles d;
  std::uint64_t bits = 0;
  for (std::uint32_t place = places.begin; place < places.end; place += hn::Lanes(d)) {
    const Vector dx = hn::Sub(hn::LoadU(d, discs.x + place), hn::Set(d, center.x));
    const Vector dy = hn::Sub(hn::LoadU(d, discs.y + place), hn::Set(d, center.y));
    bits |= accepted(discs, place, dx, dy, radius) << (place - places.begin);
  }
  return trimmed(bits, places);
}

HWY_INLINE Vector offset_from(Vector value, double low, double high) {
  const Doubles d;
  return hn::Sub(value, hn::Min(hn::Max(value, hn::Set(d, low)), hn::Set(d, high)));
}

/// A bit for each disc of `places` that may make a pair with some disc of `node`.
HWY_INLINE std::uint64_t reaching(const LeafDiscs& discs, Range places, const DiscNode& node) {
  const Doubles d;
  const Aabb& box = node.centers;
  std::uint64_t bits = 0;
  for (std::uint32_t place = places.begin; place < places.end; place += hn::Lanes(d)) {
    const Vector dx = offset_from(hn::LoadU(d, discs.x + place), box.min.x, box.max.x);
    const Vector dy = offset_from(hn::LoadU(d, discs.y + place), box.min.y, box.max.y);
    bits |= accepted(discs, place, dx, dy, node.radius) << (place - places.begin);
  }
  return trimmed(bits, places);
}

HWY_INLINE std::uint32_t lowest_bit(std::uint64_t bits) {
  return static_cast<std::uint32_t>(std::countr_zero(bits));
}

HWY_INLINE void emit(std::uint32_t label, std::uint32_t first, std::uint64_t bits, PairBuffer& out) {
  Pair* cursor = out.cursor();
  // Most discs have up to two partners here. Writing two regardless spares a branch that is often wrong.
  for (int i = 0; i < 2; ++i) {
    *cursor = {label, first + lowest_bit(bits)};
    cursor += bits != 0 ? 1 : 0;
    bits &= bits - 1;
  }
  for (; bits != 0; bits &= bits - 1) *cursor++ = {label, first + lowest_bit(bits)};
  out.advance_to(cursor);
}

HWY_INLINE void pair_one(const LeafDiscs& discs, std::uint32_t place, Range others, PairBuffer& out) {
  emit(place, others.begin, partners(discs, others, {discs.x[place], discs.y[place]}, discs.radius[place]),
       out);
}

void within_leaf(LeafDiscs discs, Range places, PairBuffer& out) {
  for (std::uint32_t place = places.begin; place + 1 < places.end; ++place) {
    pair_one(discs, place, {place + 1, places.end}, out);
  }
}

void between_leaves(LeafDiscs discs, const DiscNode& a, const DiscNode& b, PairBuffer& out) {
  std::uint64_t rows = reaching(discs, a.places, b);
  const std::uint64_t columns = rows == 0 ? 0 : reaching(discs, b.places, a);
  if (columns == 0) return;
  const Range others{b.places.begin + lowest_bit(columns),
                     b.places.begin + static_cast<std::uint32_t>(std::bit_width(columns))};
  for (; rows != 0; rows &= rows - 1) pair_one(discs, a.places.begin + lowest_bit(rows), others, out);
}

void against_leaf(const LeafDiscs& discs, Range places, Vec2 center, double radius, std::uint32_t label,
                  PairBuffer& out) {
  emit(label, places.begin, partners(discs, places, center, radius), out);
}

}  // namespace
}  // namespace jostle::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace jostle::detail {

HWY_EXPORT(within_leaf);
HWY_EXPORT(between_leaves);
HWY_EXPORT(against_leaf);

void pair_within_leaf(const LeafDiscs& discs, const DiscNode& leaf, PairBuffer& out) {
  HWY_DYNAMIC_DISPATCH(within_leaf)(discs, leaf.places, out);
}

void pair_between_leaves(const LeafDiscs& discs, const DiscNode& a, const DiscNode& b, PairBuffer& out) {
  // The first leaf is taken a disc at a time. A giant there costs one pass, not one for each disc it covers.
  const bool swap = b.radius > a.radius;
  HWY_DYNAMIC_DISPATCH(between_leaves)(discs, swap ? b : a, swap ? a : b, out);
}

void probe_leaf(const LeafDiscs& discs, const DiscNode& leaf, Vec2 center, double radius, std::uint32_t label,
                PairBuffer& out) {
  HWY_DYNAMIC_DISPATCH(against_leaf)(discs, leaf.places, center, radius, label, out);
}

}  // namespace jostle::detail
#endif
