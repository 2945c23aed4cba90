#include "world/narrow_phase/terrain_sensing.hpp"

#include "world/bodies/trajectory.hpp"

namespace jostle::detail {
namespace {

void sense_leg(const ContactDescriber& describer, const Mover& mover, const Trajectory& leg,
               std::span<const Wall> walls, TouchingPairs& touching) {
  const Vec2 displacement = leg.end() - leg.start();
  const double near = tolerance(mover.width, leg.start());
  for (Wall wall : walls) {
    if (!describer.filter.between(*mover.traits, *wall.obstacle.owner).report) continue;
    if (!wall.hit) {
      const Separation before = wall.obstacle.separation_from(mover.parts[wall.mover_part]);
      if (before.gap > near || before.gap - dot(before.normal, displacement) > near) continue;
      wall = {{before.normal, before.gap}, wall.obstacle, wall.mover_part};
    }
    touching.push_back(
        describer.of_wall(*mover.traits, wall, leg.start(), displacement,
                          {.depth = reported_depth(leg.start_time(), wall.gap),
                           .time = leg.start_time() + wall.t * (leg.end_time() - leg.start_time()),
                           .approach_speed = dot(leg.free_velocity(), wall.normal)}));
    touching.back().passing =
        !wall.hit && wall.obstacle.separation_from(mover.parts, displacement).gap > near;
  }
}

/// A body wholly inside a closed outline touches none of its segments, so that needs a test of its own.
void sense_enclosures(const ContactDescriber& describer, const Terrain& terrain, const Mover& mover,
                      const Leg& leg, TouchingPairs& touching) {
  const BodyTraits& body = *mover.traits;
  const Vec2 anchor = leg.start + middle(mover.parts);
  terrain.for_each_enclosure(
      anchor, mover.layers, [&](const BodyTraits& owner, const Outline& outline, Vec2 at) {
        if (!describer.filter.between(body, owner).report) return;
        const Vec2 way = outline.way_to_border(at);
        const Vec2 normal = way == Vec2{} ? Vec2{} - normalized(terrain.up()) : -normalized(way);
        const double depth = length(way) + extent(mover.parts, normal) - dot(middle(mover.parts), normal);
        const CollisionEvent event = describer.event(
            body, owner,
            {.normal = normal, .point = anchor, .depth = depth, .approach_speed = dot(leg.velocity, normal)});
        touching.push_back({.event = event, .feature = describer.feature_of(body, owner, event.side)});
      });
}

}  // namespace

void sense_terrain(const SweptBodies& bodies, std::uint32_t slot, WallSet& walls, TouchingPairs& touching) {
  const ContactDescriber describer{bodies.filter(), bodies.context()};
  const BodyTraits& body = bodies[slot];
  const LayerBits reporting = bodies.layers().report(body.layer);
  const LayerBits solid = body.is(flag::kFollower) ? 0 : bodies.layers().solid(body.layer);
  // A sensor has no seams and no open side. Solid terrain has both, even for a body that passes through it.
  Mover on_sensors = solid_mover(bodies.store(), bodies.layers(), body);
  Mover on_solids = on_sensors;
  on_sensors.layers = reporting & ~solid;
  on_sensors.one_ways = OneWays::kAlways;
  on_solids.layers = body.is(flag::kKinematic) ? reporting & solid : 0;

  Trajectory(bodies, slot).for_each_leg([&](const Trajectory& leg) {
    const Vec2 displacement = leg.end() - leg.start();
    const double margin = tolerance(on_sensors.width, leg.start());
    if (on_sensors.layers != 0) {
      sense_leg(describer, on_sensors, leg, walls.gather_all(on_sensors, leg.start(), displacement, margin),
                touching);
    }
    if (on_solids.layers != 0)
      sense_leg(describer, on_solids, leg, walls.gather(on_solids, leg.start(), displacement, margin),
                touching);
  });
  on_sensors.layers |= on_solids.layers;
  if (on_sensors.layers != 0)
    sense_enclosures(describer, walls.terrain(), on_sensors, bodies.first_leg(slot), touching);
}

}  // namespace jostle::detail
