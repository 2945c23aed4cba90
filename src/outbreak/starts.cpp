#include "outbreak/starts.hpp"

#include <jostle/core/error.hpp>
#include <jostle/formats/table.hpp>

#include "outbreak/placement.hpp"
#include "outbreak/spelling.hpp"

#include <array>
#include <cmath>
#include <utility>

namespace jostle::outbreak {
namespace {

using formats::Table;
using ColumnPair = std::array<std::size_t, 2>;
using ColumnNames = std::initializer_list<const char*>;

std::optional<std::size_t> find_any(const Table& table, ColumnNames names) {
  for (const char* name : names) {
    if (const std::optional<std::size_t> column = table.find_column(name)) return column;
  }
  return std::nullopt;
}

std::optional<ColumnPair> find_columns(const Table& table, ColumnNames first, ColumnNames second) {
  const std::optional<std::size_t> a = find_any(table, first);
  const std::optional<std::size_t> b = find_any(table, second);
  if (!a || !b) return std::nullopt;
  return ColumnPair{*a, *b};
}

// Where a table has both kinds of column, the longitudes win, since x and y may be another map's.
struct PlaceColumns {
  PlaceColumns(const Table& table, const Model& model) {
    const std::optional<ColumnPair> degrees =
        find_columns(table, {"lon", "longitude", "lng", "long"}, {"lat", "latitude"});
    if (degrees && model.town) projection = model.town->projection;
    const std::optional<ColumnPair> found = projection ? degrees : find_columns(table, {"x"}, {"y"});
    if (!found) {
      throw Error(table.name() +
                  (degrees ? ": has longitudes, but the map has no place on the Earth; give x and y"
                           : ": needs a header with the columns x and y, or lon and lat"));
    }
    numbers = *found;
  }

  ColumnPair numbers{};
  std::optional<formats::TownProjection> projection;
};

// Those who are gone give nothing, so that one run's agents.csv can start the next.
std::optional<Agent> agent_of_state(const Table& table, std::size_t row, std::optional<std::size_t> column,
                                    const Scenario& scenario) {
  const std::string state = column ? lower_case(table.text(row, *column)) : "human";
  if (state == "zombie") return Agent{.radius = scenario.zombie.radius, .state = State::kZombie};
  if (state == "human" || state == "immune")
    return Agent{.radius = scenario.human.radius, .immune = state == "immune"};
  if (state == "destroyed" || state == "escaped") return std::nullopt;
  throw Error(table.describe(row, column.value_or(0)) + ", but must be human, immune or zombie");
}

// Someone who only brushes a wall, as in a crowd, is pushed clear by the first step.
const char* fault_of_place(const Model& model, const Agent& agent) {
  constexpr double kCoreInRadii = 0.5;
  if (!model.city.bounds().contains(agent.position)) return "off the map";
  const Circle core{kCoreInRadii * agent.radius};
  return model.world.query_shape(core, {agent.position}, {.layers = {kTerrainLayer}}).empty() ? nullptr
                                                                                              : "in a wall";
}

void add_scattered_zombies(const Model& model, std::vector<Agent>& agents) {
  Scenario only_zombies = model.scenario;
  only_zombies.humans = 0;
  for (const Agent& zombie : place_agents(model.streets, model.city.bounds(), only_zombies))
    agents.push_back(zombie);
}

}  // namespace

std::vector<Agent> read_starts(const Model& model, std::optional<formats::TextFile> text) {
  const formats::TableOptions options{
      .expected_names = {"x", "y", "lon", "lat", "longitude", "latitude", "lng", "long", "state"}};
  const Table table = text ? formats::parse_table(std::move(*text), options)
                           : formats::read_table(model.scenario.starts, options);
  const PlaceColumns places(table, model);
  const std::array values{table.numbers(places.numbers[0]), table.numbers(places.numbers[1])};
  const std::optional<std::size_t> states = table.find_column("state");
  std::vector<Agent> agents;
  for (std::size_t row = 0; row < table.rows(); ++row) {
    std::optional<Agent> agent = agent_of_state(table, row, states, model.scenario);
    if (!agent) continue;
    const Vec2 place{values[0][row], values[1][row]};
    if (std::isnan(place.x + place.y))
      throw Error(table.describe(row, places.numbers[std::isnan(place.x) ? 0 : 1]) +
                  ", but must be a number");
    agent->position = places.projection ? places.projection->to_point({place.x, place.y}) : place;
    if (const char* fault = fault_of_place(model, *agent))
      throw Error(table.describe(row, places.numbers[0]) + ", and that row's place is " + fault);
    agents.push_back(*agent);
  }
  if (agents.empty()) throw Error(table.name() + ": has nobody in it");
  if (!states) add_scattered_zombies(model, agents);
  return agents;
}

}  // namespace jostle::outbreak
