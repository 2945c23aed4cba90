#include "world/character/passengers.hpp"

namespace jostle::detail {

std::span<const Passenger> add_passenger(const CharacterWorld& world, Passenger passenger,
                                         Buffer<Passenger>& passengers) {
  const BodyStore& bodies = world.bodies;
  const std::size_t first = passengers.size();
  if (bodies.rigid_state(passenger.floor).joint_count == 0) {
    passengers.push_back(passenger);
    return {&passengers.back(), 1};
  }
  const Vec2 down = -normalized(world.up);
  const double height = extent(bodies.parts(bodies.traits(passenger.handle)), down);
  const Vec2 sole = bodies.motion(passenger.handle).position + down * height;
  std::size_t bearer = first;
  double least_gap = HUGE_VAL;
  const auto add_floor = [&](std::uint32_t floor, Vec2 foot) {
    const double gap = separation(bodies.parts(bodies.traits(floor)), circle_hull(0), foot).gap;
    if (gap < least_gap) bearer = passengers.size();
    least_gap = std::min(least_gap, gap);
    passengers.push_back({passenger.handle, floor, foot, {}});
  };
  const auto foot_on = [&](std::uint32_t floor) {
    return world.torus.reduced(sole - bodies.motion(floor).position);
  };

  add_floor(passenger.floor, foot_on(passenger.floor));
  bodies.joints().for_each_of(passenger.floor, [&](std::uint32_t joint) {
    const std::uint32_t partner = bodies.joints()[joint].partner_of(passenger.floor);
    if (partner == kNothing || !bodies.is_awake(partner) || bodies.traits(partner).is(flag::kUnpushed))
      return;
    const bool is_underfoot =
        extent(bodies.parts(bodies.traits(partner)), -down) < height - dot(foot_on(partner), down);
    if (is_underfoot) add_floor(partner, foot_on(partner));
  });
  passengers[bearer].weight = passenger.weight;
  return std::span(passengers).subspan(first);
}

}  // namespace jostle::detail
