#include "outbreak/steering.hpp"

#include <jostle/outbreak/city.hpp>

#include "outbreak/streams.hpp"

namespace jostle::outbreak {
namespace {

// The direction nearest to `heading`, in eighths of a turn, that has no wall just ahead.
Vec2 avoid_walls(const Model& model, Vec2 position, Vec2 heading, Random& random) {
  constexpr double kHalfRootTwo = 0.7071067811865476;
  const double reach = 4 * model.settings.radius;
  const Vec2 turn{kHalfRootTwo, random.below(2) == 0 ? kHalfRootTwo : -kHalfRootTwo};
  Vec2 one_way = heading;
  Vec2 other_way = heading;
  for (int eighths = 0; eighths < 4; ++eighths) {
    if (!is_blocked(model.city, position + one_way * reach)) return one_way;
    if (!is_blocked(model.city, position + other_way * reach)) return other_way;
    one_way = rotated(one_way, turn);
    other_way = rotated(other_way, {turn.x, -turn.y});
  }
  return -heading;
}

Vec2 desired_velocity(const Model& model, const Sighting& sighting) {
  constexpr double kSwerve = 0.25;
  const std::uint32_t agent = model.walkers.agents[sighting.walker];
  const bool is_zombie = model.agents[agent].state == State::kZombie;
  const Traits& traits = is_zombie ? model.settings.zombie : model.settings.human;
  Random random = stream(model.settings.seed, Purpose::kWandering, model.step, agent);

  if (sighting.enemy) {
    const Vec2 towards = normalized(*sighting.enemy - sighting.position);
    return traits.run_speed * (is_zombie ? towards : avoid_walls(model, sighting.position, -towards, random));
  }
  const Vec2 last_heading = normalized(model.walkers.desired_velocities[sighting.walker]);
  const Vec2 heading = normalized(last_heading + kSwerve * random.direction());
  return traits.walk_speed * avoid_walls(model, sighting.position, heading, random);
}

}  // namespace

void steer(Model& model, std::span<const Sighting> sightings) {
  Walkers& walkers = model.walkers;
  for (const Sighting& sighting : sightings) {
    walkers.desired_velocities[sighting.walker] = desired_velocity(model, sighting);
  }
  model.world.steer(walkers.bodies, walkers.desired_velocities, model.settings.acceleration,
                    model.settings.time_step);
}

}  // namespace jostle::outbreak
