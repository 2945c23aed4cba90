#pragma once

#include <jostle/core/aabb.hpp>
#include <jostle/formats/tiled_map.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace jostle::cli {

/// The hero's size, in tiles. It fits through a gap of one.
inline constexpr Vec2 kHeroSize{0.7, 0.95};

/// Something in a level other than its terrain.
struct Prop {
  enum class Kind : std::uint8_t {
    kStart,
    kCoin,
    kCrate,
    kEnemy,
    kSpikes,
    kPlatform,
    kCheckpoint,
    kExit,
    kSeesaw,
    kRopeBridge
  };

  Kind kind = Kind::kCoin;
  Aabb box;
  Vec2 travel;  ///< How far a platform goes before it comes back.
};

struct Level {
  formats::TiledMap map;
  double tile = 1;  ///< The unit of every size and speed in the game.
  Vec2 start;       ///< Where the hero's feet are.
  std::vector<Prop> props;

  [[nodiscard]] int count(Prop::Kind kind) const;
};

/// Takes the props from the map's objects. Throws `Error`, calling the map `name`, if there is nothing to
/// stand on or a platform's property is not a number.
[[nodiscard]] Level make_level(formats::TiledMap map, const std::string& name);
[[nodiscard]] Level built_in_level();
/// The room that the game ends in.
[[nodiscard]] Level last_room();

/// The middle of the bottom of a box.
[[nodiscard]] inline Vec2 foot_of(const Aabb& box) { return {box.center().x, box.max.y}; }
/// The box of this size that stands on `foot`.
[[nodiscard]] inline Aabb box_on(Vec2 foot, Vec2 size) {
  return {foot - Vec2{size.x / 2, size.y}, foot + Vec2{size.x / 2, 0}};
}

}  // namespace jostle::cli
