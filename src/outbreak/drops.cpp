#include "outbreak/drops.hpp"

#include <jostle/core/error.hpp>
#include <jostle/core/limits.hpp>

#include "outbreak/spelling.hpp"

#include <array>
#include <cmath>

namespace jostle::outbreak {
namespace {

// The points of a square lattice within `reach` of its origin, nearest first.
std::vector<Vec2> lattice_within(int reach) {
  std::vector<Vec2> points;
  for (int y = -reach; y <= reach; ++y) {
    for (int x = -reach; x <= reach; ++x) {
      if (x * x + y * y <= reach * reach) points.push_back({static_cast<double>(x), static_cast<double>(y)});
    }
  }
  std::stable_sort(points.begin(), points.end(),
                   [](Vec2 a, Vec2 b) { return length_squared(a) < length_squared(b); });
  return points;
}

bool has_room(const Model& model, Vec2 position, double radius) {
  return model.streets.holds(position) && expanded(model.city.bounds(), -radius).contains(position) &&
         model.world.query_shape(Circle{radius}, {position}).empty();
}

}  // namespace

std::size_t make_drop(Model& model, const Drop& drop) {
  constexpr int kAcrossABlock = 48;
  // It is more than a diameter, so no zombie of this drop takes the room of another.
  constexpr double kSpacingInRadii = 2.2;
  const double radius = model.scenario.zombie.radius;
  std::vector<Agent> zombies;
  for (const Vec2 point : lattice_within(kAcrossABlock + 2 * static_cast<int>(std::sqrt(drop.count)))) {
    if (zombies.size() == drop.count) break;
    const Vec2 position = drop.position + kSpacingInRadii * radius * point;
    if (has_room(model, position, radius)) zombies.push_back({position, radius, State::kZombie});
  }
  model.add(zombies);
  return zombies.size();
}

void check_drop(const Drop& drop, const TileGridDef& city) {
  const Aabb bounds = city.bounds();
  if (!bounds.contains(drop.position)) {
    throw Error("a drop's position is " + spell_list(std::array{drop.position.x, drop.position.y}) +
                ", but must be within the map, " +
                spell_list(std::array{bounds.min.x, bounds.min.y, bounds.max.x, bounds.max.y}));
  }
  if (drop.count > limits::kMaxDrop) {
    throw Error("a drop's count is " + std::to_string(drop.count) + ", but must be at most " +
                std::to_string(limits::kMaxDrop));
  }
}

void make_due_drops(Model& model) {
  const std::vector<Drop>& drops = model.scenario.drops;
  while (model.drops_done < drops.size() && drops[model.drops_done].time <= model.time_at(model.step)) {
    make_drop(model, drops[model.drops_done++]);
  }
}

}  // namespace jostle::outbreak
