#include "world/narrow_phase/polygon_kernels.hpp"

#include "core/prefetch.hpp"

#include <algorithm>
#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "world/narrow_phase/polygon_kernels.cpp"
#include <hwy/foreach_target.h>  // Must come before highway.h.

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace jostle::detail::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr std::size_t kCorners = SmallPolygon::kCorners;
constexpr std::size_t kPairsAhead = 16;
/// Two axes are at right angles if the cosine between them is below this.
constexpr float kRightAngle = 0.01F;
/// A length below this share of the smaller body is near enough to 0 that the exact test must decide.
constexpr float kNearShare = 0.01F;
/// A gap below this share of the smaller body is only rounding.
constexpr float kRoundingShare = 1e-5F;
/// Added to a divisor that may be 0.
constexpr float kTinyFloat = 1e-20F;
using Floats = hn::CappedTag<float, kCorners>;
using V = hn::Vec<Floats>;

struct Float2 {
  float x;
  float y;

  [[nodiscard]] HWY_INLINE Float2 operator*(float factor) const { return {x * factor, y * factor}; }
  [[nodiscard]] HWY_INLINE float dot(Float2 other) const { return x * other.x + y * other.y; }
  [[nodiscard]] HWY_INLINE float cross(Float2 other) const { return x * other.y - y * other.x; }
};

/// The second body as the first sees it.
struct Relative {
  Float2 offset;
  Float2 travel;  ///< Of the first, over the step.
};

struct Plane {
  Float2 normal;
  float gap;
  bool is_sure;
};

/// For each of some edges, the plane along it, with its normal from the first body to the second.
template <std::size_t kCount>
struct Axes {
  alignas(32) std::array<float, kCount> normal_x;
  alignas(32) std::array<float, kCount> normal_y;
  alignas(32) std::array<float, kCount> gaps;

  [[nodiscard]] HWY_INLINE V along(std::size_t lane, Float2 v) const {
    const Floats f;
    return hn::Add(hn::Mul(hn::Load(f, &normal_x[lane]), hn::Set(f, v.x)),
                   hn::Mul(hn::Load(f, &normal_y[lane]), hn::Set(f, v.y)));
  }

  /// Fills the lanes from `first` with a polygon's edges, and their gaps to a point `offset` from it.
  HWY_INLINE void measure(std::size_t first, const SmallPolygon& polygon, Float2 offset) {
    const Floats f;
    for (std::size_t lane = 0; lane < kCorners; lane += hn::Lanes(f)) {
      const V nx = hn::Load(f, &polygon.normal_x[lane]);
      const V ny = hn::Load(f, &polygon.normal_y[lane]);
      hn::Store(nx, f, &normal_x[first + lane]);
      hn::Store(ny, f, &normal_y[first + lane]);
      hn::Store(hn::Add(hn::Mul(nx, hn::Sub(hn::Set(f, offset.x), hn::Load(f, &polygon.x[lane]))),
                        hn::Mul(ny, hn::Sub(hn::Set(f, offset.y), hn::Load(f, &polygon.y[lane])))),
                f, &gaps[first + lane]);
    }
  }

  /// Makes those gaps reach to the nearest corner of a polygon at that point, and turns the normals by
  /// `sign`.
  HWY_INLINE void narrow(std::size_t first, const SmallPolygon& other, float sign) {
    const Floats f;
    for (std::size_t lane = first; lane < first + kCorners; lane += hn::Lanes(f)) {
      const auto reach = [&](std::size_t corner) HWY_ATTR {
        return hn::Min(along(lane, {other.x[corner], other.y[corner]}),
                       along(lane, {other.x[corner + 1], other.y[corner + 1]}));
      };
      const V least = hn::Min(hn::Min(reach(0), reach(2)), hn::Min(reach(4), reach(6)));
      hn::Store(hn::Add(hn::Load(f, &gaps[lane]), least), f, &gaps[lane]);
      hn::Store(hn::Mul(hn::Load(f, &normal_x[lane]), hn::Set(f, sign)), f, &normal_x[lane]);
      hn::Store(hn::Mul(hn::Load(f, &normal_y[lane]), hn::Set(f, sign)), f, &normal_y[lane]);
    }
  }

