#pragma once

#include <jostle/scene/scene_manager.hpp>

#include "play/game/hero.hpp"
#include "play/game/level.hpp"

#include <unordered_map>

namespace jostle::cli {

struct Score {
  int coins = 0;
  int enemies = 0;  ///< Those jumped on.
  int mishaps = 0;  ///< The times that the hero was sent back.
  double time = 0;  ///< Seconds in the level.
};

/// The platformer, without a window. It has two scenes: the level, and the room that its exit leads to. A
/// level with coins and no exit ends at the last coin.
class Game {
 public:
  /// Throws `Error` if a world refuses something in the level.
  explicit Game(Level level);
  Game(const Game&) = delete;
  Game& operator=(const Game&) = delete;

  /// Runs the steps that `elapsed` more seconds make due.
  void update(double elapsed, const Controls& controls);
  void restart();

  [[nodiscard]] bool is_won() const { return scenes_.current_name() == "end"; }
  [[nodiscard]] const Score& score() const { return score_; }
  [[nodiscard]] int coins_in_level() const { return level_.count(Prop::Kind::kCoin); }

  // The current scene. What these return lasts until the next `update` or `restart`.

  [[nodiscard]] const Level& level() const { return is_won() ? last_room_ : level_; }
  [[nodiscard]] const Scene& scene() const { return *scenes_.current(); }
  [[nodiscard]] const Entity& hero() const { return *hero_; }
  /// Where to draw an entity: between its last two steps, so that it moves evenly at any frame rate.
  [[nodiscard]] Vec2 shown_position(const Entity& entity) const;

 private:
  Scene& enter(const std::string& name, const Level& level);
  void before_step(Scene& scene, double dt);
  void meet(const Collision& hit);
  void hurt();
  void win();

  Level level_;
  Level last_room_ = last_room();
  Controls controls_;
  Score score_;
  SceneManager scenes_;
  Entity* hero_ = nullptr;
  std::unordered_map<BodyId, Vec2> last_positions_;
};

}  // namespace jostle::cli
