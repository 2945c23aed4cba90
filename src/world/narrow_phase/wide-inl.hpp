// The numbers and vectors of the rigid-body kernels, with one in each SIMD lane. The templates take a
// vector `V` of floats or of doubles, and the `Wide` names are those of floats. `Min` and `Max` are not used,
// as instruction sets differ in the zeros that those give.

// Highway includes this file once for each instruction set.
#if defined(JOSTLE_WIDE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef JOSTLE_WIDE_INL
#undef JOSTLE_WIDE_INL
#else
#define JOSTLE_WIDE_INL
#endif

#include "world/bodies/quad_lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace jostle::detail::HWY_NAMESPACE {

template <class V>
HWY_INLINE V splat(double value) {
  return hn::Set(hn::DFromV<V>(), static_cast<hn::TFromV<V>>(value));
}
template <class V>
HWY_INLINE V lesser(V a, V b) {
  return hn::IfThenElse(b < a, b, a);
}
template <class V>
HWY_INLINE V greater(V a, V b) {
  return hn::IfThenElse(b > a, b, a);
}
template <class V>
HWY_INLINE V positive(V value) {
  return hn::IfThenElseZero(value > splat<V>(0), value);
}
template <class V>
HWY_INLINE V limited(V value, V most) {
  return lesser(greater(value, hn::Neg(most)), most);
}

template <class V>
struct Vec2Of {
  V x;
  V y;

  HWY_INLINE Vec2Of operator+(const Vec2Of& other) const { return {x + other.x, y + other.y}; }
  HWY_INLINE Vec2Of operator-(const Vec2Of& other) const { return {x - other.x, y - other.y}; }
  HWY_INLINE Vec2Of operator-() const { return {hn::Neg(x), hn::Neg(y)}; }
  HWY_INLINE Vec2Of operator*(V factor) const { return {x * factor, y * factor}; }
};

template <class V>
HWY_INLINE V dot(const Vec2Of<V>& a, const Vec2Of<V>& b) {
  return a.x * b.x + a.y * b.y;
}
template <class V>
HWY_INLINE V cross(const Vec2Of<V>& a, const Vec2Of<V>& b) {
  return a.x * b.y - a.y * b.x;
}
template <class V>
HWY_INLINE V length(const Vec2Of<V>& v) {
  return hn::Sqrt(dot(v, v));
}
template <class V>
HWY_INLINE Vec2Of<V> perpendicular(const Vec2Of<V>& v) {
  return {hn::Neg(v.y), v.x};
}
template <class V>
HWY_INLINE Vec2Of<V> turned(const Vec2Of<V>& v, const Vec2Of<V>& turn) {
  return {v.x * turn.x - v.y * turn.y, v.x * turn.y + v.y * turn.x};
}
template <class Mask, class V>
HWY_INLINE Vec2Of<V> either(Mask mask, const Vec2Of<V>& yes, const Vec2Of<V>& no) {
  return {hn::IfThenElse(mask, yes.x, no.x), hn::IfThenElse(mask, yes.y, no.y)};
}
/// The direction of a vector whose length is `size`, or +x if it has none.
template <class V>
HWY_INLINE Vec2Of<V> unit_of(const Vec2Of<V>& v, V size) {
  return either(size > splat<V>(0), Vec2Of<V>{v.x / size, v.y / size}, {splat<V>(1), splat<V>(0)});
}

using WideTag = hn::CappedTag<float, 16>;
using Wide = hn::Vec<WideTag>;
using WideMask = hn::Mask<WideTag>;
using WideQuad = QuadLanes<WideTag>;
using WideVec2 = Vec2Of<Wide>;
inline constexpr std::size_t kWidth = hn::MaxLanes(WideTag());

HWY_INLINE Wide wide(double value) { return splat<Wide>(value); }
HWY_INLINE bool any_of(WideMask mask) { return !hn::AllFalse(WideTag(), mask); }

}  // namespace jostle::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