  /// The first lane with the widest gap.
  [[nodiscard]] HWY_INLINE std::size_t widest() const {
    const Floats f;
    V most = hn::Load(f, gaps.data());
    for (std::size_t lane = hn::Lanes(f); lane < kCount; lane += hn::Lanes(f))
      most = hn::Max(most, hn::Load(f, &gaps[lane]));
    most = hn::MaxOfLanes(f, most);
    unsigned matches = 1U << (kCount - 1);
    for (std::size_t lane = 0; lane < kCount; lane += hn::Lanes(f)) {
      std::array<std::uint8_t, 8> bits{};
      hn::StoreMaskBits(f, hn::Eq(hn::Load(f, &gaps[lane]), most), bits.data());
      matches |= unsigned{bits[0]} << lane;
    }
    return hwy::Num0BitsBelowLS1Bit_Nonzero32(matches);
  }
};

// Compilers turn `std::max` and `||` into branches here, and the processor could predict none of them.

HWY_INLINE float positive(float value) { return (value + std::abs(value)) / 2; }
HWY_INLINE bool either(bool a, bool b) { return (static_cast<unsigned>(a) | static_cast<unsigned>(b)) != 0; }
HWY_INLINE bool both(bool a, bool b) { return (static_cast<unsigned>(a) & static_cast<unsigned>(b)) != 0; }

/// When a plane is reached, as a fraction of the step. It is 1 or more if it is not.
HWY_INLINE float time_of_hit(float gap, float closing) {
  return positive(gap) / (positive(closing) + kTinyFloat);
}

/// If the pair does not reach the widest gap's plane in this step, that plane is safe. If it does, the plane
/// is right when all the other gaps have closed by then, unless the two only catch each other's corners.
HWY_INLINE Plane plane_of_polygons(const SmallPolygon& a, const SmallPolygon& b, Relative pair, float size) {
  const Floats f;
  Axes<2 * kCorners> axes;  // NOLINT(*-member-init): written before it is read
  axes.measure(0, a, pair.offset);
  axes.narrow(0, b, 1);
  axes.measure(kCorners, b, pair.offset * -1);
  axes.narrow(kCorners, a, -1);
  const std::size_t best = axes.widest();
  const Float2 normal{axes.normal_x[best], axes.normal_y[best]};
  const float time = time_of_hit(axes.gaps[best], normal.dot(pair.travel));

  auto open = hn::FirstN(f, 0);
  for (std::size_t lane = 0; lane < 2 * kCorners; lane += hn::Lanes(f)) {
    const V gap = hn::Sub(hn::Load(f, &axes.gaps[lane]), axes.along(lane, pair.travel * time));
    const auto square = hn::Lt(hn::Abs(axes.along(lane, normal)), hn::Set(f, kRightAngle));
    open = hn::Or(open, hn::Gt(gap, hn::IfThenElse(square, hn::Set(f, -kNearShare * size),
                                                   hn::Set(f, kRoundingShare * size))));
  }
  return {normal, axes.gaps[best], either(time >= 1, hn::AllFalse(f, open))};
}

/// The nearest point is on the edge that the centre is furthest outside, or at an end of it.
HWY_INLINE Plane plane_of_circle(const SmallPolygon& polygon, float radius, Relative pair) {
  Axes<kCorners> axes;  // NOLINT(*-member-init): written before it is read
  axes.measure(0, polygon, pair.offset);
  const std::size_t edge = axes.widest();
  const std::size_t next = (edge + 1) % kCorners;
  const Float2 face{axes.normal_x[edge], axes.normal_y[edge]};
  const float after_start = face.cross({pair.offset.x - polygon.x[edge], pair.offset.y - polygon.y[edge]});
  const float before_end = face.cross({polygon.x[next] - pair.offset.x, polygon.y[next] - pair.offset.y});
  const float beyond = positive(-before_end) - positive(-after_start);
  const float height = axes.gaps[edge];
  const float distance = std::sqrt(height * height + beyond * beyond);
  const Float2 normal =
      Float2{face.x * height - face.y * beyond, face.y * height + face.x * beyond} * (1 / distance);
  const float time = time_of_hit(distance - radius, normal.dot(pair.travel));
  // After a slide this short the plane has turned too little to matter, even around a corner.
  const float slide = std::abs(normal.cross(pair.travel)) * time;
  const bool holds = either(both(slide <= after_start, slide <= before_end), slide <= kNearShare * radius);
  return {normal, distance - radius, both(height > kNearShare * radius, either(time >= 1, holds))};
}

