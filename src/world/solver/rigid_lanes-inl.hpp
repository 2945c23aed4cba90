// The rigid solver's vectors, twists and rows, with one constraint in each SIMD lane. They are those of
// rigid_motion.hpp. `Min` and `Max` are not used, as instruction sets differ in the zeros that those give.

// Highway includes this file once for each instruction set.
#if defined(JOSTLE_RIGID_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef JOSTLE_RIGID_LANES_INL
#undef JOSTLE_RIGID_LANES_INL
#else
#define JOSTLE_RIGID_LANES_INL
#endif

#include "world/solver/rigid_batch.hpp"

#include <hwy/highway.h>

#include <cstddef>

HWY_BEFORE_NAMESPACE();
namespace jostle::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using WideTag = hn::CappedTag<double, 8>;
using Wide = hn::Vec<WideTag>;
inline constexpr std::size_t kWidth = hn::MaxLanes(WideTag());

HWY_INLINE Wide wide(double value) { return hn::Set(WideTag(), value); }
HWY_INLINE Wide lesser(Wide a, Wide b) { return hn::IfThenElse(b < a, b, a); }
HWY_INLINE Wide greater(Wide a, Wide b) { return hn::IfThenElse(b > a, b, a); }
HWY_INLINE Wide positive(Wide value) { return hn::IfThenElseZero(value > wide(0), value); }
HWY_INLINE Wide limited(Wide value, Wide most) { return lesser(greater(value, hn::Neg(most)), most); }
/// The inverse of a response, or 0 if nothing can move.
HWY_INLINE Wide mass_for(Wide response) {
  return hn::IfThenElseZero(response > wide(Row::kLeastResponse), wide(1) / response);
}

struct WideVec2 {
  Wide x;
  Wide y;
};

HWY_INLINE WideVec2 operator+(const WideVec2& a, const WideVec2& b) { return {a.x + b.x, a.y + b.y}; }
HWY_INLINE WideVec2 operator-(const WideVec2& a, const WideVec2& b) { return {a.x - b.x, a.y - b.y}; }
HWY_INLINE WideVec2 operator*(const WideVec2& a, Wide factor) { return {a.x * factor, a.y * factor}; }
HWY_INLINE Wide dot(const WideVec2& a, const WideVec2& b) { return a.x * b.x + a.y * b.y; }
HWY_INLINE Wide cross(const WideVec2& a, const WideVec2& b) { return a.x * b.y - a.y * b.x; }
HWY_INLINE WideVec2 perpendicular(const WideVec2& v) { return {hn::Neg(v.y), v.x}; }
HWY_INLINE WideVec2 turned(const WideVec2& v, const WideVec2& turn) {
  return {v.x * turn.x - v.y * turn.y, v.x * turn.y + v.y * turn.x};
}

struct WideTwist {
  WideVec2 linear;
  Wide angular;
};

/// The velocities of two bodies, or how far they have moved.
struct WideTwists {
  WideTwist a;
  WideTwist b;
};

struct WideLevers {
  Wide a;
  Wide b;
};

struct WideRow {
  WideVec2 way;
  WideLevers levers;

  [[nodiscard]] HWY_INLINE Wide of(const WideTwists& twists) const {
    return dot(twists.b.linear - twists.a.linear, way) +
           (twists.b.angular * levers.b - twists.a.angular * levers.a);
  }
};

HWY_INLINE WideRow spin_row() { return {{wide(0), wide(0)}, {wide(1), wide(1)}}; }

/// The mobilities of two bodies.
struct WideMobilities {
  Wide inverse_mass_a;
  Wide inverse_mass_b;
  Wide inverse_inertia_a;
  Wide inverse_inertia_b;

  /// How much a unit impulse along `other` changes the velocity along `row`.
  [[nodiscard]] HWY_INLINE Wide response(const WideRow& row, const WideRow& other) const {
    return (inverse_mass_a + inverse_mass_b) * dot(row.way, other.way) +
           inverse_inertia_a * row.levers.a * other.levers.a +
           inverse_inertia_b * row.levers.b * other.levers.b;
  }
  [[nodiscard]] HWY_INLINE Wide effective_mass(const WideRow& row) const {
    return mass_for(response(row, row));
  }
  /// Gives `b` an impulse and its moment, and gives `a` the opposite ones.
  HWY_INLINE void apply(const WideVec2& impulse, const WideLevers& moments, WideTwists& twists) const {
    twists.a = {twists.a.linear - impulse * inverse_mass_a, twists.a.angular - moments.a * inverse_inertia_a};
    twists.b = {twists.b.linear + impulse * inverse_mass_b, twists.b.angular + moments.b * inverse_inertia_b};
  }
  HWY_INLINE void apply(const WideRow& row, Wide impulse, WideTwists& twists) const {
    apply(row.way * impulse, {row.levers.a * impulse, row.levers.b * impulse}, twists);
  }
};

/// The lanes of a batch that one vector holds.
struct LaneWindow {
  std::size_t first = 0;

  [[nodiscard]] HWY_INLINE Wide load(const DoubleLanes& from) const {
    return hn::Load(WideTag(), &from[first]);
  }
  [[nodiscard]] HWY_INLINE WideVec2 load(const Vec2Lanes& from) const { return {load(from.x), load(from.y)}; }
  [[nodiscard]] HWY_INLINE WideLevers load(const LeverLanes& from) const {
    return {load(from.a), load(from.b)};
  }
  [[nodiscard]] HWY_INLINE WideMobilities mobilities(const EndLanes& a, const EndLanes& b) const {
    return {load(a.inverse_mass), load(b.inverse_mass), load(a.inverse_inertia), load(b.inverse_inertia)};
  }

