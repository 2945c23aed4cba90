// A program written against jostle::formats and jostle::outbreak 0.1. It checks only what later releases must
// keep.
//
// Usage: study STORED_FOLDER, in the folder of this file. With --write after that, it first stores its
// checkpoint and scenario there.

#include <jostle/formats/csv.hpp>
#include <jostle/formats/moving_ai.hpp>
#include <jostle/formats/png_map.hpp>
#include <jostle/formats/table.hpp>
#include <jostle/formats/tiled.hpp>
#include <jostle/outbreak/checkpoint.hpp>
#include <jostle/outbreak/city.hpp>
#include <jostle/outbreak/tables.hpp>

#include "check.hpp"

#include <algorithm>

using namespace jostle;
using namespace jostle::formats;
using namespace jostle::outbreak;

namespace frozen {

void text_and_tables() {
  CHECK(decode_text("a", "\xEF\xBB\xBFx\r\ny\r").text == "x\ny\n" &&
        decode_text("a", "caf\xE9").text == "caf\xC3\xA9");
  CHECK(decode_text("a", std::string("\xFF\xFEh\0i\0", 6)).text == "hi" &&
        read_text_file("town.map").text.starts_with("type"));
  CHECK(csv_cell("a,\"b\"") == "\"a,\"\"b\"\"\"" && csv_cell("=A1") == "'=A1" && csv_cell("007") == "007");
  const Table table = parse_table({"towns", "# Towns\nName;X (m);y\n\"A;b\";1,5;NA\nc;-2;1 200,5\n"});
  CHECK(table.rows() == 2 && table.columns() == 3 && table.name() == "towns" && table.header()[1] == "X (m)");
  CHECK(table.column("x") == 1 && table.column("3") == 2 && !table.find_column("z") &&
        table.text(0, 0) == "A;b");
  CHECK(table.numbers(1) == std::vector{1.5, -2.0} && std::isnan(table.numbers(2)[0]) &&
        table.numbers(2)[1] == 1200.5);
  CHECK_REFUSED(table.numbers(0));
  CHECK_REFUSED(read_table("no such file"));
  const TextFile unclear{"unclear", "x\ty\n1,234\t5\n"};
  CHECK(parse_table(unclear, {.delimiter = '\t', .decimal_mark = ','}).numbers(0)[0] == 1.234);
  try {
    CHECK(parse_table(unclear).numbers(0).empty());
  } catch (const AmbiguousNumber&) {
  }
}

void grid_maps() {
  const std::string picture = load("town.png");
  for (const TileGridDef& town :
       {read_moving_ai_map("town.map"), parse_moving_ai_map({"town", load("town.map")}),
        read_png_map("town.png"), parse_png_map("town", bytes_of(picture)), make_city({.map = "town.png"})}) {
    CHECK(town.columns == 4 && town.rows == 3 && town.cell_size == Vec2{1, 1});
    CHECK(town.tile({2, 0}) && town.tile({0, 2}) && !town.tile({1, 1}));
    CHECK(is_blocked(town, {2.5, 0.5}) && is_blocked(town, {-1, 0}) && !is_blocked(town, {1.5, 1.5}));
  }
  CHECK_REFUSED(parse_moving_ai_map({"town", "type octile\n"}));
}

void tiled_maps() {
  const TiledMap map = read_tiled_map("level.tmx");
  CHECK(map.orientation == "orthogonal" && !map.infinite && map.columns == 6 && map.rows == 4 &&
        map.tile_count == 7);
  CHECK(map.cell_size == Vec2{16, 16} && map.bounds == Aabb{{0, 0}, {96, 64}} &&
        map.tiles.at(1).type == "rock");
  CHECK(map.properties.text("title") == "Cellar" && map.properties.number("gravity") == 900);
  CHECK(map.properties.flag("dark") && map.properties.number("wind", 3) == 3);
  CHECK_REFUSED(map.properties.number("title"));
  CHECK(map.layers.size() == 2 && map.layers[0].solid_count == 6 &&
        map.layers[1].kind == TiledLayer::Kind::kObjects);
  const TiledObject& start = map.object("spawn");
  CHECK(start.name == "start" && start.role == TiledRole::kData && start.bounds.center() == Vec2{24, 24});
  CHECK(map.find_object(3)->role == TiledRole::kSensor && map.find_object(9) == nullptr);
  CHECK(parse_tiled_map({"level", load("level.tmx")}, {.solid_layers = {"Ground"}}).layers[0].solid_count ==
        7);

  World world;
  CHECK(add_to_world(world, map, {.material = {.friction = 0.5}}).size() == map.parts.size());
  CHECK(!world.rule(0, kSensorLayer).solid && world.tag(world.query_point({88, 40}).at(0)) == 3);
  CHECK(near(world.raycast({24, 0}, {24, 64}).value().point, {24, 48}));
  CHECK(world.one_way(world.query_point({60, 18}).at(0)) == Side::kTop);
}

/// No setting has its default.
Scenario every_setting() {
  return {.name = "Caf\xC3\xA9 \"Z\"",
          .humans = 60,
          .zombies = 12,
          .seed = 9,
          .steps = 400,
          .time_step = 0.04,
          .map = "field",
          .map_seed = 4,
          .width = 14,
          .height = 11,
          .cell_size = 0.5,
          .solid_layers = {"a", "b/c"},
          .bite_rate = 2.5,
          .kill_rate = 1.5,
          .incubation = 0.75,
          .max_acceleration = 7,
          .reaction_time = 0.3,
          .route_interval = 1.5,
          .drops = {{0.2, {3, 3}, 2}, {4, {9, 5}, 3}},
          .human = {0.25, 0.7, 2.1, 4, {{0, 0}, {0.9, 1}}},
          .zombie = {0.28, 1.9, 2.9, 11, {{0.1, 0.2}, {1, 0.8}}}};
}

void scenarios() {
  const Scenario usual;
  CHECK(usual.humans == 12000 && usual.zombies == 10 && usual.seed == 1 && usual.map == "city" &&
        usual.time_step == 0.05);
  Scenario scenario = parse_scenario({"mine", "humans = 5\n[human]\nsight = 20\n"});
  set_setting(scenario, "kill_rate", "0.5");
  CHECK(scenario.humans == 5 && scenario.human.sight == 20 && scenario.kill_rate == 0.5 &&
        !has_map_file(scenario));
  CHECK(get_setting(scenario, "humans") == "5" && std::ranges::count(setting_keys(), "zombie.start") == 1);
  CHECK(parse_scenario({"again", to_toml(every_setting())}) == every_setting());
  for (const char* name : {"city", "siege", "field"})
    CHECK(std::ranges::count(built_in_scenarios(), name) == 1 && read_scenario(name).humans > 0);
  CHECK_REFUSED(set_setting(scenario, "kil_rate", "1"));
}

std::size_t everyone(const Counts& counts) { return counts.humans + counts.zombies + counts.destroyed; }

template <class Value>
std::vector<Value> column(const std::vector<Column>& table, std::string_view name) {
  const auto found = std::ranges::find(table, name, &Column::name);
  return found == table.end() ? std::vector<Value>{} : std::get<std::vector<Value>>(found->values);
}

void invasions() {
  Simulation run(every_setting(), {.threads = 1});
  CHECK(run.counts() == Counts{60, 12, 0, 0} && run.world().size() == 72 &&
        run.city().bounds().size() == Vec2{14, 11});
  run.set_step_limit(20);
  for (int i = 0; i < 10; ++i) run.step();
  const std::string note = "mine";
  const std::vector<std::byte> saved = save_checkpoint(run, bytes_of(note));
  std::vector<std::byte> streamed;
  const auto keep = [&](std::span<const std::byte> part) {
    streamed.insert(streamed.end(), part.begin(), part.end());
  };
  stream_checkpoint(run, keep, bytes_of(note));
  Checkpoint loaded = load_checkpoint(saved, {.threads = 2, .index = Index::kQuadtree});
  run.run();
  loaded.simulation.run();
  CHECK(streamed == saved && loaded.attachment.size() == 4 && loaded.simulation.hash() == run.hash());
  CHECK(run.is_finished() && !run.is_decided() && run.steps() == 20 && near(run.time(), 0.8));
  CHECK(run.history().size() == 21 && everyone(run.counts()) == 74 && run.agents().size() == 74);
  CHECK(column<std::int64_t>(counts_table(run), "humans").at(0) == 60 &&
        column<std::int64_t>(agents_table(run), "id").at(0) == 1);
  CHECK(column<std::string_view>(agents_table(run), "state").at(0) == to_string(run.agents()[0].state));
  CHECK(column<double>(infections_table(run), "time").size() == run.infections().size());

  Simulation own({.humans = 2, .zombies = 0}, TileGridDef{.columns = 9, .rows = 9});
  CHECK(own.is_decided() && own.drop_zombies({4, 4}) == 1 && own.scenario().drops.size() == 1);
  CHECK_REFUSED(Simulation({.humans = 999}, TileGridDef{.columns = 2, .rows = 2}));
}

Description describe(const Checkpoint& checkpoint) {
  const Simulation& run = checkpoint.simulation;
  const Scenario& s = run.scenario();
  Description text;
  text.line("scenario", s.name, s.humans, s.zombies, s.seed, s.steps, s.time_step, s.map, s.map_seed, s.width,
            s.height, s.cell_size, s.solid_layers, s.bite_rate, s.kill_rate, s.incubation, s.max_acceleration,
            s.reaction_time, s.route_interval);
  for (const Traits& t : {s.human, s.zombie})
    text.line("traits", t.radius, t.walk_speed, t.run_speed, t.sight, t.start);
  for (const Drop& drop : s.drops) text.line("drop", drop.time, drop.position, drop.count);
  text.line("city", run.city());
  text.line("steps", run.steps(), "attachment", checkpoint.attachment.size());
  for (const Counts& c : run.history()) text.line("counts", c.humans, c.zombies, c.destroyed, c.bitten);
  for (const Infection& i : run.infections()) text.line("infection", i.time, i.human, i.zombie, i.position);
  for (const Agent& a : run.agents()) text.line("agent", a.position, a.radius, a.state, a.bitten);
  text.add(run.world());
  return text;
}

void write_files(const std::filesystem::path& folder) {
  store(folder / "every-setting.toml", bytes_of(to_toml(every_setting())));
  const Checkpoint checkpoint = load_checkpoint(bytes_of(load(folder / "format-1.checkpoint")));
  store(folder / "format-1.checkpoint.txt", bytes_of(describe(checkpoint).text()));
}

void stored_files(const std::filesystem::path& folder) {
  CHECK(read_scenario((folder / "every-setting.toml").string()) == every_setting());
  const Scenario with_map = read_scenario((folder / "own-map.toml").string());
  CHECK(has_map_file(with_map) && make_city(with_map).bounds().size() == Vec2{8, 6} &&
        with_map.human.sight == 2);

  Checkpoint checkpoint = load_checkpoint(bytes_of(load(folder / "format-1.checkpoint")));
  CHECK(describe(checkpoint).matches(folder / "format-1.checkpoint.txt"));
  Simulation& run = checkpoint.simulation;
  CHECK(describe(load_checkpoint(save_checkpoint(run, checkpoint.attachment)))
            .matches(folder / "format-1.checkpoint.txt"));
  run.set_step_limit(60);
  run.run();
  CHECK(run.steps() == 60 && everyone(run.counts()) == 31);  // With the drop that was yet to come.
}

int study(const std::filesystem::path& stored, bool is_writing) {
  if (is_writing) write_files(stored);
  for (const auto part : {text_and_tables, grid_maps, tiled_maps, scenarios, invasions}) part();
  stored_files(stored);
  return failures == 0 ? 0 : 1;
}

}  // namespace frozen

int main(int count, char** arguments) { return count < 2 ? 2 : frozen::study(arguments[1], count > 2); }
