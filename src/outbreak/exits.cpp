#include "outbreak/exits.hpp"

#include <jostle/core/error.hpp>

#include "outbreak/spelling.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace jostle::outbreak {
namespace {

bool has_room_left(const Model& model, std::size_t exit) {
  const std::optional<std::size_t>& capacity = model.scenario.exits[exit].capacity;
  return !capacity || model.admitted[exit] < *capacity;
}

void let_out(Model& model, std::size_t walker) {
  Agent& agent = model.agents[model.walkers.agents[walker]];
  model.counts.immune -= agent.immune ? 1 : 0;
  --model.counts.humans;
  ++model.counts.escaped;
  agent = {model.walkers.positions[walker], agent.radius, State::kEscaped};
  model.world.remove(model.walkers.bodies[walker]);
  model.walkers.bodies[walker] = {};
}

std::string spell_box(const Aabb& box) {
  return spell_list(std::array{box.min.x, box.min.y, box.max.x, box.max.y});
}

[[noreturn]] void reject_exit(const Exit& exit, const std::string& fault) {
  throw Error("an exit is " + spell_box(exit.area) + ", but " + fault);
}

// The area in metres, if it is too small to be meant as metres and lies in the town when read as degrees.
std::optional<Aabb> read_as_degrees(const Model& model, const Aabb& area) {
  constexpr double kWidestInDegrees = 0.05;
  if (!model.town || !model.town->projection) return std::nullopt;
  if (std::max(area.size().x, area.size().y) > kWidestInDegrees) return std::nullopt;
  const Vec2 north_west = model.town->projection->to_point({area.min.x, area.max.y});
  const Vec2 south_east = model.town->projection->to_point({area.max.x, area.min.y});
  if (!model.city.bounds().contains((north_west + south_east) / 2)) return std::nullopt;
  return Aabb{{std::floor(north_west.x), std::floor(north_west.y)},
              {std::ceil(south_east.x), std::ceil(south_east.y)}};
}

// It tries a lattice of points. A crowd can press someone a little into a wall, so half a radius is enough
// room.
bool has_open_ground(const Model& model, const Aabb& area) {
  constexpr double kMostStepsPerSide = 128;
  const Circle core{model.scenario.human.radius / 2};
  const Aabb map = model.city.bounds();
  const Vec2 low{std::max(area.min.x, map.min.x + core.radius),
                 std::max(area.min.y, map.min.y + core.radius)};
  const Vec2 high{std::min(area.max.x, map.max.x - core.radius),
                  std::min(area.max.y, map.max.y - core.radius)};
  if (low.x > high.x || low.y > high.y) return false;
  const auto steps_over = [&](double length) {
    return static_cast<int>(std::clamp(std::ceil(length / core.radius), 1.0, kMostStepsPerSide));
  };
  const int columns = steps_over(high.x - low.x);
  const int rows = steps_over(high.y - low.y);
  for (int row = 0; row <= rows; ++row) {
    for (int column = 0; column <= columns; ++column) {
      const Vec2 point{low.x + (high.x - low.x) * column / columns, low.y + (high.y - low.y) * row / rows};
      if (model.world.query_shape(core, {point}, {.layers = {kTerrainLayer}}).empty()) return true;
    }
  }
  return false;
}

}  // namespace

void check_exits(const Model& model) {
  for (const Exit& exit : model.scenario.exits) {
    if (!touches(exit.area, model.city.bounds()))
      reject_exit(exit, "must reach into the map, " + spell_box(model.city.bounds()));
  }
}

void check_new_exits(const Model& model) {
  for (const Exit& exit : model.scenario.exits) {
    if (const std::optional<Aabb> metres = read_as_degrees(model, exit.area))
      reject_exit(exit, "must be in metres; as longitudes and latitudes, those make " + spell_box(*metres));
  }
  check_exits(model);
  for (const Exit& exit : model.scenario.exits) {
    if (!has_open_ground(model, exit.area))
      reject_exit(exit,
                  "nobody can stand there; it must reach into a street, clear of walls and the map's edge");
  }
}

Goal open_exits(const Model& model) {
  Goal goal;
  for (std::size_t exit = 0; exit < model.scenario.exits.size(); ++exit) {
    if (has_room_left(model, exit)) goal.areas.push_back(model.scenario.exits[exit].area);
  }
  return goal;
}

void let_humans_out(Model& model) {
  const std::size_t escaped_before = model.counts.escaped;
  for (std::size_t exit = 0; exit < model.scenario.exits.size(); ++exit) {
    if (!has_room_left(model, exit)) continue;
    const Aabb& area = model.scenario.exits[exit].area;
    for (const BodyId body : model.world.query_box(area, {.layers = {kHumanLayer, kBittenLayer}})) {
      const std::uint64_t agent = model.world.tag(body);
      const std::size_t walker = model.walkers.find(agent);
      if (model.agents[agent].bitten || !area.contains(model.walkers.positions[walker])) continue;
      if (!has_room_left(model, exit)) break;
      let_out(model, walker);
      ++model.admitted[exit];
    }
  }
  if (model.counts.escaped > escaped_before) model.walkers.drop_the_bodiless();
}

}  // namespace jostle::outbreak
