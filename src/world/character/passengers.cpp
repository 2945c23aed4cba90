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
  const auto foot_on = [&](std::uint32_t floor) {
    return world.torus.reduced(sole - bodies.motion(floor).position);
  };

  const auto add_floor = [&](std::uint32_t floor) {
    passengers.push_back({passenger.handle, floor, foot_on(floor), {}});
  };

  add_floor(passenger.floor);
  bodies.joints().for_each_of(passenger.floor, [&](std::uint32_t joint) {
    const std::uint32_t partner = bodies.joints()[joint].partner_of(passenger.floor);
    if (partner == kNothing || !bodies.is_awake(partner) || bodies.traits(partner).is(flag::kUnpushed) ||
        !world.filter.between(bodies.traits(passenger.handle), bodies.traits(partner)).solid)
      return;
    if (extent(bodies.parts(bodies.traits(partner)), -down) < height - dot(foot_on(partner), down))
      add_floor(partner);
  });
  // The order of a body's joints differs after a restore.
  const std::span floors = std::span(passengers).subspan(first);
  std::ranges::sort(floors.subspan(1), {}, &Passenger::floor);
  std::ranges::min_element(floors, {}, [&](const Passenger& one) {
    return separation(bodies.parts(bodies.traits(one.floor)), circle_hull(0), one.foot).gap;
  })->weight = passenger.weight;
  return floors;
}

}  // namespace jostle::detail
