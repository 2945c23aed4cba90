// The rigid solver's twists and rows, with one constraint in each SIMD lane.

// Highway includes this file once for each instruction set.
#if defined(JOSTLE_RIGID_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef JOSTLE_RIGID_LANES_INL
#undef JOSTLE_RIGID_LANES_INL
#else
#define JOSTLE_RIGID_LANES_INL
#endif

#include "world/narrow_phase/wide-inl.hpp"
#include "world/solver/rigid_batch.hpp"

HWY_BEFORE_NAMESPACE();
namespace jostle::detail::HWY_NAMESPACE {

/// The inverse of a response, or 0 if nothing can move.
template <class V>
HWY_INLINE V mass_for(V response) {
  // A row that responds less than this to an impulse counts as fixed, so that its mass stays finite.
  constexpr double kLeastResponse = sizeof(hn::TFromV<V>) == sizeof(float) ? 1e-34 : 1e-60;
  return hn::IfThenElseZero(response > splat<V>(kLeastResponse), splat<V>(1) / response);
}

template <class V>
struct TwistOf {
  Vec2Of<V> linear;
  V angular;
};

/// The velocities of two bodies, or how far they have moved.
template <class V>
struct TwistsOf {
  TwistOf<V> a;
  TwistOf<V> b;
};

template <class V>
struct LeversOf {
  V a;
  V b;
};

/// One row of a constraint's Jacobian: it measures how fast a point of `b` leaves a point of `a` along `way`.
template <class V>
struct RowOf {
  Vec2Of<V> way;
  LeversOf<V> levers;

  /// The row that measures their relative spin.
  [[nodiscard]] static HWY_INLINE RowOf spin() {
    return {{splat<V>(0), splat<V>(0)}, {splat<V>(1), splat<V>(1)}};
  }
  [[nodiscard]] HWY_INLINE V of(const TwistsOf<V>& twists) const {
    return dot(twists.b.linear - twists.a.linear, way) +
           (twists.b.angular * levers.b - twists.a.angular * levers.a);
  }
};

/// The mobilities of two bodies.
template <class V>
struct MobilitiesOf {
  V inverse_mass_a;
  V inverse_mass_b;
  V inverse_inertia_a;
  V inverse_inertia_b;

  /// How much a unit impulse along `other` changes the velocity along `row`.
  [[nodiscard]] HWY_INLINE V response(const RowOf<V>& row, const RowOf<V>& other) const {
    return (inverse_mass_a + inverse_mass_b) * dot(row.way, other.way) +
           inverse_inertia_a * row.levers.a * other.levers.a +
           inverse_inertia_b * row.levers.b * other.levers.b;
  }
  [[nodiscard]] HWY_INLINE V effective_mass(const RowOf<V>& row) const {
    return mass_for(response(row, row));
  }
  /// Gives `b` an impulse and its moment, and gives `a` the opposite ones.
  HWY_INLINE void apply(const Vec2Of<V>& impulse, const LeversOf<V>& moments, TwistsOf<V>& twists) const {
    twists.a = {twists.a.linear - impulse * inverse_mass_a, twists.a.angular - moments.a * inverse_inertia_a};
    twists.b = {twists.b.linear + impulse * inverse_mass_b, twists.b.angular + moments.b * inverse_inertia_b};
  }
  HWY_INLINE void apply(const RowOf<V>& row, V impulse, TwistsOf<V>& twists) const {
    apply(row.way * impulse, {row.levers.a * impulse, row.levers.b * impulse}, twists);
  }
};

/// The lanes of a batch that one vector holds.
template <class V>
struct WindowOf {
  using Real = hn::TFromV<V>;

  std::size_t first = 0;

  [[nodiscard]] HWY_INLINE V load(const BatchLanes<Real>& from) const {
    return hn::Load(hn::DFromV<V>(), &from[first]);
  }
  [[nodiscard]] HWY_INLINE Vec2Of<V> load(const Vec2Lanes<Real>& from) const {
    return {load(from.x), load(from.y)};
  }
  [[nodiscard]] HWY_INLINE LeversOf<V> load(const LeverLanes<Real>& from) const {
    return {load(from.a), load(from.b)};
  }
  [[nodiscard]] HWY_INLINE MobilitiesOf<V> mobilities(const EndLanes<Real>& a,
                                                      const EndLanes<Real>& b) const {
    return {load(a.inverse_mass), load(b.inverse_mass), load(a.inverse_inertia), load(b.inverse_inertia)};
  }

  HWY_INLINE void store(V value, BatchLanes<Real>& to) const {
    hn::Store(value, hn::DFromV<V>(), &to[first]);
  }
  HWY_INLINE void store(const Vec2Of<V>& value, Vec2Lanes<Real>& to) const {
    store(value.x, to.x);
    store(value.y, to.y);
  }
  HWY_INLINE void store(const LeversOf<V>& value, LeverLanes<Real>& to) const {
    store(value.a, to.a);
    store(value.b, to.b);
  }
  /// Stores `value`, and returns by how much that changed what was there.
  [[nodiscard]] HWY_INLINE V change_to(V value, BatchLanes<Real>& to) const {
    const V change = value - load(to);
    store(value, to);
    return change;
  }
};

}  // namespace jostle::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
