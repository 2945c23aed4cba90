#include "zombies/window_overlays.hpp"

#include <jostle/outbreak/city.hpp>
#include <jostle/spatial/find_pairs.hpp>
#include <jostle/spatial/quadtree.hpp>

#include <cmath>

// The world keeps its index to itself, and reports only fights. So these are worked out from the positions.

namespace jostle::cli {
namespace {

using outbreak::Agent;
using outbreak::Simulation;

constexpr std::size_t kMostAgents = 20'000;
constexpr double kSlack = 0.02;  // The gap that still counts as touching, in radii.

struct Crowd {
  std::vector<Vec2> centers;
  std::vector<double> radii;
};

Crowd crowd_in(const Aabb& view, std::span<const Agent> agents) {
  Crowd crowd;
  for (const Agent& agent : agents) {
    if (agent.state == outbreak::State::kDestroyed || agent.state == outbreak::State::kEscaped ||
        !expanded(view, 3 * agent.radius).contains(agent.position))
      continue;
    crowd.centers.push_back(agent.position);
    crowd.radii.push_back(agent.radius);
  }
  return crowd;
}

// A hash grid has only the cells that are occupied. They are sized to hold about one agent each.
void draw_grid(Painter& painter, const Simulation& simulation, const Crowd& crowd) {
  const outbreak::Scenario& scenario = simulation.scenario();
  const Vec2 city = simulation.city().bounds().size();
  const auto people = static_cast<double>(std::max<std::size_t>(scenario.humans + scenario.zombies, 1));
  const double size =
      std::max({std::sqrt(city.x * city.y / people), 2 * scenario.human.radius, 2 * scenario.zombie.radius});
  for (const Vec2 center : crowd.centers) {
    const Vec2 corner = Vec2{std::floor(center.x / size), std::floor(center.y / size)} * size;
    painter.trace_box({corner, corner + Vec2{size, size}}, kCellColor);
  }
}

void draw_quadtree(Painter& painter, const Crowd& crowd) {
  Quadtree tree;
  for (std::size_t i = 0; i < crowd.centers.size(); ++i)
    tree.insert(Circle{crowd.radii[i]}, {crowd.centers[i]});
  for (const QuadtreeCell& cell : tree.cells()) {
    if (cell.depth > 0) painter.trace_box(cell.box, kCellColor);
  }
}

// A town's walls lie at any angle, so the agent is moved a little each way to see which it meets.
std::vector<Vec2> ways_to_walls(const Simulation& simulation, Vec2 center, double radius) {
  std::vector<Vec2> ways;
  for (const Vec2 way : {Vec2{1, 0}, Vec2{-1, 0}, Vec2{0, 1}, Vec2{0, -1}}) {
    if (simulation.town() == nullptr) {
      if (outbreak::is_blocked(simulation.city(), center + way * (radius * (1 + kSlack))))
        ways.push_back(way);
    } else if (const auto hit =
                   simulation.world().shape_cast(Circle{radius * (1 - kSlack)}, {center},
                                                 way * (3 * kSlack * radius), {.layers = {kTerrainLayer}})) {
      ways.push_back(-hit->normal);
    }
  }
  return ways;
}

void draw_normals(Painter& painter, const Simulation& simulation, const Crowd& crowd) {
  const auto draw = [&](std::size_t agent, Vec2 normal) {
    const double radius = crowd.radii[agent];
    painter.arrow(crowd.centers[agent] + normal * radius, normal,
                  std::max(radius, 4 / painter.camera().scale()), kNormalColor);
  };
  const PairOptions options{.within = kSlack * crowd.radii.front(), .threads = 1};
  for (const Pair pair : find_pairs(crowd.centers, crowd.radii, options)) {
    draw(pair.a, normalized(crowd.centers[pair.b] - crowd.centers[pair.a]));
  }
  for (std::size_t i = 0; i < crowd.centers.size(); ++i) {
    for (const Vec2 normal : ways_to_walls(simulation, crowd.centers[i], crowd.radii[i])) draw(i, normal);
  }
}

}  // namespace

bool draw_overlays(Painter& painter, const Simulation& simulation, std::span<const Agent> agents,
                   const Overlays& overlays) {
  if (overlays.cells == Cells::kNone && !overlays.normals) return true;
  const Crowd crowd = crowd_in(painter.camera().view(), agents);
  if (crowd.centers.size() > kMostAgents) return false;
  if (crowd.centers.empty()) return true;
  if (overlays.cells == Cells::kGrid) draw_grid(painter, simulation, crowd);
  if (overlays.cells == Cells::kQuadtree) draw_quadtree(painter, crowd);
  if (overlays.normals) draw_normals(painter, simulation, crowd);
  return true;
}

}  // namespace jostle::cli
