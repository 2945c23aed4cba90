#pragma once

#include <jostle/jostle.hpp>

#include <bit>
#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

namespace jostle::relay {

/// A world, its navigator and a digest of what they have reported. It is all that one platform hands on.
struct Game {
  explicit Game(const WorldConfig& config, const NavigatorConfig& walking = {})
      : world(config), navigator(world, walking) {}
  Game(const Game&) = delete;
  Game& operator=(const Game&) = delete;
  ~Game() = default;

  void note(std::uint64_t number) { reports = Random(reports, number).next(); }
  /// Adding 0 turns -0 into 0, since the sign of a zero is not promised.
  void note(double number) { note(std::bit_cast<std::uint64_t>(number + 0.0)); }
  void note(BodyId id) { note(id.bits()); }
  void note(Vec2 v) {
    note(v.x);
    note(v.y);
  }

  World world;
  Navigator navigator;
  std::uint64_t reports = 0;
};

/// What a player does before a step. It keeps no state, so that a game can be taken up at any frame.
using Player = std::function<void(int frame, Random& random)>;

struct Scene {
  std::string_view name;
  WorldConfig config;
  NavigatorConfig walking;
  Player (*build)(Game& game, Random& random);
};

inline constexpr double kDt = 1.0 / 60;

[[nodiscard]] std::vector<Scene> scenes();

}  // namespace jostle::relay
