#include "world/narrow_phase/manifold_kernels.hpp"

#include "core/turned.hpp"

#include <algorithm>
#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "world/narrow_phase/manifold_kernels.cpp"
#include <hwy/foreach_target.h>  // Must come before highway.h.

#include <hwy/highway.h>

#include "world/narrow_phase/pair_lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace jostle::detail::HWY_NAMESPACE {
namespace {

/// Circles with the same centre part along the direction of their lane, so that a pile spreads into a disc
/// and not into a line. The first is (0, 1), and each is turned from the last by an angle that never repeats.
constexpr auto kPartingWays = [] {
  struct {
    Lanes<double> x{};
    Lanes<double> y{};
  } ways;
  Vec2 way{0, 1};
  for (std::size_t lane = 0; lane < kBatchSize; ++lane, way = turned(way, {-0.6, 0.8})) {
    ways.x[lane] = way.x;
    ways.y[lane] = way.y;
  }
  return ways;
}();

/// When circles first touch or, failing that, are nearest, from 0 to `duration`. It is 0 for those that
/// overlap or part. They touch at the lesser root of |offset − closing t|² = radii², which is written as
/// excess / (toward + √discriminant) so that no two like numbers are subtracted.
HWY_INLINE V time_of_approach(const Vecs& offset, const Vecs& closing, V radii, V duration) {
  const V zero = hn::Zero(Doubles());
  const V excess = hn::Sub(offset.dot(offset), hn::Mul(radii, radii));
  const V toward = offset.dot(closing);
  const V speed = closing.dot(closing);
  const V discriminant = hn::Sub(hn::Mul(toward, toward), hn::Mul(speed, excess));
  const auto hits = hn::Gt(discriminant, zero);
  const V root = hn::Sqrt(hn::IfThenElseZero(hits, discriminant));
  const V time =
      hn::Div(hn::IfThenElse(hits, excess, toward), hn::IfThenElse(hits, hn::Add(toward, root), speed));
  return hn::IfThenElseZero(hn::And(hn::Gt(excess, zero), hn::Gt(toward, zero)),
                            hn::IfThenElse(hn::Lt(time, duration), time, duration));
}

/// What the planes of some lanes are made from. The first body is at the origin.
struct PairLanes {
  Vecs offset;
  Vecs closing;
  V radii;
  V from_time;
};

HWY_INLINE PairLanes gather_lanes(const CircleInput& in, const std::int32_t* a, const std::int32_t* b,
                                  float* shares) {
  const Doubles d;
  const double* positions = &in.starts.data()->position.x;
  const double* velocities = &in.starts.data()->velocity.x;
  const Vecs traits_a = gather_pairs(&in.traits->radius, a);
  const Vecs traits_b = gather_pairs(&in.traits->radius, b);
  const InverseMasses inverse = inverse_masses_of(traits_a.y, traits_b.y);
  hn::Store(hn::Div(inverse.a, hn::Add(inverse.a, inverse.b)), Floats(), shares);
  PairLanes lanes{gather_pairs(positions, b) - gather_pairs(positions, a),
                  gather_pairs(velocities, a) - gather_pairs(velocities, b), hn::Add(traits_a.x, traits_b.x),
                  hn::Zero(d)};
  if (in.period != Vec2{})
    lanes.offset = {shortest(lanes.offset.x, in.period.x), shortest(lanes.offset.y, in.period.y)};
  if (in.leg_times != nullptr) {
    const auto later = hn::Max(hn::GatherIndex(Floats(), in.leg_times, hn::Load(Slots(), a)),
                               hn::GatherIndex(Floats(), in.leg_times, hn::Load(Slots(), b)));
    lanes.from_time = hn::Mul(hn::PromoteTo(d, later), hn::Set(d, in.dt));
  }
  return lanes;
}

HWY_INLINE void write_planes(const PairLanes& pair, double dt, ManifoldBatch& batch, std::size_t lane) {
  const Doubles d;
  const Floats f;
  const Vecs start = pair.offset - pair.closing * pair.from_time;
  const Vecs then = start - pair.closing * time_of_approach(start, pair.closing, pair.radii,
                                                            hn::Sub(hn::Set(d, dt), pair.from_time));
  const V squared = then.dot(then);
  const auto apart = hn::Gt(squared, hn::Zero(d));
  const Vecs unit = then * hn::Div(hn::Set(d, 1), hn::Sqrt(squared));
  const Vecs normal{hn::IfThenElse(apart, unit.x, hn::LoadU(d, &kPartingWays.x[lane])),
                    hn::IfThenElse(apart, unit.y, hn::LoadU(d, &kPartingWays.y[lane]))};
  const V gap = hn::Mul(hn::Sub(normal.dot(pair.offset), pair.radii), hn::Set(d, kSubsteps / dt));
  hn::Store(hn::DemoteTo(f, normal.x), f, &batch.normal_x[lane]);
  hn::Store(hn::DemoteTo(f, normal.y), f, &batch.normal_y[lane]);
  hn::Store(hn::DemoteTo(f, gap), f, &batch.separation[lane]);
}

void collide_circles(const CircleInput& input, std::span<ManifoldBatch> batches) {
  const CircleInput in = input;
  const hn::RebindToUnsigned<Slots> unsigned_slots;
  // Padding names a dummy body past the last slot. Any real body will do in its place here.
  const auto last_slot = hn::Set(Slots(), static_cast<std::int32_t>(in.starts.size()) - 1);
  for (ManifoldBatch& batch : batches) {
    alignas(64) Lanes<std::int32_t> a;  // NOLINT(*-member-init): written before it is read
    alignas(64) Lanes<std::int32_t> b;  // NOLINT(*-member-init)
    for (std::size_t lane = 0; lane < kBatchSize; lane += hn::Lanes(Slots())) {
      hn::Store(hn::Min(hn::BitCast(Slots(), hn::Load(unsigned_slots, &batch.a[lane])), last_slot), Slots(),
                &a[lane]);
      hn::Store(hn::Min(hn::BitCast(Slots(), hn::Load(unsigned_slots, &batch.b[lane])), last_slot), Slots(),
                &b[lane]);
    }
    for (std::size_t lane = 0; lane < kBatchSize; lane += hn::Lanes(Doubles())) {
      write_planes(gather_lanes(in, &a[lane], &b[lane], &batch.mass_share[lane]), in.dt, batch, lane);
    }
  }
}

/// `ContactCache::find`, without a branch that depends on the answer.
class CacheFinder {
 public:
  explicit CacheFinder(const ContactCache& cache)
      : cache_(cache),
        starts_(cache.starts.data()),
        others_(cache.others.data()),
        slot_count_(cache.slot_count()) {}

