#include "zombies/results.hpp"

#include <jostle/core/error.hpp>
#include <jostle/outbreak/city.hpp>

#include "output/canvas.hpp"
#include "output/output.hpp"

#include <algorithm>
#include <system_error>
#include <utility>

namespace jostle::cli {
namespace {

using outbreak::Agent;
using outbreak::State;

constexpr Color kStreet{252, 251, 247};
constexpr Color kBuilding{205, 194, 180};
constexpr Color kHuman{0, 0, 0};
constexpr Color kZombie{20, 175, 45};
constexpr Color kDestroyed{222, 110, 100};

void write_counts(Output& out, std::span<const outbreak::Counts> history, double time_step) {
  out.write("step,time,humans,zombies,destroyed\n");
  for (std::size_t step = 0; step < history.size(); ++step) {
    out.print("{},{:.12g},{},{},{}\n", step, static_cast<double>(step) * time_step, history[step].humans,
              history[step].zombies, history[step].destroyed);
  }
}

void write_agents(Output& out, std::span<const Agent> agents, double radius) {
  out.write("id,x,y,radius,state\n");
  for (std::size_t i = 0; i < agents.size(); ++i) {
    out.print("{},{},{},{},{}\n", i + 1, agents[i].position.x, agents[i].position.y, radius,
              to_string(agents[i].state));
  }
}

// A whole number of pixels to a cell keeps walls of equal thickness equal.
int picture_size(const TileGridDef& city) {
  constexpr int kLargest = 2048;
  const int cells = std::max(city.columns, city.rows);
  return cells <= kLargest ? kLargest / cells * cells : std::min(cells, 2 * kLargest);
}

std::string draw_city(const TileGridDef& city, std::span<const Agent> agents, double radius) {
  Canvas canvas(outbreak::bounds_of(city), picture_size(city), kStreet);
  canvas.fill_where([&](Vec2 point) { return outbreak::is_blocked(city, point); }, kBuilding);
  for (const auto& [state, color] : {std::pair(State::kDestroyed, kDestroyed),
                                     std::pair(State::kHuman, kHuman), std::pair(State::kZombie, kZombie)}) {
    for (const Agent& agent : agents) {
      if (agent.state == state) canvas.draw_circle(agent.position, radius, {color});
    }
  }
  return canvas.to_png();
}

}  // namespace

void prepare_results_folder(const std::filesystem::path& folder) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) throw Error(folder.string() + ": cannot be made a folder: " + error.message());
  const Output trial(folder / "counts.csv");
}

void write_results(const std::filesystem::path& folder, const outbreak::Simulation& simulation,
                   std::span<const outbreak::Counts> history) {
  const outbreak::Settings& settings = simulation.settings();
  const std::vector<Agent> agents = simulation.agents();
  Output counts_file(folder / "counts.csv");
  Output agents_file(folder / "agents.csv");
  Output picture_file(folder / "city.png");
  write_counts(counts_file, history, settings.time_step);
  write_agents(agents_file, agents, settings.radius);
  picture_file.write(draw_city(simulation.city(), agents, settings.radius));
  for (Output* file : {&counts_file, &agents_file, &picture_file}) file->finish();
  for (Output* file : {&counts_file, &agents_file, &picture_file}) file->commit();
}

}  // namespace jostle::cli
