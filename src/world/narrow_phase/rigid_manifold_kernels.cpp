// The manifolds of slow pairs of small convex shapes, with one pair in each SIMD lane. The method is that of
// geometry/manifold.cpp. Points are from the origin of `a`.

#include "world/narrow_phase/rigid_manifold_kernels.hpp"

#include "world/bodies/small_polygon.hpp"
#include "world/narrow_phase/part_collider.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "world/narrow_phase/rigid_manifold_kernels.cpp"
#include <hwy/foreach_target.h>  // Must come before highway.h.

#include <hwy/highway.h>

#include "world/narrow_phase/wide-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace jostle::detail::HWY_NAMESPACE {
namespace {

using BodyOfLane = std::array<const PackedBody*, kWidth>;

/// What the pairs of one vector have in common, whatever their shapes.
struct WidePairs {
  BodyOfLane a;
  BodyOfLane b;
  WideVec2 offset;
  WideVec2 center_a;
  WideVec2 center_b;
  Wide skin_a;
  Wide skin_b;
  Wide width;  ///< Of the narrower body.
  Wide slack;
  Wide margin;  ///< Contacts this near are kept, since the solver may close them.
  WideMask is_slow;
};

/// Lanes past the end of the block repeat the last. The offsets are taken in doubles.
HWY_INLINE void place_pairs(const PackedPairBlock& block, std::size_t first, WidePairs& placed) {
  alignas(64) std::array<float, kWidth> x;
  alignas(64) std::array<float, kWidth> y;
  alignas(64) std::array<float, kWidth> noise;
  for (std::size_t lane = 0; lane < kWidth; ++lane) {
    const PackedBody* a = placed.a[lane] = block.a[std::min(first + lane, block.count - 1)];
    const PackedBody* b = placed.b[lane] = block.b[std::min(first + lane, block.count - 1)];
    const FloatVec2 offset = FloatVec2::of(b->origin - a->origin);
    x[lane] = offset.x;
    y[lane] = offset.y;
    noise[lane] = static_cast<float>(coordinate_noise(b->origin));
  }
  placed.offset = {hn::Load(WideTag(), x.data()), hn::Load(WideTag(), y.data())};
  placed.slack = hn::Load(WideTag(), noise.data());
}

HWY_INLINE void load_pairs(const PackedPairBlock& block, std::size_t first, WidePairs& pairs) {
  place_pairs(block, first, pairs);
  const auto [ax, ay, arc_a, width_a] = load_quads(WideTag(), [&](auto i) { return &pairs.a[i]->travel.x; });
  const auto [bx, by, arc_b, width_b] = load_quads(WideTag(), [&](auto i) { return &pairs.b[i]->travel.x; });
  const WideQuad a = load_quads(WideTag(), [&](auto i) { return &pairs.a[i]->center.x; });
  const WideQuad b = load_quads(WideTag(), [&](auto i) { return &pairs.b[i]->center.x; });
  pairs.center_a = {a.first, a.second};
  pairs.center_b = WideVec2{b.first, b.second} + pairs.offset;
  pairs.skin_a = a.third;
  pairs.skin_b = b.third;
  pairs.width = lesser(width_a, width_b);
  pairs.slack = greater(pairs.slack, pairs.width * wide(kToleranceShare));
  const Wide closing = length(WideVec2{bx - ax, by - ay}) + arc_a + arc_b;
  pairs.is_slow = closing <= pairs.width * wide(kSlowShare);
  // Of two bodies that move together, the one in front may be stopped in this step.
  const Wide shared = lesser(hn::Sqrt(lesser(ax * ax + ay * ay, bx * bx + by * by)), pairs.width);
  pairs.margin = pairs.width * wide(kSpeculativeShare) + pairs.slack + shared + closing;
}

struct WidePoint {
  WideVec2 point;
  Wide gap;
};

HWY_INLINE WidePoint either(WideMask mask, const WidePoint& yes, const WidePoint& no) {
  return {either(mask, yes.point, no.point), hn::IfThenElse(mask, yes.gap, no.gap)};
}

struct WideManifold {
  WideVec2 normal;
  WidePoint first;   ///< Its gap is `RigidPoint::kAbsent` if the shapes do not meet.
  WidePoint second;  ///< It is a copy of the first, if there is only one.
  WideMask has_second;

