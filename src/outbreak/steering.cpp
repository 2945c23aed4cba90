#include "outbreak/steering.hpp"

#include <jostle/core/limits.hpp>

#include "outbreak/streams.hpp"
#include "outbreak/streets.hpp"

#include <cmath>

namespace jostle::outbreak {
namespace {

constexpr double kSwerve = 0.25;
// The nearest human by the streets is nearly always among this many nearest as the crow flies.
constexpr std::size_t kPreyOfEachZombie = 8;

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

Vec2 human_velocity(const Model& model, std::size_t walker, Random& random) {
  const Traits& human = model.scenario.human;
  const Vec2 position = model.walkers.positions[walker];
  if (const std::optional<Vec2> away =
          model.perception.away_from_zombies(model.walls(), position, human.sight)) {
    return human.run_speed * avoid_walls(model, position, *away, random);
  }
  return human.walk_speed * wander(model, walker, random);
}

// What a walker has decided to do until it next looks.
struct Choice {
  enum class Kind : std::uint8_t {
    kGoes,   // It heads straight on at its velocity, whoever is in the way.
    kWalks,  // The navigator keeps it to its velocity, round the others.
    kHunts,  // The navigator leads it to the living.
  };
  Kind kind = Kind::kGoes;
  Vec2 velocity;
};

Choice zombie_choice(const Model& model, std::size_t walker, Random& random) {
  // From this many radii on, a zombie lunges. The navigator would steer it round its prey.
  constexpr double kLungeInRadii = 8;
  const Traits& zombie = model.scenario.zombie;
  const Vec2 position = model.walkers.positions[walker];
  if (const std::optional<Vec2> human =
          model.perception.nearest_human(model.walls(), position, zombie.sight)) {
    const bool lunges = length(*human - position) < kLungeInRadii * clearance(model.scenario);
    return {lunges ? Choice::Kind::kGoes : Choice::Kind::kWalks,
            zombie.run_speed * normalized(*human - position)};
  }
  const bool wanders = model.living.points.empty() || zombie.walk_speed < 1 / limits::kMaxCoordinate ||
                       model.navigator.has_arrived(model.walkers.bodies[walker]);
  if (!wanders) return {Choice::Kind::kHunts};
  return {Choice::Kind::kWalks, zombie.walk_speed * wander(model, walker, random)};
}

void give_orders(Model& model, std::size_t first, std::span<const Choice> choices) {
  std::vector<BodyId> going;
  std::vector<BodyId> walking;
  std::vector<Vec2> velocities;
  std::vector<BodyId> hunting;
  for (std::size_t i = 0; i < choices.size(); ++i) {
    const auto [kind, velocity] = choices[i];
    model.walkers.desired_velocities[first + i] = velocity;
    (kind == Choice::Kind::kGoes ? going : (kind == Choice::Kind::kWalks ? walking : hunting))
        .push_back(model.walkers.bodies[first + i]);
    if (kind == Choice::Kind::kWalks) velocities.push_back(velocity);
  }
  model.navigator.release(going);
  model.navigator.walk(walking, velocities);
  if (!hunting.empty()) model.navigator.send(hunting, model.living, model.scenario.zombie.walk_speed);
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

  std::vector<Choice> choices(end - first);
  const auto choose_block = [&](std::size_t block) {
    for (std::size_t i = first + block * kBlock; i < std::min(end, first + (block + 1) * kBlock); ++i) {
      Random random = stream(scenario.seed, Purpose::kSteering, model.step, walkers.agents[i]);
      choices[i - first] = walkers.layers[i] == kZombieLayer
                               ? zombie_choice(model, i, random)
                               : Choice{.velocity = human_velocity(model, i, random)};
    }
  };
  const std::size_t blocks = (end - first + kBlock - 1) / kBlock;
  if (blocks == 1) {
    choose_block(0);
  } else {
    model.executor->run(blocks, choose_block);
  }
  give_orders(model, first, choices);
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
    if (walkers.layers[i] == kZombieLayer &&
        model.navigator.status(walkers.bodies[i]) != NavigationStatus::kNone)
      continue;
    bodies.push_back(walkers.bodies[i]);
    velocities.push_back(walkers.desired_velocities[i]);
  }
  model.world.steer(bodies, velocities, model.scenario.max_acceleration, model.scenario.time_step);
}

// A search for routes spreads from every goal at once. In a wide town with few zombies it would map all the
// streets, though only the humans near a zombie can be the nearest to one.
bool hunts_only_the_near(const Model& model) {
  return model.town && model.counts.humans > kPreyOfEachZombie * model.counts.zombies;
}

std::vector<Vec2> humans_near_zombies(const Model& model) {
  const Walkers& walkers = model.walkers;
  std::vector<Vec2> zombies;
  for (std::size_t i = 0; i < walkers.layers.size(); ++i) {
    if (walkers.layers[i] == kZombieLayer) zombies.push_back(walkers.positions[i]);
  }
  const Batch<Neighbor> prey =
      model.world.nearest_batch(zombies, {.count = kPreyOfEachZombie, .filter = {.layers = {kHumanLayer}}});
  std::vector<bool> is_near(model.agents.size());
  std::vector<Vec2> places;
  for (const Neighbor& human : prey.items) {
    if (!is_near[human.tag] && places.size() < limits::kMaxGoalTargets)
      places.push_back(model.world.position(human.body));
    is_near[human.tag] = true;
  }
  return places;
}

bool has_just_had_a_drop(const Model& model) {
  return model.drops_done > 0 &&
         model.scenario.drops[model.drops_done - 1].time > model.time_at(model.step - 1);
}

}  // namespace

void find_routes(Model& model) {
  const auto round_at = [&](std::uint64_t step) {
    return std::floor(model.time_at(step) / model.scenario.route_interval);
  };
  const bool is_due = model.step == 0 || round_at(model.step) != round_at(model.step - 1);
  if (!is_due && !(model.town && has_just_had_a_drop(model))) return;
  if (hunts_only_the_near(model)) {
    model.living.points = humans_near_zombies(model);
    return;
  }
  // Of more than a goal can hold, an even sample will do.
  const std::size_t stride = 1 + model.counts.humans / limits::kMaxGoalTargets;
  model.living.points.clear();
  for (std::size_t i = 0, humans = 0; i < model.walkers.layers.size(); ++i) {
    if (model.walkers.layers[i] == kHumanLayer && humans++ % stride == 0)
      model.living.points.push_back(model.walkers.positions[i]);
  }
}

void steer(Model& model) {
  look_around(model);
  steer_the_unled(model);
  model.navigator.steer(model.scenario.time_step);
}

}  // namespace jostle::outbreak
