#include "outbreak/perception.hpp"

#include "outbreak/model.hpp"

namespace jostle::outbreak {
namespace {

// Searches ever wider rings, so that the cost follows the distance to the nearest and not the range of sight.
std::optional<Vec2> nearest_in_sight(const PointGrid& others, const Walls& walls, Vec2 eye, double sight) {
  std::optional<Vec2> nearest;
  double nearest_squared = kAnyDistance;
  double searched_squared = -1;
  for (double reach = others.cell_size();; reach *= 2) {
    if (reach > sight / 2) reach = sight;
    others.for_each_within(eye, reach, [&](Vec2 other, double squared) {
      if (squared <= searched_squared || squared >= nearest_squared || !walls.is_in_sight(eye, other)) return;
      nearest = other;
      nearest_squared = squared;
    });
    if (nearest || reach == sight) return nearest;
    searched_squared = reach * reach;
  }
}

}  // namespace

void Perception::survey(const Walkers& walkers, const Aabb& area) {
  human_positions_.clear();
  zombie_positions_.clear();
  for (std::size_t i = 0; i < walkers.positions.size(); ++i) {
    const Vec2 position = walkers.positions[i];
    // Walkers are roughly in order of y, so a processor can predict that test.
    if (position.y < area.min.y || position.y > area.max.y || !area.contains(position)) continue;
    if (walkers.layers[i] == kHumanLayer) human_positions_.push_back(position);
    if (walkers.layers[i] == kZombieLayer) zombie_positions_.push_back(position);
  }
  humans_.assign(human_positions_);
  zombies_.assign(zombie_positions_);
}

std::optional<Vec2> Perception::nearest_human(const Walls& walls, Vec2 eye, double sight) const {
  return nearest_in_sight(humans_, walls, eye, sight);
}

std::optional<Vec2> Perception::away_from_zombies(const Walls& walls, Vec2 eye, double sight) const {
  const std::optional<Vec2> nearest = nearest_in_sight(zombies_, walls, eye, sight);
  if (!nearest) return std::nullopt;
  Vec2 away;
  zombies_.for_each_within(eye, std::min(sight, 2 * length(*nearest - eye)),
                           [&](Vec2 zombie, double squared) {
                             if (squared > 0 && walls.is_in_sight(eye, zombie))
                               away += (eye - zombie) / squared;
                           });
  return normalized(away);
}

}  // namespace jostle::outbreak