  HWY_INLINE void store(Wide value, DoubleLanes& to) const { hn::Store(value, WideTag(), &to[first]); }
  HWY_INLINE void store(const WideVec2& value, Vec2Lanes& to) const {
    store(value.x, to.x);
    store(value.y, to.y);
  }
  HWY_INLINE void store(const WideLevers& value, LeverLanes& to) const {
    store(value.a, to.a);
    store(value.b, to.b);
  }
  /// Stores `value`, and returns by how much that changed what was there.
  [[nodiscard]] HWY_INLINE Wide change_to(Wide value, DoubleLanes& to) const {
    const Wide change = value - load(to);
    store(value, to);
    return change;
  }
};

// A motion starts with six doubles. They are moved to and from the lanes in pairs, which is several times as
// fast as a hardware gather or scatter.
static_assert(offsetof(RigidMotion, velocity) == 0 && offsetof(RigidMotion, moved) == 3 * sizeof(double));

HWY_INLINE double* pair_in(RigidMotion& motion, std::size_t pair) {
  return &motion.velocity.linear.x + 2 * pair;
}

#if HWY_TARGET == HWY_SCALAR
HWY_INLINE WideVec2 load_pairs(RigidMotion* motions, const std::uint32_t* numbers, std::size_t pair) {
  const double* from = pair_in(motions[*numbers], pair);
  return {wide(from[0]), wide(from[1])};
}

HWY_INLINE void store_pairs(const WideVec2& values, RigidMotion* motions, const std::uint32_t* numbers,
                            std::size_t pair) {
  double* to = pair_in(motions[*numbers], pair);
  to[0] = hn::GetLane(values.x);
  to[1] = hn::GetLane(values.y);
}
#else
/// A pair of every second body of `numbers`, side by side.
template <class D>
HWY_INLINE hn::Vec<D> load_blocks(D d, RigidMotion* motions, const std::uint32_t* numbers, std::size_t pair) {
  if constexpr (hn::MaxLanes(D()) == 2) {
    return hn::Load(d, pair_in(motions[*numbers], pair));
  } else {
    const hn::Half<D> half;
    return hn::Combine(d, load_blocks(half, motions, numbers + hn::Lanes(half), pair),
                       load_blocks(half, motions, numbers, pair));
  }
}

template <class D>
HWY_INLINE void store_blocks(D d, hn::Vec<D> blocks, RigidMotion* motions, const std::uint32_t* numbers,
                             std::size_t pair) {
  if constexpr (hn::MaxLanes(D()) == 2) {
    hn::Store(blocks, d, pair_in(motions[*numbers], pair));
  } else {
    const hn::Half<D> half;
    store_blocks(half, hn::LowerHalf(half, blocks), motions, numbers, pair);
    store_blocks(half, hn::UpperHalf(half, blocks), motions, numbers + hn::Lanes(half), pair);
  }
}

HWY_INLINE WideVec2 load_pairs(RigidMotion* motions, const std::uint32_t* numbers, std::size_t pair) {
  const WideTag d;
  const Wide even = load_blocks(d, motions, numbers, pair);
  const Wide odd = load_blocks(d, motions, numbers + 1, pair);
  return {hn::InterleaveLower(d, even, odd), hn::InterleaveUpper(d, even, odd)};
}

HWY_INLINE void store_pairs(const WideVec2& values, RigidMotion* motions, const std::uint32_t* numbers,
                            std::size_t pair) {
  const WideTag d;
  store_blocks(d, hn::InterleaveLower(d, values.x, values.y), motions, numbers, pair);
  store_blocks(d, hn::InterleaveUpper(d, values.x, values.y), motions, numbers + 1, pair);
}
#endif

/// The motions of the two bodies of each constraint in a window.
class WideBodies {
 public:
  WideTwists velocities;
  WideTwists moved;

  HWY_INLINE WideBodies(RigidMotion* motions, const EndLanes& a, const EndLanes& b, LaneWindow window)
      : motions_(motions), written_a_(&a.written[window.first]), written_b_(&b.written[window.first]) {
    load(&a.number[window.first], velocities.a, moved.a);
    load(&b.number[window.first], velocities.b, moved.b);
  }

  HWY_INLINE void store_velocities() const {
    store_velocity(velocities.a, moved.a, written_a_);
    store_velocity(velocities.b, moved.b, written_b_);
  }
  HWY_INLINE void store_all() const {
    store_velocities();
    store_pairs({moved.a.linear.y, moved.a.angular}, motions_, written_a_, 2);
    store_pairs({moved.b.linear.y, moved.b.angular}, motions_, written_b_, 2);
  }

 private:
  HWY_INLINE void load(const std::uint32_t* numbers, WideTwist& velocity, WideTwist& travel) const {
    const WideVec2 middle = load_pairs(motions_, numbers, 1);
    const WideVec2 last = load_pairs(motions_, numbers, 2);
    velocity = {load_pairs(motions_, numbers, 0), middle.x};
    travel = {{middle.y, last.x}, last.y};
  }
  HWY_INLINE void store_velocity(const WideTwist& velocity, const WideTwist& travel,
                                 const std::uint32_t* numbers) const {
    store_pairs(velocity.linear, motions_, numbers, 0);
    store_pairs({velocity.angular, travel.linear.x}, motions_, numbers, 1);
  }

  RigidMotion* motions_;
  const std::uint32_t* written_a_;
  const std::uint32_t* written_b_;
};

}  // namespace jostle::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
