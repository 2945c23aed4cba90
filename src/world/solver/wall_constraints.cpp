#include "world/solver/wall_constraints.hpp"

#include <algorithm>

namespace jostle::detail {
namespace {

void apply_impulse(const WallManifold& wall, float normal_impulse, float tangent_impulse, float length,
                   SolverBody& body) {
  normal_impulse *= length;
  tangent_impulse *= length;
  body.velocity_x -= wall.normal_x * normal_impulse - wall.normal_y * tangent_impulse;
  body.velocity_y -= wall.normal_y * normal_impulse + wall.normal_x * tangent_impulse;
}

float closing_speed(const WallManifold& wall, const SolverBody& body) {
  return wall.normal_x * body.velocity_x + wall.normal_y * body.velocity_y;
}

void solve_wall(WallManifold& wall, float length, SolverBody& body) {
  const float separation = wall.separation - (wall.normal_x * body.moved_x + wall.normal_y * body.moved_y);
  const float closing = closing_speed(wall, body);
  const float normal_impulse =
      std::max(0.0F, wall.normal_impulse + (closing - std::max(0.0F, separation) / length) / length);

  // Friction stops the sliding, if that takes no more than the friction times the normal impulse.
  const float sliding =
      wall.normal_x * body.velocity_y - wall.normal_y * body.velocity_x + wall.surface_speed;
  const float limit = wall.friction * normal_impulse;
  const float tangent_impulse = std::clamp(wall.tangent_impulse + sliding / length, -limit, limit);

  apply_impulse(wall, normal_impulse - wall.normal_impulse, tangent_impulse - wall.tangent_impulse, length,
                body);
  wall.normal_impulse = normal_impulse;
  wall.tangent_impulse = tangent_impulse;
}

}  // namespace

void warm_start_walls(std::span<const WallManifold> manifolds, float length, SolverBody* bodies) {
  for (const WallManifold& wall : manifolds)
    apply_impulse(wall, wall.normal_impulse, wall.tangent_impulse, length, bodies[wall.slot]);
}

void solve_walls(std::span<WallManifold> manifolds, float length, SolverBody* bodies, bool adds_to_totals) {
  for (WallManifold& wall : manifolds) {
    solve_wall(wall, length, bodies[wall.slot]);
    if (adds_to_totals) wall.total_normal_impulse += wall.normal_impulse * length;
  }
}

void relax_walls(std::span<WallManifold> manifolds, float length, SolverBody* bodies) {
  for (WallManifold& wall : manifolds) {
    SolverBody& body = bodies[wall.slot];
    if (wall.normal_impulse > std::max(0.0F, wall.idle_share * closing_speed(wall, body)))
      solve_wall(wall, length, body);
    wall.total_normal_impulse += wall.normal_impulse * length;
  }
}

}  // namespace jostle::detail