  [[nodiscard]] HWY_INLINE std::uint32_t find(std::uint32_t a, std::uint32_t b) const {
    const hn::CappedTag<std::uint32_t, ContactCache::kPadding> d;
    const std::uint32_t high = a > b ? a : b;
    const std::size_t low = a ^ b ^ high;
    if (HWY_UNLIKELY(high >= slot_count_)) return kNothing;
    const std::uint32_t begin = starts_[low];
    const std::uint32_t end = starts_[low + 1];
    if (HWY_UNLIKELY(end - begin > ContactCache::kPadding)) return cache_.find(a, b);
    unsigned matches = 1U << ContactCache::kPadding;
    for (std::size_t lane = 0; lane < ContactCache::kPadding; lane += hn::Lanes(d)) {
      std::array<std::uint8_t, 8> bits{};
      hn::StoreMaskBits(d, hn::Eq(hn::LoadU(d, others_ + begin + lane), hn::Set(d, high)), bits.data());
      matches |= unsigned{bits[0]} << lane;
    }
    const auto entry = static_cast<std::uint32_t>(begin + hwy::Num0BitsBelowLS1Bit_Nonzero32(matches));
    return entry | (0U - static_cast<std::uint32_t>(entry >= end));
  }

 private:
  const ContactCache& cache_;
  const std::uint32_t* starts_;
  const std::uint32_t* others_;
  std::uint32_t slot_count_;
};

ColorCounts color_pairs(const ColoringJob& job, const ContactCache& cache) {
  const ColoringJob in = job;
  const CacheFinder finder(cache);
  ColorCounts counts{};
  for (std::size_t i = 0; i < in.pairs.size(); ++i) {
    const auto [a, b] = in.pairs[i];
    in.cached[i] = finder.find(in.old_slots[a], in.old_slots[b]);
    if (in.skips_marked && in.colors[i] == kNothing) continue;
    const std::uint32_t used_a = in.used_colors[a % kColorMasks];
    const std::uint32_t used_b = in.used_colors[b % kColorMasks];
    const auto color = static_cast<std::uint32_t>(
        hwy::Num0BitsBelowLS1Bit_Nonzero32(~(used_a | used_b) | 1U << kWideColors));
    in.used_colors[a % kColorMasks] = used_a | 1U << color;
    in.used_colors[b % kColorMasks] = used_b | 1U << color;
    in.colors[i] = counts[color]++ * kColors + color;
  }
  return counts;
}

struct NearTerrainLoop {
  BodyColumns bodies;
  const float* clearances;
  Buffer<std::uint32_t>& near;

  template <class D>
  void run(D d, Range slots) {
    const BodyColumns in = bodies;
    for (std::uint32_t slot = slots.begin; slot < slots.end; slot += hn::Lanes(d)) {
      const auto reach =
          wall_reach(d, load_motions(d, in.starts + slot), load_traits(d, in.traits + slot).radius, in.dt);
      const auto clearance = hn::PromoteTo(d, hn::LoadU(hn::Rebind<float, D>(), clearances + slot));
      list_others(d, hn::Gt(clearance, reach), slot, near);
    }
  }
};

void list_near_terrain(const BodyColumns& bodies, const float* clearances, Range slots,
                       Buffer<std::uint32_t>& near) {
  run_lanes<Doubles>(NearTerrainLoop{bodies, clearances, near}, slots);
}

}  // namespace
}  // namespace jostle::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace jostle::detail {

HWY_EXPORT(collide_circles);
HWY_EXPORT(color_pairs);
HWY_EXPORT(list_near_terrain);

void list_near_terrain(const BodyColumns& bodies, const float* clearances, Range slots,
                       Buffer<std::uint32_t>& near) {
  HWY_DYNAMIC_DISPATCH(list_near_terrain)(bodies, clearances, slots, near);
}

void collide_circles(const CircleInput& input, std::span<ManifoldBatch> batches) {
  HWY_DYNAMIC_DISPATCH(collide_circles)(input, batches);
}

ColorCounts color_pairs(const ColoringJob& job, const ContactCache& cache) {
  return HWY_DYNAMIC_DISPATCH(color_pairs)(job, cache);
}

}  // namespace jostle::detail
#endif
