#include "world/broad_phase/bounds_kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "world/broad_phase/bounds_kernels.cpp"
#include <hwy/foreach_target.h>  // Must come before highway.h.

#include <hwy/highway.h>

#include "world/bodies/body_lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace jostle::detail::HWY_NAMESPACE {
namespace {

/// Bodies that move by more than this many radii may be fast. It is below 1, so that rounding cannot hide
/// one.
constexpr double kSurelySlow = 0.999;
/// The bits of a float that are all 0 for either zero.
constexpr std::uint64_t kFloatMagnitude = 0x7fffffffU;

/// A `Census` in each lane.
template <class D, class Words = hn::RebindToUnsigned<D>>
struct CensusLanes {
  hn::Vec<Words> kinds = hn::Zero(Words());
  hn::Vec<Words> materials = hn::Zero(Words());
  hn::Vec<Words> groups = hn::Zero(Words());
  hn::Vec<Words> bouncing_groups = hn::Zero(Words());

  HWY_INLINE CensusLanes() {}  // NOLINT(modernize-use-equals-default): it needs the target's attributes

  HWY_INLINE void add(const TraitLanes<D>& body) {
    const Words words;
    const auto first_bit = hn::IfThenElse(hn::RebindMask(words, body.lacks(flag::kBullet)), hn::Set(words, 1),
                                          hn::Set(words, group_bit(kLayerCount)));
    const auto present = hn::RebindMask(words, body.lacks(flag::kRemoved));
    const auto group = hn::IfThenElseZero(present, hn::Shl(first_bit, layers_in(words, body.kind)));
    const auto dull = hn::Eq(hn::And(body.material, hn::Set(words, kFloatMagnitude)), hn::Zero(words));
    groups = hn::Or(groups, group);
    bouncing_groups = hn::Or(bouncing_groups, hn::IfThenZeroElse(dull, group));
    materials = hn::Or(materials, hn::IfThenElseZero(present, body.material));
    kinds = hn::Or(kinds, body.kind);
  }

  [[nodiscard]] HWY_INLINE Census total() const {
    return {.groups = or_of_lanes(groups),
            .bouncing_groups = or_of_lanes(bouncing_groups),
            .flags = static_cast<unsigned>(or_of_lanes(kinds) >> kFlagsShift),
            .has_friction = (or_of_lanes(materials) >> 32U & kFloatMagnitude) != 0};
  }

  static HWY_INLINE std::uint64_t or_of_lanes(hn::Vec<Words> words) {
    std::array<std::uint64_t, 8> lanes{};
    hn::StoreU(words, Words(), lanes.data());
    std::uint64_t all = 0;
    for (const std::uint64_t lane : lanes) all |= lane;
    return all;
  }
};

/// Like `SweptBounds::compute_one`.
struct BoundsLoop {
  const BodyArray& bodies;
  const StepContext& context;
  Vec2* centers;
  double* radii;
  Buffer<std::uint32_t>& others;
  Census census{};

  template <class D>
  void run(D d, Range slots) {
    const BodyTraits* traits = bodies.traits.data();
    const Motion* motions = bodies.motions.data();
    const double dt = context.dt;
    const Vec2 mean_gain = context.gravity * dt * kGravityInMean;
    CensusLanes<D> counted;
    for (std::uint32_t slot = slots.begin; slot < slots.end; slot += hn::Lanes(d)) {
      const TraitLanes<D> body = load_traits(d, traits + slot);
      const MotionLanes<D> motion = load_motions(d, motions + slot);
      const VecLanes<D> ahead = (motion.velocity + VecLanes<D>::all(mean_gain)) * dt;
      const auto distance = hn::Sqrt(ahead.dot(ahead));
      const VecLanes<D> center = motion.position + ahead * 0.5;
      hn::StoreInterleaved2(center.x, center.y, d, &centers[slot].x);
      const auto half_path = hn::Mul(hn::Add(distance, center.noise()), hn::Set(d, 0.5));
      hn::StoreU(hn::Add(hn::Mul(body.radius, hn::Set(d, kSpeculativeScale)), half_path), d, radii + slot);
      const auto slow = hn::Lt(distance, hn::Mul(body.radius, hn::Set(d, kSurelySlow)));
      const auto plain = hn::And(hn::And(slow, is_within_limits(center)), body.lacks(flag::kOwnGravity));
      list_others(d, plain, slot, others);
      counted.add(body);
    }
    census.add(counted.total());
  }
};

Census compute_plain_bounds(const BodyArray& bodies, Range slots, const StepContext& context, Vec2* centers,
                            double* radii, Buffer<std::uint32_t>& others) {
  BoundsLoop loop{bodies, context, centers, radii, others};
  run_lanes<Doubles>(loop, slots);
  return loop.census;
}

}  // namespace
}  // namespace jostle::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace jostle::detail {

HWY_EXPORT(compute_plain_bounds);

Census compute_plain_bounds(const BodyArray& bodies, Range slots, const StepContext& context, Vec2* centers,
                            double* radii, Buffer<std::uint32_t>& others) {
  return HWY_DYNAMIC_DISPATCH(compute_plain_bounds)(bodies, slots, context, centers, radii, others);
}

}  // namespace jostle::detail
#endif
