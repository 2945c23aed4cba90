#include "world/character/tilt.hpp"

#include "world/character/shove.hpp"
#include "world/terrain/one_way.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace jostle::detail {
namespace {

/// A larger turn at once is a teleport, and carries nobody.
constexpr double kLargestTilt = std::numbers::pi / 4;
/// A rider stands on a surface of up to 60°. This is that angle's cosine, so the surface under it rises by at
/// most the turn times the radius over this.
constexpr double kLeastRise = 0.5;

/// The moving bodies that are solid to a platform and near it, in order of handle.
std::vector<std::uint32_t> bodies_near(const CharacterWorld& world, std::uint32_t platform) {
  Surroundings around(world, platform);
  const Vec2 position = world.bodies.motion(platform).position;
  const Aabb area = expanded(bounds(around.mover().parts), around.body().radius / 2);
  std::vector<std::uint32_t> handles;
  for (const Obstacle& body :
       around.bodies_in({position, area, {}, around.mover().layers}, /*solid_only=*/true))
    handles.push_back(body.owner->handle);
  std::ranges::sort(handles);
  handles.erase(std::unique(handles.begin(), handles.end()), handles.end());
  return handles;
}

/// How far a body must rise to stay on the platform, if it stands on that or the platform comes up to it.
std::optional<double> rise_of(Surroundings& rider, std::uint32_t platform, const Parts& turned, double turn) {
  const CharacterWorld& world = rider.world();
  const BodyTraits& floor = world.bodies.traits(platform);
  const Mover& mover = rider.mover();
  const Vec2 up = normalized(world.up);
  const Vec2 position = world.bodies.motion(mover.traits->handle).position;
  const Vec2 offset = world.torus.shortest(world.bodies.motion(platform).position - position);
  const Separation apart = separation(mover.parts, world.bodies.parts(floor), offset);
  const double touching = rider.tolerance_at(position);
  const bool is_soft = !floor.is(flag::kFixed) && !mover.traits->is(flag::kKinematic);
  const double deepest =
      one_way_depth(is_soft ? OneWayContact::kLoaded : OneWayContact::kRigid, mover.width, position);
  const std::optional<Side> open = world.bodies.one_way(floor);
  if (mover.passes(world.bodies, floor) || apart.gap < -deepest || -dot(apart.normal, up) < kLeastRise ||
      (open && dot(normal_of(*open, world.up), up) <= 0))
    return std::nullopt;
  const double reach = (std::abs(turn) * floor.radius + deepest) / kLeastRise;
  const Approach landing = approach(mover.parts, turned, offset - up * reach, up * (-2 * reach));
  if (!landing.hit || landing.gap < 0) return std::nullopt;
  const double rise = reach * (1 - 2 * landing.t);
  return apart.gap <= touching || (open && rise > 0) ? std::optional(rise) : std::nullopt;
}

}  // namespace

std::vector<Placing> riders_after_turn(const CharacterWorld& world, std::uint32_t platform,
                                       const Parts& turned, double turn) {
  const BodyTraits& floor = world.bodies.traits(platform);
  const bool is_one_way = world.bodies.one_way(floor).has_value();
  turn = std::remainder(turn, 2 * std::numbers::pi);
  if (!floor.is(flag::kShaped) || floor.is(flag::kInert) || (world.characters.empty() && !is_one_way) ||
      turn == 0 || std::abs(turn) > kLargestTilt)
    return {};
  Shover shover(world, platform, {.moves_characters = true});
  for (const std::uint32_t handle : bodies_near(world, platform)) {
    const bool is_character = world.characters.contains(handle);
    if (!is_character && !(is_one_way && world.bodies.type(handle) == PhysicsType::kDynamic)) continue;
    Surroundings rider(world, handle);
    const std::optional<double> rise = rise_of(rider, platform, turned, turn);
    if (rise && !rider.last_stance().top_down && (is_character || *rise > 0))
      shover.shove(handle, normalized(world.up) * *rise);
  }
  return shover.shoved();
}

bool has_character_near(const CharacterWorld& world, std::uint32_t platform) {
  constexpr std::size_t kMostToTry = 16;  // Past so many characters, the index is quicker.
  constexpr double kReachInRadii = 2.5;   // The corner of the area that `bodies_near` searches.
  const Vec2 position = world.bodies.motion(platform).position;
  const double reach = kReachInRadii * world.bodies.traits(platform).radius + coordinate_noise(position);
  if (world.characters.size() <= kMostToTry) {
    return std::ranges::any_of(world.characters, [&](const auto& character) {
      const Vec2 offset = world.torus.shortest(world.bodies.motion(character.first).position - position);
      return length(offset) <= reach + 2 * world.bodies.traits(character.first).radius;
    });
  }
  bool is_near = false;
  world.index.for_each_near(
      region_around(position, reach, {}, kEveryLayer), [&](const BodyTraits& other, Vec2, const Region&) {
        is_near |= other.is(flag::kKinematic) && world.characters.contains(other.handle);
      });
  return is_near;
}

Vec2 lift_on_first_move(Surroundings& around, Vec2 position) {
  const CharacterWorld& world = around.world();
  if (world.characters.contains(around.body().handle)) return {};
  const Vec2 up = normalized(world.up);
  const double deepest = one_way_depth(OneWayContact::kLoaded, around.mover().width, position);
  double lift = 0;
  around.mover().one_ways = OneWays::kAlways;
  for (const Wall& wall : around.all_walls(position, {})) {
    const BodyTraits& floor = *wall.obstacle.owner;
    const double rise = -dot(wall.normal, up);
    const bool has_tilted = world.bodies.details(floor.handle).geometry.angle != 0;
    if (has_tilted && world.bodies.one_way(floor) == Side::kTop && rise >= kLeastRise && wall.gap >= -deepest)
      lift = std::max(lift, -wall.gap / rise);
  }
  around.mover().one_ways = OneWays::kFromOpenSide;
  return lift > 0 ? around.wall_set().slide(around.mover(), position, up * lift) : Vec2{};
}

}  // namespace jostle::detail
