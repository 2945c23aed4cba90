// Writes the first inputs of the targets whose files a fuzzer could not make up: make_seeds FOLDER

#include <jostle/core/random.hpp>
#include <jostle/outbreak/checkpoint.hpp>

#include "fuzz/targets/world.hpp"

#include <fstream>
#include <string>

namespace {

using namespace jostle;

void write(const std::string& path, fuzz::Bytes bytes) {
  std::ofstream file(path, std::ios::binary);
  file << fuzz::text_of(bytes) << std::flush;
  if (!file) throw Error("cannot write " + path);
}

void write_worlds(const std::string& folder) {
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    Random random(seed);
    std::vector<std::byte> calls(40 + seed);
    // Bytes from 248 on choose odd values, which are left to the fuzzer.
    for (std::byte& choice : calls) choice = static_cast<std::byte>(random.below(248));
    for (const char* target : {"/world/", "/rigid/"}) write(folder + target + std::to_string(seed), calls);
    write(folder + "/throng/" + std::to_string(seed), std::span(calls).first(40));
    const std::vector<std::byte> snapshot = fuzz::snapshot_after(calls, /*rigid_too=*/seed % 2 == 1);
    if (snapshot.size() <= 3000) write(folder + "/snapshot/" + std::to_string(seed), snapshot);
  }
}

void write_invasions(const std::string& folder) {
  const outbreak::Scenario scenario{.humans = 4,
                                    .zombies = 2,
                                    .map = "field",
                                    .width = 3,
                                    .height = 3,
                                    .bite_rate = 20,
                                    .kill_rate = 5,
                                    .incubation = 0.2,
                                    .drops = {{0.3, {1, 1}, 1}}};
  const std::string toml = to_toml(scenario);
  write(folder + "/scenario/all.toml", std::as_bytes(std::span(toml)));
  const TileGridDef city{.columns = 3, .rows = 3, .solid = {0, 0, 0, 0, 0, 0, 0, 0, 1}};
  outbreak::Simulation simulation(scenario, city, {.threads = 1});
  for (int step = 0; step < 20; ++step) {
    if (step % 5 == 0) write(folder + "/scenario/" + std::to_string(step), save_checkpoint(simulation));
    simulation.step();
  }
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  write_worlds(argv[1]);
  write_invasions(argv[1]);
}
