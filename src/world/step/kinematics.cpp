#include "world/step/kinematics.hpp"

namespace jostle::detail {

Course course_of(const WorldState& world, std::uint32_t a, std::uint32_t b) {
  const Leg leg_a = last_leg(world, a);
  const Leg leg_b = last_leg(world, b);
  const double dt = world.step.dt;
  const double time = std::max(leg_a.time, leg_b.time);
  const Vec2 offset = world.torus.shortest(leg_b.start - leg_a.start) +
                      (leg_b.velocity * (time - leg_b.time) - leg_a.velocity * (time - leg_a.time)) * dt;
  const Vec2 closing = leg_a.velocity - leg_b.velocity;
  const BodyStore& bodies = world.bodies;
  return {approach(bodies.hull(bodies.moving.traits[a]), bodies.hull(bodies.moving.traits[b]), offset,
                   closing * ((1 - time) * dt)),
          time, closing};
}

void append_bodies_near(const WorldState& world, const Region& path, Buffer<std::uint32_t>& slots) {
  const int parts = path.part_count(world.index.typical_size());
  for (int part = 0; part < parts; ++part) {
    world.index.for_each_near(path.part(part, parts),
                              [&](std::uint32_t slot, const Region&) { slots.push_back(slot); });
  }
}

void sort_unique(Buffer<std::uint32_t>& slots) {
  if (!std::is_sorted(slots.begin(), slots.end())) std::sort(slots.begin(), slots.end());
  slots.resize(static_cast<std::size_t>(std::unique(slots.begin(), slots.end()) - slots.begin()));
}

}  // namespace jostle::detail
