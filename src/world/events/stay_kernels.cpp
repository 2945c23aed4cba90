#include "world/events/stay_kernels.hpp"

#include <cstddef>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "world/events/stay_kernels.cpp"
#include <hwy/foreach_target.h>  // Must come before highway.h.

#include <hwy/cache_control.h>
#include <hwy/highway.h>

#include "world/narrow_phase/pair_lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace jostle::detail::HWY_NAMESPACE {
namespace {

using Words = hn::RebindToUnsigned<Doubles>;
using Quad = std::array<double, 4>;

static_assert(offsetof(CollisionEvent, normal) == sizeof(Quad) && offsetof(CollisionEvent, dst_tag) == 24 &&
                  offsetof(CollisionEvent, depth) == 2 * sizeof(Quad) &&
                  offsetof(CollisionEvent, impulse) == 88,
              "an event starts with three groups of four doubles");

/// A block of events in parts that the lanes can store whole.
struct StayParts {
  Column<Quad> identities;
  Column<Quad> geometry;
  Column<Quad> figures;
  Column<std::uint64_t> labels;  ///< A byte each: the side, and the layers of `src` and `dst`.
};

/// Like `side_of`.
HWY_INLINE hn::Vec<Words> sides_of(const Vecs& normal, Vec2 up) {
  const Words words;
  const V zero = hn::Zero(Doubles());
  const Vec2 right = side_of(perpendicular(up), up) == Side::kRight ? perpendicular(up) : -perpendicular(up);
  const V upward = normal.dot(Vecs::all(up));
  const V rightward = normal.dot(Vecs::all(right));
  const auto either = [&](Mask second, Side if_second, Side otherwise) {
    return hn::IfThenElse(hn::RebindMask(words, second),
                          hn::Set(words, static_cast<std::uint64_t>(if_second)),
                          hn::Set(words, static_cast<std::uint64_t>(otherwise)));
  };
  return hn::IfThenElse(hn::RebindMask(words, hn::Lt(hn::Mul(upward, upward), hn::Mul(rightward, rightward))),
                        either(hn::Gt(rightward, zero), Side::kRight, Side::kLeft),
                        either(hn::Le(upward, zero), Side::kBottom, Side::kTop));
}

/// The indexes of some ids, which are their lower halves.
HWY_INLINE auto indexes_of(V ids) {
  const auto indexes = hn::And(hn::BitCast(Words(), ids), hn::Set(Words(), kNothing));
  return hn::BitCast(hn::RebindToSigned<Doubles>(), indexes);
}

/// Stores the ids and tags, and returns where the first body is the source. Like `is_source`.
HWY_INLINE Mask store_identities(const StayInput& in, const std::int32_t* a, const std::int32_t* b,
                                 Quad& out) {
  const Vecs who_a = gather_pairs<2>(reinterpret_cast<const double*>(in.identities), a);
  const Vecs who_b = gather_pairs<2>(reinterpret_cast<const double*>(in.identities), b);
  const Mask forward = hn::RebindMask(Doubles(), hn::Lt(indexes_of(who_a.x), indexes_of(who_b.x)));
  const Vecs src = select(forward, who_a, who_b);
  const Vecs dst = select(forward, who_b, who_a);
  hn::StoreInterleaved4(src.x, dst.x, src.y, dst.y, Doubles(), out.data());
  return forward;
}

/// How pairs lay at the start of the step.
struct StartLanes {
  Vecs way;    ///< The normal from the first body to the second.
  Vecs point;  ///< From the first body's position.
  V depth;
  Mask touch;
};

HWY_INLINE StartLanes start_of_circles(V radius_a, V radius_b, const Vecs& start, const Vecs& offset) {
  const Doubles d;
  const V distance = hn::Sqrt(offset.dot(offset));
  const V depth = hn::Sub(hn::Add(radius_a, radius_b), distance);
  const Vecs way{hn::Div(offset.x, distance), hn::Div(offset.y, distance)};
  return {way, way * hn::Sub(radius_a, hn::Mul(depth, hn::Set(d, 0.5))), depth,
          hn::And(hn::Gt(distance, hn::Zero(d)),
                  hn::Le(hn::Neg(depth), circle_tolerance(radius_a, radius_b, start)))};
}

HWY_INLINE StartLanes with_shapes(const StartLanes& circles, Mask are_circles, const ShapeStays& shapes,
                                  std::size_t i) {
  const Doubles d;
  return {select(are_circles, circles.way, load_column(shapes.normals, i)),
          select(are_circles, circles.point, load_column(shapes.points, i)),
          hn::IfThenElse(are_circles, circles.depth, hn::Neg(hn::Load(d, &shapes.gaps[i]))),
          hn::Or(hn::And(are_circles, circles.touch), hn::Gt(hn::Load(d, &shapes.is_known[i]), hn::Zero(d)))};
}

/// Returns the lanes that it has described rightly.
HWY_INLINE Mask describe_lanes(const StayInput& in, const PairBlock& pairs, std::size_t i, StayParts& parts) {
  const Doubles d;
  const std::int32_t* a = &pairs.a[i];
  const std::int32_t* b = &pairs.b[i];
  const Mask forward = store_identities(in, a, b, parts.identities[i]);
  const auto [radius_a, kind_a] = gather_pairs(&in.traits->radius, a);
  const auto [radius_b, kind_b] = gather_pairs(&in.traits->radius, b);
  const Vecs start = gather_pairs(&in.starts->position.x, a);
  const Vecs offset = gather_pairs(&in.starts->position.x, b) - start;
  const Vecs closing = gather_pairs(&in.starts->velocity.x, a) - gather_pairs(&in.starts->velocity.x, b);

  StartLanes lanes = start_of_circles(radius_a, radius_b, start, offset);
  if (in.shapes != nullptr)
    lanes = with_shapes(lanes, both_lack(kind_a, kind_b, flag::kShaped), *in.shapes, i);
  const auto [way, from_start, depth, touch] = lanes;
  const Vecs point = start + from_start;
  const Vecs normal = select(forward, way + Vecs::all({}), Vecs::all({}) - way);  // Neither gives -0.
  hn::StoreInterleaved4(normal.x, normal.y, point.x, point.y, d, parts.geometry[i].data());
  const V impulse = true_impulse(hn::PromoteTo(d, hn::Load(Floats(), &pairs.impulses[i])), kind_a, kind_b);
  hn::StoreInterleaved4(positive_part(depth), hn::Zero(d), positive_part(closing.dot(way)), impulse, d,
                        parts.figures[i].data());
  const auto src_layer = layers_in(Words(), hn::BitCast(Words(), hn::IfThenElse(forward, kind_a, kind_b)));
  const auto dst_layer = layers_in(Words(), hn::BitCast(Words(), hn::IfThenElse(forward, kind_b, kind_a)));
  const auto layers = hn::Or(hn::ShiftLeft<8>(src_layer), hn::ShiftLeft<16>(dst_layer));
  hn::Store(hn::Or(sides_of(normal, in.up), layers), Words(), &parts.labels[i]);

  const Mask one_rank = hn::RebindMask(d, hn::Eq(ranks_in(Words(), hn::BitCast(Words(), kind_a)),
                                                 ranks_in(Words(), hn::BitCast(Words(), kind_b))));
  const Mask cannot_crush = hn::Or(one_rank, hn::Le(impulse, hn::Zero(d)));
  return hn::And(hn::And(touch, cannot_crush), both_lack(kind_a, kind_b, in.irregular_flags));
}

std::uint64_t describe_stays(const StayInput& input, const PairBlock& pairs, CollisionEvent* events) {
  const StayInput in = input;
  const std::size_t size = pairs.size;
  StayParts parts;  // NOLINT(*-member-init): written before it is read
  std::uint64_t right = 0;
  for (std::size_t i = 0; i < size; i += hn::Lanes(Doubles()))
    mark(right, describe_lanes(in, pairs, i, parts), i);
  for (std::size_t i = 0; i < size; ++i) {
    CollisionEvent& event = events[i];
    auto* quads = reinterpret_cast<std::byte*>(&event);
    std::memcpy(quads, &parts.identities[i], sizeof(Quad));
    std::memcpy(quads + sizeof(Quad), &parts.geometry[i], sizeof(Quad));
    std::memcpy(quads + 2 * sizeof(Quad), &parts.figures[i], sizeof(Quad));
    const std::uint64_t labels = parts.labels[i];
    event.side = static_cast<Side>(labels);
    event.src_layer = static_cast<std::uint8_t>(labels >> 8U);
    event.dst_layer = static_cast<std::uint8_t>(labels >> 16U);
  }
  return right;
}

void stream_events(std::span<const CollisionEvent> events, CollisionEvent* destination) {
  constexpr std::size_t kLine = 64;
  const hn::CappedTag<std::uint8_t, kLine> d;
  const auto* from = reinterpret_cast<const std::uint8_t*>(events.data());
  auto* to = reinterpret_cast<std::uint8_t*>(destination);
  const std::size_t size = events.size_bytes();
  std::size_t at = std::min(size, -reinterpret_cast<std::uintptr_t>(to) % kLine);
  std::memcpy(to, from, at);
  for (const std::size_t end = size - (size - at) % kLine; at < end; at += hn::Lanes(d))
    hn::Stream(hn::LoadU(d, from + at), d, to + at);
  std::memcpy(to + at, from + at, size - at);
}

}  // namespace
}  // namespace jostle::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace jostle::detail {

HWY_EXPORT(describe_stays);
HWY_EXPORT(stream_events);

std::uint64_t describe_stays(const StayInput& input, const PairBlock& pairs, CollisionEvent* events) {
  return HWY_DYNAMIC_DISPATCH(describe_stays)(input, pairs, events);
}

void stream_events(std::span<const CollisionEvent> events, CollisionEvent* destination) {
  HWY_DYNAMIC_DISPATCH(stream_events)(events, destination);
}

void finish_streaming() { hwy::FlushStream(); }

}  // namespace jostle::detail
#endif
