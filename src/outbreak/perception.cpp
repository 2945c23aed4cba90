#include "outbreak/perception.hpp"

#include <span>

namespace jostle::outbreak {
namespace {

// Walkers take turns in runs, which the world can read in bulk.
std::vector<Sighting> whose_turn(const Model& model) {
  const auto turns = static_cast<std::size_t>(model.settings.steps_per_look);
  const std::size_t turn = model.step % turns;
  const std::span<const BodyId> bodies = model.walkers.bodies;
  const std::size_t first = bodies.size() * turn / turns;
  std::vector<Vec2> positions(bodies.size() * (turn + 1) / turns - first);
  model.world.positions(bodies.subspan(first, positions.size()), positions);

  std::vector<Sighting> sightings(positions.size());
  for (std::size_t i = 0; i < positions.size(); ++i) sightings[i] = {first + i, positions[i]};
  return sightings;
}

void find_enemies(const Model& model, std::span<Sighting> sightings, State side, double sight,
                  int enemy_layer) {
  std::vector<Sighting*> lookers;
  std::vector<Vec2> eyes;
  for (Sighting& sighting : sightings) {
    if (model.agents[model.walkers.agents[sighting.walker]].state != side) continue;
    lookers.push_back(&sighting);
    eyes.push_back(sighting.position);
  }
  const Batch<Neighbor> nearest =
      model.world.nearest_batch(eyes, 1, {.layers = layer_mask({enemy_layer})}, sight);
  for (std::size_t i = 0; i < lookers.size(); ++i) {
    if (!nearest[i].empty()) lookers[i]->enemy = model.world.position(nearest[i].front().body);
  }
}

// Without this, zombies would stand pressed against the wall that hides a human.
void forget_the_hidden(const World& world, std::span<Sighting> sightings) {
  std::vector<Ray> sight_lines;
  for (const Sighting& sighting : sightings) {
    if (sighting.enemy) sight_lines.push_back({sighting.position, *sighting.enemy});
  }
  const auto walls = world.raycast_batch(sight_lines, {.layers = layer_mask({kTerrainLayer})});
  std::size_t line = 0;
  for (Sighting& sighting : sightings) {
    if (sighting.enemy && walls[line++]) sighting.enemy.reset();
  }
}

}  // namespace

std::vector<Sighting> look_around(const Model& model) {
  std::vector<Sighting> sightings = whose_turn(model);
  find_enemies(model, sightings, State::kHuman, model.settings.human.sight, kZombieLayer);
  find_enemies(model, sightings, State::kZombie, model.settings.zombie.sight, kHumanLayer);
  forget_the_hidden(model.world, sightings);
  return sightings;
}

}  // namespace jostle::outbreak
