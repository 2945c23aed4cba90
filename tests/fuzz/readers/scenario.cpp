#include <jostle/core/random.hpp>
#include <jostle/formats/geojson.hpp>
#include <jostle/formats/text_file.hpp>
#include <jostle/outbreak/checkpoint.hpp>
#include <jostle/outbreak/city.hpp>

#include "fuzz/targets/answers.hpp"
#include "fuzz/targets/world.hpp"

#include <algorithm>
#include <cstring>

namespace jostle::fuzz {
namespace {

using namespace outbreak;

const Execution kOneThread{.threads = 1};
constexpr std::size_t kHeaderSize = 32;

std::uint64_t word_at(Bytes bytes, std::size_t at) {
  std::uint64_t word = 0;
  std::memcpy(&word, &bytes[at], std::min(sizeof(word), bytes.size() - at));
  return word;
}

/// Mends the size and checksum of the checkpoint and of the snapshot in it, as docs/checkpoints.md has them.
std::vector<std::byte> repaired_checkpoint(Bytes input) {
  std::vector<std::byte> bytes(input.begin(), input.end());
  if (bytes.size() < kHeaderSize) return bytes;
  if (const std::size_t at = text_of(input).find("JOSTLEW\n", kHeaderSize); at != std::string_view::npos)
    repair_snapshot(
        std::span(bytes).subspan(at, std::min<std::uint64_t>(word_at(input, at - 8), bytes.size() - at)));
  std::array<std::uint64_t, 2> fields{bytes.size() - kHeaderSize, 1};
  for (std::size_t at = kHeaderSize; at < bytes.size(); at += 8)
    fields[1] = jostle::detail::mix_bits(fields[1] ^ word_at(bytes, at));
  std::memcpy(&bytes[kHeaderSize - sizeof(fields)], fields.data(), sizeof(fields));
  return bytes;
}

/// A large run is no fault, but is too slow to try.
bool has_small_drops(const Scenario& scenario) {
  return std::ranges::all_of(scenario.drops, [](const Drop& drop) { return drop.count <= 50; });
}

void step_and_check(Simulation& simulation) {
  simulation.step();
  const std::vector<Agent> agents = simulation.agents();
  const Counts counts = simulation.counts();
  expect(counts.humans + counts.zombies + counts.destroyed + counts.escaped == agents.size(),
         "everyone is counted");
  Answers finite;
  for (const Agent& agent : agents) finite.add(agent.position);
}

void run_briefly(Simulation& simulation) {
  if (!has_small_drops(simulation.scenario())) return;
  step_and_check(simulation);
  Simulation resumed = load_checkpoint(save_checkpoint(simulation), kOneThread).simulation;
  for (int step = 0; step < 2; ++step) {
    step_and_check(simulation);
    resumed.step();
  }
  expect(resumed.hash() == simulation.hash(), "a resumed run goes on bit for bit");
}

/// With few people, and on a small map that is never a file.
Scenario shrunk(Scenario scenario) {
  constexpr double kMostCells = 64;
  if (has_map_file(scenario)) scenario.map = "field";
  scenario.starts.clear();
  scenario.humans %= 23;
  scenario.zombies %= 11;
  if (scenario.map == "field") return scenario;
  for (double* side : {&scenario.width, &scenario.height}) {
    if (*side == 0 || *side > kMostCells * scenario.cell_size) *side = 40 * scenario.cell_size;
  }
  return scenario;
}

/// A yard with one building. The length of the table chooses tiles or a town, which takes longitudes.
LoadedMap yard_for(std::string_view table) {
  if (table.size() % 2 == 0)
    return {.grid = {.columns = 3, .rows = 3, .solid = {0, 0, 0, 0, 1, 0, 0, 0, 0}, .cell_size = {4, 4}}};
  static const formats::Town town = formats::parse_geojson(
      {"yard", R"({"type": "Polygon", "coordinates": [[[9, 53], [9.0001, 53], [9, 53.0001], [9, 53]]]})"});
  return {.town = town};
}

std::optional<Simulation> start_from_table(std::string_view table) {
  LoadedMap map = yard_for(table);
  map.starts = {"starts", std::string(table)};
  std::optional<Simulation> simulation;
  if (!accepts([&] { simulation = Simulation::on_map({.zombies = 1, .starts = "starts"}, map, kOneThread); }))
    return {};
  for (const Agent& agent : simulation->agents()) {
    expect(simulation->city().bounds().contains(agent.position), "everyone starts on the map");
    expect(map.town || !map.grid.tile(map.grid.nearest_cell(agent.position)), "nobody starts in a wall");
  }
  return simulation;
}

}  // namespace

void try_starts(Bytes input) {
  if (std::optional<Simulation> simulation = start_from_table(text_of(input))) run_briefly(*simulation);
}

void try_scenario(Bytes input) {
  std::optional<Simulation> simulation;
  if (text_of(input).starts_with("JOSTLE")) {
    accepts([&] { simulation = load_checkpoint(repaired_checkpoint(input), kOneThread).simulation; });
  } else {
    Scenario scenario;
    if (!accepts(
            [&] { scenario = parse_scenario(formats::decode_text("input", std::string(text_of(input)))); }))
      return;
    expect(parse_scenario({"written", to_toml(scenario)}) == scenario, "a written scenario reads back");
    accepts([&] { simulation.emplace(shrunk(scenario), kOneThread); });
  }
  if (simulation) run_briefly(*simulation);
}

}  // namespace jostle::fuzz