  [[nodiscard]] HWY_INLINE WidePoint deepest() const { return either(second.gap < first.gap, second, first); }
  /// Leaves only `one` in the lanes of `mask`.
  HWY_INLINE void reduce_to(WideMask mask, const WidePoint one) {
    first = either(mask, one, first);
    second = either(mask, one, second);
    has_second = hn::AndNot(mask, has_second);
  }
};

/// `size` is that of the largest coordinate that was used, and `is_near` is false where the shapes cannot
/// meet in this step.
HWY_INLINE void store_outcomes(const WidePairs& pairs, Wide size, WideMask is_near, WideMask is_unsure,
                               Wide gap, PackedPairBlock::Outcome* outcomes) {
  using enum PackedPairBlock::Outcome;
  const WideMask is_undecided = hn::Or(size > pairs.width * wide(SmallPolygon::kLongestInWidths),
                                       hn::And(is_near, hn::Or(is_unsure, hn::Not(pairs.is_slow))));
  const Wide found =
      hn::IfThenElseZero(hn::And(is_near, gap <= pairs.margin), wide(static_cast<int>(kManifold)));
  const hn::Rebind<std::uint8_t, WideTag> bytes;
  const auto codes = hn::ConvertTo(hn::RebindToSigned<WideTag>(),
                                   hn::IfThenElse(is_undecided, wide(static_cast<int>(kUndecided)), found));
  hn::StoreU(hn::DemoteTo(bytes, codes), bytes, reinterpret_cast<std::uint8_t*>(outcomes));
}

HWY_INLINE WideQuad levers_and_gap(const WidePairs& pairs, const WideVec2& normal, const WideVec2& point,
                                   Wide gap) {
  return {cross(point - pairs.center_a, normal), cross(point - pairs.center_b, normal), gap, wide(0)};
}

HWY_INLINE void store_manifolds(const WidePairs& pairs, const WideManifold& found, RigidManifold* to) {
  const WideVec2& normal = found.normal;
  const WideVec2 middle = (found.first.point + found.second.point) * wide(0.5);
  const Wide second_gap = hn::IfThenElse(found.has_second, found.second.gap, wide(RigidPoint::kAbsent));
  store_quads(
      WideTag(),
      {normal.x, normal.y, dot(middle - pairs.center_a, normal), dot(middle - pairs.center_b, normal)},
      [=](std::size_t lane) { return &to[lane].normal.x; });
  store_quads(WideTag(), levers_and_gap(pairs, normal, found.first.point, found.first.gap),
              [=](std::size_t lane) { return &to[lane].points[0].levers.a; });
  store_quads(WideTag(), levers_and_gap(pairs, normal, found.second.point, second_gap),
              [=](std::size_t lane) { return &to[lane].points[1].levers.a; });
}

HWY_INLINE WideMask no_lanes() { return hn::FirstN(WideTag(), 0); }

/// The manifold of two round corners, of which the first is on `a`.
HWY_INLINE WideManifold between_corners(const WidePairs& pairs, const WideVec2& from, const WideVec2& to) {
  const Wide distance = length(to - from);
  const WideVec2 normal = unit_of(to - from, distance);
  const Wide gap = distance - (pairs.skin_a + pairs.skin_b);
  const WidePoint point{from + normal * (pairs.skin_a + gap * wide(0.5)), gap};
  return {normal, point, point, no_lanes()};
}

void collide_packed_circles(PackedPairBlock& block) {
  for (std::size_t first = 0; first < block.count; first += kWidth) {
    WidePairs pairs;
    load_pairs(block, first, pairs);
    const WideManifold found = between_corners(pairs, {wide(0), wide(0)}, pairs.offset);
    store_outcomes(pairs, pairs.skin_a + pairs.skin_b, found.first.gap <= pairs.margin, no_lanes(),
                   found.first.gap, &block.outcomes[first]);
    store_manifolds(pairs, found, &block.manifolds[first]);
  }
}

struct WideFace {
  WideVec2 start;
  WideVec2 end;
  WideVec2 normal;
  Wide score;  ///< What it was chosen by.
};

HWY_INLINE WideFace either(WideMask mask, const WideFace& yes, const WideFace& no) {
  return {either(mask, yes.start, no.start), either(mask, yes.end, no.end),
          either(mask, yes.normal, no.normal), hn::IfThenElse(mask, yes.score, no.score)};
}

/// One hull in each lane. A hull with fewer corners than the others repeats its first. Such a copy never wins
/// over the original, so it changes nothing.
class WideHull {
 public:
  HWY_INLINE WideHull(const BodyOfLane& bodies, const PackedCorner* corners, const WideVec2& offset) {
    for (const PackedBody* body : bodies) count_ = std::max<std::size_t>(count_, body->corner_count);
    for (std::size_t i = 0; i < count_; ++i) {
      const WideQuad corner = load_quads(WideTag(), [&](std::size_t lane) {
        return &corners[bodies[lane]->first_corner + (i < bodies[lane]->corner_count ? i : 0)].point.x;
      });
      points_[i] = WideVec2{corner.first, corner.second} + offset;
      normals_[i] = {corner.third, corner.fourth};
    }
    points_[count_] = points_[0];
  }

