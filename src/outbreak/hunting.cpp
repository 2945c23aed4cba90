#include "outbreak/hunting.hpp"

#include <jostle/core/limits.hpp>

#include "outbreak/pace.hpp"

#include <cmath>
#include <map>
#include <utility>

// Zombies with one goal share one search, which maps all the streets between them. That suits a horde, but a
// few zombies in a wide town are better served by a small search in each district that has any. On a wide
// field they need no search, because the straight line to the nearest human is always free.

namespace jostle::outbreak {
namespace {

// The nearest human by the streets is nearly always among this many nearest as the crow flies.
constexpr std::size_t kPreyOfEachZombie = 8;
constexpr double kDistrictInRadii = 400;

double district_side(const Model& model) { return kDistrictInRadii * clearance(model.scenario); }

enum class Hunt : std::uint8_t { kTogether, kByDistrict, kAlone };

Hunt manner_of_hunt(const Model& model) {
  constexpr double kFewestDistrictsAcross = 8;
  constexpr std::size_t kMostZombies = 2000;
  const Vec2 size = model.city.bounds().size();
  const bool is_wide = std::max(size.x, size.y) > kFewestDistrictsAcross * district_side(model);
  if (!is_wide || model.counts.zombies > kMostZombies) return Hunt::kTogether;
  if (model.town) return model.counts.humans > model.counts.zombies ? Hunt::kByDistrict : Hunt::kTogether;
  return model.scenario.map == "field" ? Hunt::kAlone : Hunt::kTogether;
}

std::vector<Vec2> humans_near_zombies(const Model& model, std::size_t for_each_zombie) {
  const Walkers& walkers = model.walkers;
  std::vector<Vec2> zombies;
  for (std::size_t i = 0; i < walkers.layers.size(); ++i) {
    if (walkers.layers[i] == kZombieLayer) zombies.push_back(walkers.positions[i]);
  }
  const Batch<Neighbor> prey =
      model.world.nearest_batch(zombies, {.count = for_each_zombie, .filter = {.layers = {kHumanLayer}}});
  std::vector<bool> is_listed(model.agents.size());
  std::vector<Vec2> places;
  for (const Neighbor& human : prey.items) {
    if (!is_listed[human.tag]) places.push_back(model.world.position(human.body));
    is_listed[human.tag] = true;
  }
  return places;
}

void list_all_humans(Model& model) {
  // Of more than a goal can hold, an even sample will do.
  const std::size_t stride = 1 + model.counts.humans / limits::kMaxGoalTargets;
  model.living.points.clear();
  for (std::size_t i = 0, humans = 0; i < model.walkers.layers.size(); ++i) {
    if (model.walkers.layers[i] == kHumanLayer && humans++ % stride == 0)
      model.living.points.push_back(model.walkers.positions[i]);
  }
}

bool has_just_had_a_drop(const Model& model) {
  return model.drops_done > 0 &&
         model.scenario.drops[model.drops_done - 1].time > model.time_at(model.step - 1);
}

// It holds every place that can be the nearest to some point of the district.
Goal goal_of_district(const Goal& living, Vec2 middle, double side) {
  double nearest = kAnyDistance;
  for (const Vec2 place : living.points) nearest = std::min(nearest, length_squared(place - middle));
  const double reach = std::sqrt(nearest) + length({side, side});
  Goal goal;
  for (const Vec2 place : living.points) {
    if (length_squared(place - middle) <= std::max(nearest, reach * reach)) goal.points.push_back(place);
  }
  return goal;
}

void send_by_district(Model& model, std::span<const std::size_t> hunters) {
  const double side = district_side(model);
  std::map<std::pair<double, double>, std::vector<std::size_t>> districts;
  for (const std::size_t hunter : hunters) {
    const Vec2 place = model.walkers.positions[hunter] / side;
    districts[{std::floor(place.x), std::floor(place.y)}].push_back(hunter);
  }
  for (const auto& [district, members] : districts) {
    const Vec2 middle = Vec2{district.first + 0.5, district.second + 0.5} * side;
    send_walking(model, members, goal_of_district(model.living, middle, side), model.scenario.zombie);
  }
}

void send_alone(Model& model, std::span<const std::size_t> hunters) {
  for (const std::size_t& hunter : hunters) {
    const Goal nearest = goal_of_district(model.living, model.walkers.positions[hunter], 0);
    send_walking(model, {&hunter, 1}, nearest, model.scenario.zombie);
  }
}

}  // namespace

void find_routes(Model& model) {
  const auto round_at = [&](std::uint64_t step) {
    return std::floor(model.time_at(step) / model.scenario.route_interval);
  };
  const bool is_due = model.step == 0 || round_at(model.step) != round_at(model.step - 1);
  const Hunt hunt = manner_of_hunt(model);
  // Each lone hunter reads the whole list, so one that was made for a horde is replaced at once.
  const bool is_too_long = hunt == Hunt::kAlone && model.living.points.size() > model.counts.zombies;
  if (hunt == Hunt::kTogether) {
    if (is_due) list_all_humans(model);
  } else if (is_due || is_too_long || has_just_had_a_drop(model)) {
    model.living.points = humans_near_zombies(model, hunt == Hunt::kAlone ? 1 : kPreyOfEachZombie);
  }
}

void send_hunting(Model& model, std::span<const std::size_t> hunters) {
  switch (manner_of_hunt(model)) {
    case Hunt::kTogether:
      return send_walking(model, hunters, model.living, model.scenario.zombie);
    case Hunt::kByDistrict:
      return send_by_district(model, hunters);
    case Hunt::kAlone:
      return send_alone(model, hunters);
  }
}

}  // namespace jostle::outbreak
