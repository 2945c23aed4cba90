#include "report/pictures.hpp"

#include <jostle/outbreak/city.hpp>

#include "output/canvas.hpp"
#include "report/palette.hpp"

#include <algorithm>
#include <cmath>

namespace jostle::cli {
namespace {

using outbreak::Agent;
using outbreak::State;

Color color_of(const Agent& agent) {
  if (agent.immune) return kSafeColor;
  if (agent.state == State::kHuman) return agent.bitten ? kBittenColor : kHumanColor;
  return agent.state == State::kZombie ? kZombieColor : kDestroyedColor;
}

Color color_of_time(double share) {
  const double place = share * (kTimeColors.size() - 1);
  const std::size_t stop = std::min(static_cast<std::size_t>(place), kTimeColors.size() - 2);
  const auto mix = [&](std::uint8_t Color::*channel) {
    return static_cast<std::uint8_t>(std::lround(std::lerp(
        kTimeColors[stop].*channel, kTimeColors[stop + 1].*channel, place - static_cast<double>(stop))));
  };
  return {mix(&Color::red), mix(&Color::green), mix(&Color::blue)};
}

}  // namespace

Canvas draw_city(const outbreak::Simulation& simulation, int pixels) {
  const TileGridDef& city = simulation.city();
  Canvas canvas(city.bounds(), pixels, kStreetColor);
  if (const formats::Town* town = simulation.town()) {
    for (const OutlineDef& outline : town->outlines) canvas.fill_outline(outline, kBuildingColor);
  } else {
    canvas.fill_where([&](Vec2 point) { return outbreak::is_blocked(city, point); }, kBuildingColor);
  }
  for (const outbreak::Exit& exit : simulation.scenario().exits) canvas.fill_box(exit.area, kSafeColor);
  return canvas;
}

int picture_size(const TileGridDef& city, int largest) {
  const int cells = std::max(city.columns, city.rows);
  return cells <= largest ? largest / cells * cells : largest;
}

std::string draw_agents(const outbreak::Simulation& simulation) {
  const TileGridDef& city = simulation.city();
  Canvas canvas =
      draw_city(simulation, picture_size(city, std::max(city.columns, city.rows) <= 2048 ? 2048 : 4096));
  const std::vector<Agent> agents = simulation.agents();
  for (const State state : {State::kDestroyed, State::kHuman, State::kZombie}) {
    for (const Agent& agent : agents) {
      if (agent.state == state) canvas.draw_circle(agent.position, agent.radius, {color_of(agent)});
    }
  }
  return canvas.to_png();
}

std::string draw_infections(const outbreak::Simulation& simulation) {
  const TileGridDef& city = simulation.city();
  Canvas canvas = draw_city(simulation, picture_size(city, 1280));
  const Vec2 size = city.bounds().size();
  const double radius = std::max(simulation.scenario().human.radius, std::max(size.x, size.y) / 500);
  const std::span<const outbreak::Infection> bites = simulation.infections();
  // The earliest are the fewest, so they go on top.
  for (auto bite = bites.rbegin(); bite != bites.rend(); ++bite) {
    canvas.draw_circle(bite->position, radius,
                       {color_of_time(bite->time > 0 ? bite->time / bites.back().time : 0)});
  }
  return canvas.to_png();
}

}  // namespace jostle::cli
