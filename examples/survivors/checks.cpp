#include "checks.hpp"

#include <algorithm>
#include <map>
#include <stdexcept>
#include <string>

namespace survivors {
namespace {

using namespace jostle;

void require(bool holds, const char* rule) {
  if (!holds) throw std::logic_error(rule);
}

bool is_in_the_open(const Entity& entity) {
  const QueryFilter walls{.layers = {kTerrainLayer}};
  return kArena.contains(entity.position()) &&
         entity.scene().world().query_point(entity.position(), walls).empty();
}

}  // namespace

void check_frame(Game& game) {
  std::map<std::string, int> count;
  for (const Entity* const entity : game.scene().entities()) {
    ++count[entity->name()];
    require(is_in_the_open(*entity), "nobody may be in a wall");
  }
  const Score& score = game.score();
  require(count["zombie"] + score.zombies_killed == score.zombies_spawned,
          "each zombie walks or was killed once");
  require(count["bullet"] + score.bullets_in_walls + score.bullets_in_enemies == score.bullets_fired,
          "each bullet flies or has landed once");
  require(count["gem"] + score.gems_collected == score.zombies_killed, "each gem lies or was collected once");

  // A zombie shot in this step has left the list, and its bite ends in the next.
  const std::vector<Collision> contacts = game.scene().find("player")->collisions();
  const auto biters = std::ranges::count_if(contacts, [](const Collision& c) { return c.is_with("zombie"); });
  require(biters <= score.bites_begun - score.bites_ended, "each bite has begun and not ended");
}

void check_ending(const Score& score) {
  require(score.bites_begun == score.bites_ended, "each bite ends once");
  require(score.zombies_killed > 0 && score.boss_wounds > 0 && score.bullets_in_walls > 0,
          "bullets hit zombies, the boss and walls");
  require(score.gems_collected > 0 && score.bites_begun > 0, "the player meets gems and zombies");
}

}  // namespace survivors
