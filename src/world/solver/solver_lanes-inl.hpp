// Moves the crowd's solver bodies between their array and SIMD lanes.

// Highway includes this file once for each instruction set.
#if defined(JOSTLE_SOLVER_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef JOSTLE_SOLVER_LANES_INL
#undef JOSTLE_SOLVER_LANES_INL
#else
#define JOSTLE_SOLVER_LANES_INL
#endif

#include "world/bodies/quad_lanes-inl.hpp"
#include "world/solver/solver_body.hpp"

#include <cstdint>

HWY_BEFORE_NAMESPACE();
namespace jostle::detail::HWY_NAMESPACE {

/// One `SolverBody` in each lane.
template <class D>
struct BodyLanes {
  hn::Vec<D> velocity_x;
  hn::Vec<D> velocity_y;
  hn::Vec<D> moved_x;
  hn::Vec<D> moved_y;
};

template <class D>
HWY_INLINE BodyLanes<D> load_bodies(D d, const SolverBody* bodies, const std::uint32_t* slots) {
  const QuadLanes<D> quads = load_quads(d, [=](std::size_t lane) { return &bodies[slots[lane]].velocity_x; });
  return {quads.first, quads.second, quads.third, quads.fourth};
}

template <class D>
HWY_INLINE void store_bodies(D d, const BodyLanes<D>& lanes, SolverBody* bodies, const std::uint32_t* slots) {
  store_quads(d, {lanes.velocity_x, lanes.velocity_y, lanes.moved_x, lanes.moved_y},
              [=](std::size_t lane) { return &bodies[slots[lane]].velocity_x; });
}

}  // namespace jostle::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
