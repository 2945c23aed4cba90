#include "outbreak/steering.hpp"

#include <jostle/outbreak/city.hpp>

#include "outbreak/streams.hpp"
#include "outbreak/streets.hpp"

#include <cmath>

namespace jostle::outbreak {
namespace {

constexpr double kSwerve = 0.25;

// An eighth of a turn, to the left or the right.
Vec2 either_eighth(Random& random) {
  constexpr double kHalfRootTwo = 0.7071067811865476;
  return {kHalfRootTwo, random.below(2) == 0 ? kHalfRootTwo : -kHalfRootTwo};
}

// `v` rotated by the angle whose direction is `turn`.
Vec2 turned(Vec2 v, Vec2 turn) { return v * turn.x + perpendicular(v) * turn.y; }

// The direction nearest to `heading`, in eighths of a turn, that has no wall just ahead.
Vec2 avoid_walls(const Model& model, Vec2 position, Vec2 heading, Random& random) {
  const double reach = 4 * clearance(model.scenario);
  const Vec2 turn = either_eighth(random);
  Vec2 one_way = heading;
  Vec2 other_way = heading;
  for (int eighths = 0; eighths < 4; ++eighths) {
    if (!is_blocked(model.city, position + one_way * reach)) return one_way;
    if (!is_blocked(model.city, position + other_way * reach)) return other_way;
    one_way = turned(one_way, turn);
    other_way = turned(other_way, {turn.x, -turn.y});
  }
  return -heading;
}

Vec2 swerved(Vec2 heading, Random& random) { return normalized(heading + kSwerve * random.direction()); }

Vec2 wander(const Model& model, std::size_t walker, Random& random) {
  const Vec2 heading = swerved(normalized(model.walkers.desired_velocities[walker]), random);
  return avoid_walls(model, model.walkers.positions[walker], heading, random);
}

Vec2 human_velocity(const Model& model, std::size_t walker, Random& random) {
  const Traits& human = model.scenario.human;
  const Vec2 position = model.walkers.positions[walker];
  if (const std::optional<Vec2> away =
          model.perception.away_from_zombies(model.city, position, human.sight)) {
    return human.run_speed * avoid_walls(model, position, *away, random);
  }
  return human.walk_speed * wander(model, walker, random);
}

// A zombie steps round others just ahead, and slows down or waits if there is no way round. If all pushed,
// thousands bound for one gate would press their front ranks into each other.
Vec2 through_crowd(const Model& model, Vec2 position, Vec2 heading, Random& random) {
  const double radius = clearance(model.scenario);
  const auto ahead = [&](Vec2 way) {
    return model.perception.zombies_within(position + 3 * radius * way, 2.5 * radius);
  };
  std::size_t fewest = ahead(heading);
  if (fewest < 2) return heading;
  Vec2 best = heading;
  const Vec2 turn = either_eighth(random);
  for (const Vec2 way : {turned(heading, turn), turned(heading, {turn.x, -turn.y})}) {
    if (is_blocked(model.city, position + 3 * radius * way)) continue;
    if (const std::size_t count = ahead(way); count < fewest) {
      fewest = count;
      best = way;
    }
  }
  if (fewest > 3) return {};
  return fewest == 3 ? best / 2 : best;
}

Vec2 zombie_velocity(const Model& model, std::size_t walker, Random& random) {
  const Traits& zombie = model.scenario.zombie;
  const Vec2 position = model.walkers.positions[walker];
  if (const std::optional<Vec2> human = model.perception.nearest_human(model.city, position, zombie.sight)) {
    const Vec2 heading = normalized(*human - position);
    const bool is_close = length(*human - position) < 6 * clearance(model.scenario);
    return zombie.run_speed * (is_close ? heading : through_crowd(model, position, heading, random));
  }
  const Vec2 route = model.routes.direction(position);
  const Vec2 heading = route == Vec2{} ? wander(model, walker, random) : swerved(route, random);
  return zombie.walk_speed * through_crowd(model, position, heading, random);
}

// Each walker's choice depends on nothing that another's changes, so threads cannot affect it.
void choose_ways(Model& model, std::size_t first, std::size_t end) {
  constexpr std::size_t kBlock = 512;
  if (first == end) return;
  Walkers& walkers = model.walkers;
  const Scenario& scenario = model.scenario;
  Aabb area{walkers.positions[first], walkers.positions[first]};
  for (std::size_t i = first; i < end; ++i) area = merged(area, {walkers.positions[i], walkers.positions[i]});
  model.perception.survey(
      walkers,
      expanded(area, std::max({scenario.human.sight, scenario.zombie.sight, 6 * clearance(scenario)})));

  const auto choose_block = [&](std::size_t block) {
    for (std::size_t i = first + block * kBlock; i < std::min(end, first + (block + 1) * kBlock); ++i) {
      Random random = stream(scenario.seed, Purpose::kSteering, model.step, walkers.agents[i]);
      walkers.desired_velocities[i] = walkers.layers[i] == kZombieLayer ? zombie_velocity(model, i, random)
                                                                        : human_velocity(model, i, random);
    }
  };
  const std::size_t blocks = (end - first + kBlock - 1) / kBlock;
  if (blocks == 1) {
    choose_block(0);
  } else {
    model.executor->run(blocks, choose_block);
  }
}

// The turn to look passes through all the agents once in each reaction time, whatever the time step.
void look_around(Model& model) {
  const double from = model.time_at(model.step) / model.scenario.reaction_time;
  const double to = model.time_at(model.step + 1) / model.scenario.reaction_time;
  const std::size_t everyone = model.walkers.agents.size();
  const auto walker_at = [&](double rounds) {
    const double share = rounds - std::floor(rounds);
    return model.walkers.find(static_cast<std::uint64_t>(share * static_cast<double>(model.agents.size())));
  };
  if (to - from >= 1) {
    choose_ways(model, 0, everyone);
  } else if (std::floor(from) == std::floor(to)) {
    choose_ways(model, walker_at(from), walker_at(to));
  } else {
    choose_ways(model, walker_at(from), everyone);
    choose_ways(model, 0, walker_at(to));
  }
}

}  // namespace

void find_routes(Model& model) {
  const auto round_at = [&](std::uint64_t step) {
    return std::floor(model.time_at(step) / model.scenario.route_interval);
  };
  if (model.step > 0 && round_at(model.step) == round_at(model.step - 1)) return;
  model.route_goals.clear();
  for (std::size_t i = 0; i < model.walkers.layers.size(); ++i) {
    if (model.walkers.layers[i] == kHumanLayer) model.route_goals.push_back(model.walkers.positions[i]);
  }
  model.routes.set_goals(model.route_goals);
}

void steer(Model& model) {
  look_around(model);
  model.world.steer(model.walkers.bodies, model.walkers.desired_velocities, model.scenario.max_acceleration,
                    model.scenario.time_step);
}

}  // namespace jostle::outbreak
