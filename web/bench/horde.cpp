// The native half of the comparison in horde.ts. It leaves the warmed-up crowd in a folder, steps it on one
// thread, and prints the mean time of a step and the final hash.

#include "workloads/crowd_world.hpp"

#include <chrono>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <string>

namespace {

using jostle::workloads::Crowd;
using jostle::workloads::CrowdWorld;

template <class Item>
void write_file(const std::filesystem::path& path, const std::vector<Item>& items) {
  std::ofstream file(path, std::ios::binary);
  file.exceptions(std::ios::failbit | std::ios::badbit);
  file.write(reinterpret_cast<const char*>(items.data()),
             static_cast<std::streamsize>(items.size() * sizeof(Item)));
  file.close();
}

double milliseconds_per_step(CrowdWorld& scene, const Crowd& crowd, int steps) {
  std::chrono::duration<double, std::milli> total{};
  for (int i = 0; i < steps; ++i) {
    scene.steer_bodies(crowd);
    const auto start = std::chrono::steady_clock::now();
    scene.world.step(jostle::workloads::kStep);
    total += std::chrono::steady_clock::now() - start;
  }
  return total.count() / steps;
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 5) throw std::invalid_argument("the arguments are BODIES UNTIMED_STEPS TIMED_STEPS FOLDER");
  const Crowd crowd = jostle::workloads::horde({.bodies = std::stoul(argv[1])});
  const std::filesystem::path folder = argv[4];
  CrowdWorld scene(crowd, {.threads = 1});
  scene.run(crowd, crowd.warm_up_steps);
  write_file(folder / "world", scene.world.snapshot());
  write_file(folder / "goals", crowd.goals);
  scene.run(crowd, std::stoi(argv[2]));
  const double time = milliseconds_per_step(scene, crowd, std::stoi(argv[3]));
  std::cout << time << ' ' << scene.world.hash() << '\n';
  return 0;
} catch (const std::exception& error) {
  std::cerr << "jostle_horde: " << error.what() << '\n';
  return 1;
}
