#include "world/character/resize.hpp"

#include "world/character/senses.hpp"

#include <algorithm>

// A new shape is placed with its anchored side where the old one's was. It fits if it is no deeper in
// anything than the old shape was.

namespace jostle::detail {
namespace {

/// The body as it is.
struct Before {
  Parts hull;
  Vec2 position;

  [[nodiscard]] double gap_to(const Wall& wall, Vec2 seen_from) const {
    return wall.obstacle.separation_from(hull, position - seen_from).gap;
  }
};

/// How far a wider foot must rise to clear the floors beside the one that it stood on.
double lift_from_floors(Surroundings& around, const Stance& stance, const Before& before, Vec2 position,
                        Vec2 up) {
  around.mover().one_ways = OneWays::kAlways;
  double lift = 0;
  for (const Wall& wall : around.all_walls(position, {})) {
    const double rise = -dot(wall.normal, up);
    if (rise >= stance.least_floor_rise && before.gap_to(wall, position) >= -around.tolerance_at(position))
      lift = std::max(lift, -wall.gap / rise);
  }
  return lift;
}

/// Dynamic bodies may be in it as far as they are already.
bool has_room(Surroundings& around, const Before& before, Vec2 position) {
  around.mover().one_ways = OneWays::kNever;
  return std::ranges::none_of(around.all_walls(position, {}), [&](const Wall& wall) {
    const bool is_soft = !wall.obstacle.owner->is(flag::kFixed | flag::kKinematic);
    return wall.gap <
           std::min(is_soft ? before.gap_to(wall, position) : 0, 0.0) - around.tolerance_at(position) / 2;
  });
}

}  // namespace

std::optional<Vec2> place_for(const CharacterWorld& world, std::uint32_t handle, const Parts& hull,
                              Side anchor) {
  Surroundings around(world, handle);
  const Stance stance = around.last_stance();
  const Before before{std::exchange(around.mover().parts, hull), world.bodies.motion(handle).position};
  around.mover().width = narrowest_width(hull);

  const Footing footing = anchor == Side::kBottom ? footing_of(world, handle) : Footing{};
  const Vec2 outward = normal_of(anchor, world.up);
  const bool on_slope = footing.on_floor && -dot(footing.floor_normal, outward) >= stance.least_floor_rise;
  const Vec2 kept = on_slope ? -footing.floor_normal : outward;
  Vec2 position =
      before.position + outward * ((extent(before.hull, kept) - extent(hull, kept)) / dot(kept, outward));
  if (footing.on_floor) position -= outward * lift_from_floors(around, stance, before, position, -outward);
  return has_room(around, before, position) ? std::optional(position) : std::nullopt;
}

}  // namespace jostle::detail