  /// The least coordinate of its corners along `way`.
  [[nodiscard]] HWY_INLINE Wide start_along(const WideVec2& way) const {
    Wide least = dot(points_[0], way);
    for (std::size_t i = 1; i < count_; ++i) least = lesser(least, dot(points_[i], way));
    return least;
  }
  [[nodiscard]] HWY_INLINE Wide size() const {
    Wide most = wide(0);
    for (std::size_t i = 0; i < count_; ++i)
      most = greater(most, hn::Abs(points_[i].x) + hn::Abs(points_[i].y));
    return most;
  }
  /// Its score is the gap to the core of `other`. A circle has no face, and scores −∞.
  [[nodiscard]] HWY_INLINE WideFace widest_face(const WideHull& other) const {
    WideFace best = face(0, gap_to(other, 0));
    for (std::size_t i = 1; i < count_; ++i) best = better(best, face(i, gap_to(other, i)));
    best.score = hn::IfThenElse(dot(best.normal, best.normal) > wide(0), best.score, wide(-HUGE_VAL));
    return best;
  }
  [[nodiscard]] HWY_INLINE WideFace face_towards(const WideVec2& way) const {
    WideFace best = face(0, dot(normals_[0], way));
    for (std::size_t i = 1; i < count_; ++i) best = better(best, face(i, dot(normals_[i], way)));
    return best;
  }

 private:
  [[nodiscard]] HWY_INLINE WideFace face(std::size_t i, Wide score) const {
    return {points_[i], points_[i + 1], normals_[i], score};
  }
  [[nodiscard]] HWY_INLINE Wide gap_to(const WideHull& other, std::size_t i) const {
    return other.start_along(normals_[i]) - dot(points_[i], normals_[i]);
  }
  [[nodiscard]] static HWY_INLINE WideFace better(const WideFace& best, const WideFace& next) {
    return either(next.score > best.score, next, best);
  }