HWY_INLINE Relative relative(const PolygonInput& in, std::uint32_t a, std::uint32_t b) {
  Vec2 offset = in.starts[b].position - in.starts[a].position;
  if (in.period != Vec2{}) {
    if (std::abs(offset.x) > in.period.x / 2) offset.x -= std::copysign(in.period.x, offset.x);
    if (std::abs(offset.y) > in.period.y / 2) offset.y -= std::copysign(in.period.y, offset.y);
  }
  const Vec2 travel = (in.starts[a].velocity - in.starts[b].velocity) * in.dt;
  return {{static_cast<float>(offset.x), static_cast<float>(offset.y)},
          {static_cast<float>(travel.x), static_cast<float>(travel.y)}};
}

template <bool kWithCircles>
HWY_INLINE Plane plane_of(const PolygonInput& in, Pair pair) {
  // The polygon must come first, and a branch on that could not be predicted.
  const auto swapped = static_cast<std::uint32_t>(kWithCircles && !in.traits[pair.a].is(flag::kShaped));
  const std::uint32_t flip = (pair.a ^ pair.b) & (0U - swapped);
  const BodyTraits& a = in.traits[pair.a ^ flip];
  const BodyTraits& b = in.traits[pair.b ^ flip];
  const Relative seen = relative(in, pair.a ^ flip, pair.b ^ flip);
  const auto size = static_cast<float>(std::min(a.radius, b.radius));
  Plane plane = kWithCircles ? plane_of_circle(in.polygons[a.details], static_cast<float>(b.radius), seen)
                             : plane_of_polygons(in.polygons[a.details], in.polygons[b.details], seen, size);
  plane.normal = plane.normal * (1 - 2 * static_cast<float>(swapped));
  // Floats lose a small body beside a far larger one, or on a far longer way.
  const float span =
      static_cast<float>(a.radius + b.radius) + std::abs(seen.travel.x) + std::abs(seen.travel.y);
  plane.is_sure &= span < float{SmallPolygon::kLongestInWidths} * size;
  return plane;
}

/// The polygons are not sorted with the bodies, so they are loaded ahead of time.
HWY_INLINE void prefetch_polygons(const PolygonInput& in, Pair pair) {
  for (const BodyTraits* body : {&in.traits[pair.a], &in.traits[pair.b]}) {
    const SmallPolygon& polygon =
        in.polygons[body->details & (0U - static_cast<unsigned>(body->is(flag::kSmallPolygon)))];
    prefetch(&polygon.x);
    prefetch(&polygon.normal_x);
  }
}

template <bool kWithCircles>
void write_planes(const PolygonInput in, std::span<const std::uint32_t> chosen,
                  Buffer<std::uint32_t>& unsure) {
  std::size_t count = unsure.size();
  unsure.resize(count + chosen.size());
  std::uint32_t* doubts = unsure.data();
  const auto per_substep = static_cast<float>(kSubsteps / in.dt);
  for (std::size_t at = 0; at < chosen.size(); ++at) {
    if (at + kPairsAhead < chosen.size()) prefetch_polygons(in, in.pairs[chosen[at + kPairsAhead]]);
    const std::uint32_t i = chosen[at];
    const Plane plane = plane_of<kWithCircles>(in, in.pairs[i]);
    ManifoldBatch& batch = in.batches[in.places[i] / kBatchSize];
    const std::size_t lane = in.places[i] % kBatchSize;
    batch.normal_x[lane] = plane.normal.x;
    batch.normal_y[lane] = plane.normal.y;
    batch.separation[lane] =
        plane.gap * per_substep + 0.0F;  // Adding 0 turns -0 into 0 on every instruction set.
    doubts[count] = i;
    count += plane.is_sure ? 0 : 1;
  }
  unsure.resize(count);
}

void collide_polygons(const PolygonInput& input, std::span<const std::uint32_t> chosen, bool with_circles,
                      Buffer<std::uint32_t>& unsure) {
  if (with_circles) return write_planes<true>(input, chosen, unsure);
  write_planes<false>(input, chosen, unsure);
}

}  // namespace
}  // namespace jostle::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace jostle::detail {

HWY_EXPORT(collide_polygons);

void collide_polygons(const PolygonInput& input, std::span<const std::uint32_t> chosen, bool with_circles,
                      Buffer<std::uint32_t>& unsure) {
  HWY_DYNAMIC_DISPATCH(collide_polygons)(input, chosen, with_circles, unsure);
}

}  // namespace jostle::detail
#endif
