// Moves the bodies of rigid contacts between their arrays and SIMD lanes of floats.

// Highway includes this file once for each instruction set.
#if defined(JOSTLE_CONTACT_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef JOSTLE_CONTACT_LANES_INL
#undef JOSTLE_CONTACT_LANES_INL
#else
#define JOSTLE_CONTACT_LANES_INL
#endif

#include "world/solver/rigid_lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace jostle::detail::HWY_NAMESPACE {

using WideTwist = TwistOf<Wide>;
using WideTwists = TwistsOf<Wide>;
using WideLevers = LeversOf<Wide>;
using WideRow = RowOf<Wide>;
using WideMobilities = MobilitiesOf<Wide>;
using LaneWindow = WindowOf<Wide>;

/// Gives one end its part of the pair's inverse mass, which is `inverse_mass` times `reduced_mass`.
HWY_INLINE void store_end(LaneWindow at, Wide inverse_mass, Wide turning, Wide reduced_mass,
                          std::uint32_t spare, EndLanes<float>& end) {
  const hn::RebindToUnsigned<WideTag> numbers;
  const Wide share = inverse_mass * reduced_mass;
  at.store(share, end.inverse_mass);
  at.store(share * turning, end.inverse_inertia);
  hn::Store(hn::IfThenElse(hn::RebindMask(numbers, inverse_mass > wide(0)),
                           hn::Load(numbers, &end.number[at.first]), hn::Set(numbers, spare)),
            numbers, &end.written[at.first]);
}

/// Fills in the ends from their numbers, and returns the reduced masses. A body is not moved by one of a
/// lower rank.
HWY_INLINE Wide fill_ends(const RigidSolverBodies& bodies, LaneWindow at, EndLanes<float>& a,
                          EndLanes<float>& b) {
  const Mobility* all = bodies.mobilities.data();
  const WideQuad of_a =
      load_quads(WideTag(), [&](auto i) { return &all[a.number[at.first + i]].inverse_mass; });
  const WideQuad of_b =
      load_quads(WideTag(), [&](auto i) { return &all[b.number[at.first + i]].inverse_mass; });
  const Wide inverse_a = hn::IfThenElseZero(of_a.third <= of_b.third, of_a.first);
  const Wide inverse_b = hn::IfThenElseZero(of_b.third <= of_a.third, of_b.first);
  const Wide reduced_mass = mass_for(inverse_a + inverse_b);
  store_end(at, inverse_a, of_a.second, reduced_mass, bodies.spare(), a);
  store_end(at, inverse_b, of_b.second, reduced_mass, bodies.spare(), b);
  return reduced_mass;
}

/// The motions of the two bodies of each constraint in a window.
class WideBodies {
 public:
  WideTwists velocities;
  WideTwists moved;

  HWY_INLINE WideBodies(RigidMotions motions, const EndLanes<float>& a, const EndLanes<float>& b,
                        LaneWindow at)
      : velocities{load(motions.velocities, &a.number[at.first]),
                   load(motions.velocities, &b.number[at.first])},
        moved{load(motions.moves, &a.number[at.first]), load(motions.moves, &b.number[at.first])},
        motions_(motions),
        written_a_(&a.written[at.first]),
        written_b_(&b.written[at.first]) {}

  HWY_INLINE void store_velocities() const {
    store(velocities.a, motions_.velocities, written_a_);
    store(velocities.b, motions_.velocities, written_b_);
  }
  HWY_INLINE void store_all() const {
    store_velocities();
    store(moved.a, motions_.moves, written_a_);
    store(moved.b, motions_.moves, written_b_);
  }

 private:
  [[nodiscard]] static HWY_INLINE WideTwist load(const FloatTwist* twists, const std::uint32_t* numbers) {
    const WideQuad quad = load_quads(WideTag(), [=](auto lane) { return &twists[numbers[lane]].x; });
    return {{quad.first, quad.second}, quad.third};
  }
  static HWY_INLINE void store(const WideTwist& value, FloatTwist* twists, const std::uint32_t* numbers) {
    store_quads(WideTag(), {value.linear.x, value.linear.y, value.angular, wide(0)},
                [=](auto lane) { return &twists[numbers[lane]].x; });
  }

  RigidMotions motions_;
  const std::uint32_t* written_a_;
  const std::uint32_t* written_b_;
};

}  // namespace jostle::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