  std::array<WideVec2, PackedBody::kMostCorners + 1> points_;
  std::array<WideVec2, PackedBody::kMostCorners> normals_;
  std::size_t count_ = 1;
};

/// The two faces that meet.
struct WideFaces {
  WideFace reference;
  WideFace incident;
  WideMask is_flipped;  ///< Whether the reference face is on `b`.
};

/// A point of the incident face, by where it lies along and above the reference face.
HWY_INLINE WidePoint point_over(const WidePairs& pairs, const WideFaces& faces, Wide along, Wide height) {
  const Wide lead = pairs.skin_a - pairs.skin_b;
  const Wide halfway = (height + hn::IfThenElse(faces.is_flipped, hn::Neg(lead), lead)) * wide(0.5);
  const WideVec2& normal = faces.reference.normal;
  return {faces.reference.start + perpendicular(normal) * along + normal * halfway,
          height - (pairs.skin_a + pairs.skin_b)};
}

/// Clips the incident face to the sides of the reference face.
HWY_INLINE WideManifold clipped(const WidePairs& pairs, const WideFaces& faces) {
  const WideVec2& normal = faces.reference.normal;
  const WideVec2 tangent = perpendicular(normal);
  // The incident face runs against the tangent.
  const WideVec2 from = faces.incident.end - faces.reference.start;
  const WideVec2 to = faces.incident.start - faces.reference.start;
  const Wide from_along = dot(from, tangent);
  const Wide to_along = dot(to, tangent);
  const Wide low = positive(from_along);
  const Wide high = lesser(to_along, dot(faces.reference.end - faces.reference.start, tangent));
  const Wide height = dot(from, normal);
  const Wide rise = dot(to, normal) - height;
  const WideMask is_edge_on = to_along - from_along <= pairs.slack;
  const Wide slope = hn::IfThenZeroElse(is_edge_on, rise / (to_along - from_along));
  const WidePoint at_low = point_over(pairs, faces, low, height + slope * (low - from_along));
  const WidePoint at_high = point_over(pairs, faces, high, height + slope * (high - from_along));
  WideManifold found{either(faces.is_flipped, -normal, normal), either(faces.is_flipped, at_high, at_low),
                     either(faces.is_flipped, at_low, at_high), hn::Not(no_lanes())};
  found.reduce_to(hn::Or(high - low <= pairs.slack, greater(at_low.gap, at_high.gap) > pairs.margin),
                  found.deepest());
  found.reduce_to(is_edge_on, point_over(pairs, faces, low, height + lesser(rise, wide(0))));
  found.reduce_to(high < low, {at_low.point, wide(RigidPoint::kAbsent)});
  return found;
}

/// The end of a face that is nearer to `point`.
HWY_INLINE WideVec2 nearer_end(const WideFace& face, const WideVec2& point) {
  return either(dot(point + point - face.start - face.end, face.end - face.start) > wide(0), face.end,
                face.start);
}

/// Where the faces miss the nearest points of rounded hulls, those are nearly always two of their ends. This
/// puts the ends in `found`, in the lanes of `misses`, and returns the lanes in which they are not the
/// nearest.
HWY_INLINE WideMask meet_at_corners(const WidePairs& pairs, const WideHull& a, const WideHull& b,
                                    const WideFaces& faces, WideMask misses, WideManifold& found) {
  constexpr double kRoundingShare = 0.01;
  const WideVec2 first = nearer_end(faces.reference, faces.incident.start);
  const WideVec2 on_incident = nearer_end(faces.incident, first);
  const WideVec2 on_reference = nearer_end(faces.reference, on_incident);
  const WideManifold corners = between_corners(pairs, either(faces.is_flipped, on_incident, on_reference),
                                               either(faces.is_flipped, on_reference, on_incident));
  found.normal = either(misses, corners.normal, found.normal);
  found.reduce_to(misses, corners.first);
  const Wide core_gap = b.start_along(corners.normal) + a.start_along(-corners.normal);
  const Wide error = corners.first.gap - (core_gap - (pairs.skin_a + pairs.skin_b));
  return hn::And(misses, hn::Or(core_gap <= wide(0), error > pairs.slack * wide(kRoundingShare)));
}

void collide_packed_hulls(const PackedCorner* corners, PackedPairBlock& block) {
  for (std::size_t first = 0; first < block.count; first += kWidth) {
    WidePairs pairs;
    load_pairs(block, first, pairs);
    const WideHull a(pairs.a, corners, {wide(0), wide(0)});
    const WideHull b(pairs.b, corners, pairs.offset);
    const WideFace of_a = a.widest_face(b);
    const WideFace of_b = b.widest_face(a);
    const Wide skins = pairs.skin_a + pairs.skin_b;
    const Wide gap = greater(of_a.score, of_b.score) - skins;
    const WideMask is_near = gap <= pairs.margin;
    const WideMask is_flipped = of_b.score > of_a.score + pairs.slack * wide(kReferenceTieShare);
    const WideFaces faces{either(is_flipped, of_b, of_a),
                          either(is_flipped, a.face_towards(-of_b.normal), b.face_towards(-of_a.normal)),
                          is_flipped};
    WideManifold found = clipped(pairs, faces);
    // Sharp corners that face each other need no contact until a face is in the way.
    const WideMask misses =
        hn::And(hn::And(is_near, skins > wide(0)), found.deepest().gap > gap + pairs.slack);
    const WideMask misses_overlap = hn::And(gap<hn::Neg(pairs.slack), found.deepest().gap> gap * wide(0.5));
    const WideMask is_unsure = any_of(misses) ? meet_at_corners(pairs, a, b, faces, misses, found) : misses;
    store_outcomes(pairs, greater(a.size(), b.size()) + skins, is_near, hn::Or(is_unsure, misses_overlap),
                   found.first.gap, &block.outcomes[first]);
    store_manifolds(pairs, found, &block.manifolds[first]);
  }
}

}  // namespace
}  // namespace jostle::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace jostle::detail {

HWY_EXPORT(collide_packed_circles);
HWY_EXPORT(collide_packed_hulls);

void collide_packed_circles(PackedPairBlock& block) { HWY_DYNAMIC_DISPATCH(collide_packed_circles)(block); }

void collide_packed_hulls(const PackedCorner* corners, PackedPairBlock& block) {
  HWY_DYNAMIC_DISPATCH(collide_packed_hulls)(corners, block);
}

}  // namespace jostle::detail
#endif
