#include "outbreak/exits.hpp"

#include <jostle/core/error.hpp>

#include "outbreak/spelling.hpp"

#include <array>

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

}  // namespace

void check_exits(const Model& model) {
  const auto spell_box = [](const Aabb& box) {
    return spell_list(std::array{box.min.x, box.min.y, box.max.x, box.max.y});
  };
  for (const Exit& exit : model.scenario.exits) {
    if (touches(exit.area, model.city.bounds())) continue;
    throw Error("an exit is " + spell_box(exit.area) + ", but must reach into the map, " +
                spell_box(model.city.bounds()));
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
