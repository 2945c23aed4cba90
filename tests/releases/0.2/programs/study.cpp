// A program written against jostle::formats and jostle::outbreak 0.2. It checks only what later releases must
// keep.
//
// Usage: study STORED_FOLDER, in the folder of this file. With --write after that, it first stores its
// checkpoint, scenario and town there.

#include <jostle/formats/geojson.hpp>
#include <jostle/formats/times.hpp>
#include <jostle/outbreak/checkpoint.hpp>
#include <jostle/outbreak/tables.hpp>

#include "check.hpp"

using namespace jostle;
using namespace jostle::formats;
using namespace jostle::outbreak;

namespace frozen {

void times() {
  const Table table = parse_table({"log", "a,b,c\n1970-01-02T01:00:00+01:00,00:01:30.5,01/02/1970\n"});
  CHECK(TimeReader().read(table, 0).at(0) == 86400 && TimeReader().read(table, 1).at(0) == 90.5);
  CHECK(TimeReader(DateOrder::kDayFirst).read(table, 2).at(0) == 31 * 86400);
  CHECK_REFUSED(TimeReader().read(table, 2));
}

void towns() {
  // At 50 degrees north, a degree is 71,696 m of longitude and 111,229 m of latitude.
  const Town town = read_geojson("town.geojson");
  CHECK(town.feature_count == 3 && town.solid_count == 1 && town.outlines.at(0).tag == 1);
  CHECK(near(solid_area(town.outlines), 14.339 * 11.123, 0.05));
  const TownProjection projection = town.projection.value();
  const Vec2 north_west = projection.to_point({10, 50.0001});
  CHECK(near(north_west, {10, 10}, 1.5) &&
        near(projection.to_point({10.0002, 50}) - north_west, {14.339, 11.123}, 0.01));
  CHECK(near(projection.to_lon_lat(north_west).lat, 50.0001, 1e-7));
  CHECK(!read_geojson("town.geojson", {.solid = {"barrier"}}).outlines.at(0).closed);
  CHECK_REFUSED(read_geojson("town.geojson", {.solid = {"natural=water"}}));
  World world;
  CHECK(add_town(world, town).size() == 1 &&
        near(world.raycast({0, 15}, {20, 15}).value().point.x, north_west.x, 0.01));
}

std::size_t everyone(const Counts& c) { return c.humans + c.zombies + c.destroyed + c.escaped; }

void evacuation() {
  Simulation run(
      {.humans = 6, .zombies = 0, .steps = 2000, .map = "town.geojson", .exits = {{{{0, 0}, {4, 4}}, 4}}});
  run.run();
  CHECK(run.is_decided() && run.counts().escaped == 4 && run.counts().humans == 2 && run.world().size() == 2);
  CHECK(std::ranges::count(run.agents(), State::kEscaped, &Agent::state) == 4);
  CHECK(std::ranges::count(agents_table(run), "lat", &Column::name) == 1);
}

/// What stored/study.toml says.
Scenario study_settings() {
  Scenario scenario{.steps = 400,
                    .map = "town.geojson",
                    .solid_layers = {"building", "barrier=fence"},
                    .immune_share = 0.25,
                    .recovery_rate = 0.02,
                    .waning_rate = 0.03,
                    .exits = {{{{0, 0}, {3, 3}}}, {{{0, 27}, {4, 30}}, 2}},
                    .starts = "starts.csv",
                    .trajectory_every = 10};
  scenario.human.speed_spread = 0.2;
  scenario.zombie.speed_spread = 0.1;
  return scenario;
}

void describe(Description& text, const Town& town) {
  const TownProjection& p = town.projection.value();
  text.line("town", town.bounds, p.meridian, p.scale, p.corner);
  for (const OutlineDef& outline : town.outlines) text.line("outline", outline.closed, outline.points);
}

Description describe(const Town& town) {
  Description text;
  describe(text, town);
  return text;
}

Description describe(const Checkpoint& checkpoint) {
  const Simulation& run = checkpoint.simulation;
  const Scenario& s = run.scenario();
  Description text;
  text.line("scenario", s.humans, s.zombies, s.steps, s.map, s.solid_layers, s.immune_share, s.recovery_rate,
            s.waning_rate, s.starts, s.trajectory_every, s.human.speed_spread, s.zombie.speed_spread);
  for (const Exit& exit : s.exits) text.line("exit", exit.area, exit.capacity);
  describe(text, *run.town());
  text.line("steps", run.steps(), "attachment", checkpoint.attachment.size());
  for (const Counts& c : run.history())
    text.line("counts", c.humans, c.zombies, c.destroyed, c.bitten, c.immune, c.escaped);
  for (const Infection& i : run.infections()) text.line("infection", i.time, i.human, i.zombie, i.position);
  for (const Agent& a : run.agents()) text.line("agent", a.position, a.radius, a.state, a.bitten, a.immune);
  for (const TrajectoryPoint& p : run.trajectories())
    text.line("sample", p.step, p.agent, p.position, p.state);
  text.add(run.world());
  return text;
}

void write_files(const std::filesystem::path& folder) {
  store(folder / "printed.toml", bytes_of(to_toml(study_settings())));
  Simulation run(study_settings());
  store(folder / "city.geojson", bytes_of(to_geojson(*run.town())));
  store(folder / "city.geojson.txt", bytes_of(describe(*run.town()).text()));
  for (int i = 0; i < 50; ++i) run.step();
  store(folder / "format-2.checkpoint", save_checkpoint(run));
  store(folder / "format-2.checkpoint.txt", bytes_of(describe(Checkpoint{std::move(run)}).text()));
}

void stored_files(const std::filesystem::path& folder) {
  CHECK(parse_scenario({"printed", load(folder / "printed.toml")}) == study_settings());
  Scenario scenario = read_scenario((folder / "study.toml").string());
  const Simulation fresh(scenario);
  CHECK(fresh.counts().humans == 6 && fresh.counts().zombies == 2 && fresh.agents().at(2).immune);
  CHECK(near(fresh.agents().at(3).position, {20, 4}) && fresh.town()->outlines.size() == 2);
  scenario.map = "town.geojson";
  scenario.starts = "starts.csv";
  CHECK(scenario == study_settings());
  CHECK(agrees(describe(read_geojson(folder / "city.geojson")), folder / "city.geojson.txt"));

  const std::string stored = load(folder / "format-2.checkpoint");
  Checkpoint checkpoint = load_checkpoint(bytes_of(stored));
  Simulation& run = checkpoint.simulation;
  CHECK(format_of(stored) == 2 && agrees(describe(checkpoint), folder / "format-2.checkpoint.txt"));
  CHECK(agrees(describe(load_checkpoint(save_checkpoint(run))), folder / "format-2.checkpoint.txt"));
  const std::size_t samples = run.trajectories().size();
  for (int i = 0; i < 100; ++i) run.step();
  CHECK(run.steps() == 150 && everyone(run.counts()) == 8 && run.trajectories().size() > samples);
}

int study(const std::filesystem::path& stored, bool is_writing) {
  if (is_writing) write_files(stored);
  for (const auto part : {times, towns, evacuation}) part();
  stored_files(stored);
  return failures == 0 ? 0 : 1;
}

}  // namespace frozen

int main(int count, char** arguments) { return count < 2 ? 2 : frozen::study(arguments[1], count > 2); }
