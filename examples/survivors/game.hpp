#pragma once

#include <jostle/jostle.hpp>

namespace survivors {

enum Layer : std::uint8_t { kPlayer, kEnemy, kBullet, kPickup };

inline constexpr jostle::Aabb kArena{{-60, -60}, {60, 60}};
inline constexpr double kZombieRadius = 0.3;

struct Score {
  int zombies_spawned = 0;
  int zombies_killed = 0;
  int bullets_fired = 0;
  int bullets_in_walls = 0;
  int bullets_in_enemies = 0;
  int boss_wounds = 0;
  int gems_collected = 0;
  int bites_begun = 0;
  int bites_ended = 0;
};

/// A player walks a circuit and shoots the nearest enemy. A horde and a boss give chase, and the dead drop
/// gems.
class Game {
 public:
  explicit Game(jostle::Index index);

  [[nodiscard]] jostle::Scene& scene() { return scene_; }
  [[nodiscard]] const Score& score() const { return score_; }

 private:
  void set_rules();
  void build_walls();
  void add_player();
  void add_boss();
  void add_zombie();
  void walk();
  void shoot();
  void land_bullet(const jostle::Collision& hit);

  jostle::Scene scene_;
  jostle::Random random_{1};
  jostle::Entity* player_ = nullptr;
  Score score_;
};

}  // namespace survivors
