#include <jostle/outbreak/tables.hpp>

#include "outbreak/model.hpp"
#include "outbreak/reported_time.hpp"

#include <cmath>
#include <utility>

namespace jostle::outbreak {
namespace {

template <class Value, class Read>
Column column(std::string_view name, std::size_t rows, const Read& read) {
  std::vector<Value> values(rows);
  for (std::size_t row = 0; row < rows; ++row) values[row] = static_cast<Value>(read(row));
  return {name, std::move(values)};
}

// `rows` are agents, bites or points of trajectories.
std::vector<Column> with_lon_lat(std::vector<Column> table, const Simulation& simulation, const auto& rows) {
  // Nine decimals of a degree are a tenth of a millimetre, which is as fine as a town's walls are kept.
  constexpr double kStepsPerDegree = 1e9;
  const formats::Town* town = simulation.town();
  if (town == nullptr || !town->projection) return table;
  std::vector<double> lons;
  std::vector<double> lats;
  for (const auto& row : rows) {
    const formats::LonLat place = town->projection->to_lon_lat(row.position);
    lons.push_back(std::round(place.lon * kStepsPerDegree) / kStepsPerDegree);
    lats.push_back(std::round(place.lat * kStepsPerDegree) / kStepsPerDegree);
  }
  table.push_back({"lon", std::move(lons)});
  table.push_back({"lat", std::move(lats)});
  return table;
}

}  // namespace

std::vector<Column> counts_table(const Simulation& simulation) {
  const std::span<const Counts> history = simulation.history();
  const double time_step = simulation.scenario().time_step;
  const std::size_t rows = history.size();
  const auto time_of = [&](std::size_t i) { return reported_time(static_cast<double>(i) * time_step); };
  std::vector<Column> table{
      column<std::int64_t>("step", rows, [](std::size_t i) { return i; }),
      column<double>("time", rows, time_of),
      column<std::int64_t>("humans", rows, [&](std::size_t i) { return history[i].humans; }),
      column<std::int64_t>("zombies", rows, [&](std::size_t i) { return history[i].zombies; }),
      column<std::int64_t>("destroyed", rows, [&](std::size_t i) { return history[i].destroyed; }),
      column<std::int64_t>("bitten", rows, [&](std::size_t i) { return history[i].bitten; })};
  if (may_have_immunity(simulation.scenario()))
    table.push_back(column<std::int64_t>("immune", rows, [&](std::size_t i) { return history[i].immune; }));
  if (!simulation.scenario().exits.empty())
    table.push_back(column<std::int64_t>("escaped", rows, [&](std::size_t i) { return history[i].escaped; }));
  return table;
}

std::vector<Column> agents_table(const Simulation& simulation) {
  const std::vector<Agent> agents = simulation.agents();
  const std::size_t rows = agents.size();
  std::vector<Column> table{column<std::int64_t>("id", rows, [](std::size_t i) { return i + 1; }),
                            column<double>("x", rows, [&](std::size_t i) { return agents[i].position.x; }),
                            column<double>("y", rows, [&](std::size_t i) { return agents[i].position.y; }),
                            column<double>("radius", rows, [&](std::size_t i) { return agents[i].radius; }),
                            column<std::string_view>("state", rows, [&](std::size_t i) {
                              return agents[i].immune ? "immune" : to_string(agents[i].state);
                            })};
  return with_lon_lat(std::move(table), simulation, agents);
}

std::vector<Column> infections_table(const Simulation& simulation) {
  const std::span<const Infection> bites = simulation.infections();
  const std::size_t rows = bites.size();
  std::vector<Column> table{
      column<double>("time", rows, [&](std::size_t i) { return reported_time(bites[i].time); }),
      column<std::int64_t>("human", rows, [&](std::size_t i) { return bites[i].human + 1; }),
      column<std::int64_t>("zombie", rows, [&](std::size_t i) { return bites[i].zombie + 1; }),
      column<double>("x", rows, [&](std::size_t i) { return bites[i].position.x; }),
      column<double>("y", rows, [&](std::size_t i) { return bites[i].position.y; })};
  return with_lon_lat(std::move(table), simulation, bites);
}

std::vector<Column> trajectories_table(const Simulation& simulation) {
  const std::vector<TrajectoryPoint> points = simulation.trajectories();
  const std::uint64_t every = simulation.scenario().trajectory_every;
  const std::size_t rows = points.size();
  std::vector<Column> table{
      column<std::int64_t>("id", rows, [&](std::size_t i) { return points[i].agent + 1; }),
      column<std::int64_t>("frame", rows, [&](std::size_t i) { return points[i].step / every; }),
      column<double>("x", rows, [&](std::size_t i) { return points[i].position.x; }),
      column<double>("y", rows, [&](std::size_t i) { return points[i].position.y; }),
      column<std::string_view>("state", rows, [&](std::size_t i) { return to_string(points[i].state); })};
  return with_lon_lat(std::move(table), simulation, points);
}

}  // namespace jostle::outbreak
