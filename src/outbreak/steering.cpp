#include "outbreak/steering.hpp"

#include <jostle/core/limits.hpp>

#include "outbreak/exits.hpp"
#include "outbreak/hunting.hpp"
#include "outbreak/pace.hpp"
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
  const Walls walls = model.walls();
  const Vec2 turn = either_eighth(random);
  Vec2 one_way = heading;
  Vec2 other_way = heading;
  for (int eighths = 0; eighths < 4; ++eighths) {
    if (!walls.is_in_the_way(position, position + one_way * reach)) return one_way;
    if (!walls.is_in_the_way(position, position + other_way * reach)) return other_way;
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

// What a walker has decided to do until it next looks.
struct Choice {
  enum class Kind : std::uint8_t {
    kGoes,    // It heads straight on at its velocity, whoever is in the way.
    kWalks,   // The navigator keeps it to its velocity, round the others.
    kHunts,   // The navigator leads it to the living.
    kLeaves,  // The navigator leads it to an exit.
  };
  Kind kind = Kind::kGoes;
  Vec2 velocity;
};

bool can_walk(const Traits& side) { return side.walk_speed >= 1 / limits::kMaxCoordinate; }

Choice human_choice(const Model& model, std::size_t walker, bool is_an_exit_open, Random& random) {
  const Traits& human = model.scenario.human;
  const double pace = pace_of(model, walker, human);
  const Vec2 position = model.walkers.positions[walker];
  if (const std::optional<Vec2> away =
          model.perception.away_from_zombies(model.walls(), position, human.sight))
    return {.velocity = pace * human.run_speed * avoid_walls(model, position, *away, random)};
  if (is_an_exit_open && can_walk(human) && !model.agents[model.walkers.agents[walker]].bitten)
    return {Choice::Kind::kLeaves};
  return {.velocity = pace * human.walk_speed * wander(model, walker, random)};
}

Choice zombie_choice(const Model& model, std::size_t walker, Random& random) {
  // From this many radii on, a zombie lunges. The navigator would steer it round its prey.
  constexpr double kLungeInRadii = 8;
  const Traits& zombie = model.scenario.zombie;
  const double pace = pace_of(model, walker, zombie);
  const Vec2 position = model.walkers.positions[walker];
  if (const std::optional<Vec2> human =
          model.perception.nearest_human(model.walls(), position, zombie.sight)) {
    const bool lunges = length(*human - position) < kLungeInRadii * clearance(model.scenario);
    return {lunges ? Choice::Kind::kGoes : Choice::Kind::kWalks,
            pace * zombie.run_speed * normalized(*human - position)};
  }
  const bool wanders = model.living.points.empty() || !can_walk(zombie) ||
                       model.navigator.has_arrived(model.walkers.bodies[walker]);
  if (!wanders) return {Choice::Kind::kHunts};
  return {Choice::Kind::kWalks, pace * zombie.walk_speed * wander(model, walker, random)};
}

void give_orders(Model& model, std::size_t first, std::span<const Choice> choices, const Goal& exits) {
  std::vector<BodyId> going;
  std::vector<BodyId> walking;
  std::vector<Vec2> velocities;
  std::vector<std::size_t> hunting;
  std::vector<std::size_t> leaving;
  for (std::size_t i = 0; i < choices.size(); ++i) {
    const auto [kind, velocity] = choices[i];
    model.walkers.desired_velocities[first + i] = velocity;
    if (kind == Choice::Kind::kHunts || kind == Choice::Kind::kLeaves) {
      (kind == Choice::Kind::kHunts ? hunting : leaving).push_back(first + i);
    } else {
      (kind == Choice::Kind::kGoes ? going : walking).push_back(model.walkers.bodies[first + i]);
    }
    if (kind == Choice::Kind::kWalks) velocities.push_back(velocity);
  }
  model.navigator.release(going);
  model.navigator.walk(walking, velocities);
  send_hunting(model, hunting);
  send_walking(model, leaving, exits, model.scenario.human);
}

// Each walker's choice depends on nothing that another's changes, so threads cannot affect it.
void choose_ways(Model& model, std::size_t first, std::size_t end) {
  constexpr std::size_t kBlock = 512;
  if (first == end) return;
  const Walkers& walkers = model.walkers;
  const Scenario& scenario = model.scenario;
  Aabb area{walkers.positions[first], walkers.positions[first]};
  for (std::size_t i = first; i < end; ++i) area = merged(area, {walkers.positions[i], walkers.positions[i]});
  model.perception.survey(walkers, expanded(area, std::max(scenario.human.sight, scenario.zombie.sight)));

  const Goal exits = open_exits(model);
  std::vector<Choice> choices(end - first);
  const auto choose_block = [&](std::size_t block) {
    for (std::size_t i = first + block * kBlock; i < std::min(end, first + (block + 1) * kBlock); ++i) {
      Random random = stream(scenario.seed, Purpose::kSteering, model.step, walkers.agents[i]);
      choices[i - first] = walkers.layers[i] == kZombieLayer
                               ? zombie_choice(model, i, random)
                               : human_choice(model, i, !exits.areas.empty(), random);
    }
  };
  const std::size_t blocks = (end - first + kBlock - 1) / kBlock;
  if (blocks == 1) {
    choose_block(0);
  } else {
    model.executor->run(blocks, choose_block);
  }
  give_orders(model, first, choices, exits);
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

void steer_the_unled(Model& model) {
  const Walkers& walkers = model.walkers;
  std::vector<BodyId> bodies;
  std::vector<Vec2> velocities;
  bodies.reserve(walkers.bodies.size());
  velocities.reserve(walkers.bodies.size());
  for (std::size_t i = 0; i < walkers.bodies.size(); ++i) {
    if ((walkers.layers[i] == kZombieLayer || !model.scenario.exits.empty()) &&
        model.navigator.status(walkers.bodies[i]) != NavigationStatus::kNone)
      continue;
    bodies.push_back(walkers.bodies[i]);
    velocities.push_back(walkers.desired_velocities[i]);
  }
  model.world.steer(bodies, velocities, model.scenario.max_acceleration, model.scenario.time_step);
}

}  // namespace

void steer(Model& model) {
  look_around(model);
  steer_the_unled(model);
  model.navigator.steer(model.scenario.time_step);
}

}  // namespace jostle::outbreak
