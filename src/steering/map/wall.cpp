#include "steering/map/wall.hpp"

#include "spatial/cell_table.hpp"

namespace jostle::detail {

std::array<double, 2> shares_within(const Aabb& box, Vec2 from, Vec2 to) {
  std::array<double, 2> shares{0, 1};
  for (double Vec2::*const axis : {&Vec2::x, &Vec2::y}) {
    const double change = to.*axis - from.*axis;
    const double low = box.min.*axis - from.*axis;
    const double high = box.max.*axis - from.*axis;
    if (change == 0 && (low > 0 || high < 0)) return {1, 0};
    if (change == 0) continue;
    shares = {std::max(shares[0], std::min(low / change, high / change)),
              std::min(shares[1], std::max(low / change, high / change))};
  }
  return shares;
}

Nearness nearness_of_point(std::span<const WallLine> walls, Vec2 point) {
  Nearness nearest;
  for (const WallLine& wall : walls)
    nearest.consider(point, nearest_on_segment(wall.a(), wall.b(), point), wall.skin);
  return nearest;
}

Nearness nearness_of_line(std::span<const WallLine> walls, Vec2 from, Vec2 to, double within) {
  Nearness nearest{within};
  const double span = length(to - from);
  const Vec2 way = span > 0 ? (to - from) / span : Vec2{1, 0};
  for (const WallLine& wall : walls) {
    const double reach = nearest.clearance + wall.skin;
    const Vec2 aside{cross(way, wall.a() - from), cross(way, wall.b() - from)};
    if (std::min(aside.x, aside.y) >= reach || std::max(aside.x, aside.y) <= -reach) continue;
    const Vec2 along{dot(way, wall.a() - from), dot(way, wall.b() - from)};
    if (std::min(along.x, along.y) >= span + reach || std::max(along.x, along.y) <= -reach) continue;
    if ((aside.x < 0) != (aside.y < 0)) {
      const double crossing = along.x + (along.y - along.x) * (aside.x / (aside.x - aside.y));
      if (crossing >= 0 && crossing <= span)
        return {-wall.skin, from + way * crossing, from + way * crossing};
    }
    nearest.consider(from + way * std::clamp(along.x, 0.0, span), wall.a(), wall.skin);
    nearest.consider(from + way * std::clamp(along.y, 0.0, span), wall.b(), wall.skin);
    nearest.consider(from, nearest_on_segment(wall.a(), wall.b(), from), wall.skin);
    nearest.consider(to, nearest_on_segment(wall.a(), wall.b(), to), wall.skin);
  }
  return nearest;
}

double half_of_gap(std::span<const WallLine> near, Vec2 from, Vec2 to) {
  std::array<Nearness, 2> sides{{{2 * kAmpleClearance}, {2 * kAmpleClearance}}};
  std::array<double, 2> skins{HUGE_VAL, HUGE_VAL};
  for (const WallLine& wall : near) {
    const Nearness one = nearness_of_line({&wall, 1}, from, to, 2 * kAmpleClearance);
    const std::size_t side = cross(to - from, one.on_wall - from) > 0 ? 1 : 0;
    if (one.clearance >= sides[side].clearance) continue;
    sides[side] = one;
    skins[side] = wall.skin;
  }
  const Vec2 across = sides[1].on_wall - sides[0].on_wall;
  const bool passes_between =
      (cross(across, from - sides[0].on_wall) < 0) != (cross(across, to - sides[0].on_wall) < 0);
  return skins[0] + skins[1] < HUGE_VAL && passes_between ? (length(across) - skins[0] - skins[1]) / 2
                                                          : HUGE_VAL;
}

Vec2 moved_clear(std::span<const WallLine> walls, Vec2 point, double reach) {
  constexpr int kMostTries = 4;
  constexpr double kRounding = 1e-4;
  const Nearness start = nearness_of_point(walls, point);
  if (start.clearance >= kAmpleClearance || start.clearance <= 0) return point;
  const Vec2 away = normalized(point - start.on_wall);
  double distance = std::min(kAmpleClearance - start.clearance, reach / magnitude(away));
  for (int tries = 0; tries < kMostTries; ++tries) {
    const Vec2 moved = point + away * distance;
    const Nearness other = nearness_of_point(walls, moved);
    const double lack = start.clearance + distance - other.clearance;
    if (lack <= kRounding) return moved;
    // Going back gains clearance from the other wall at this rate, unless the move has passed through that.
    const double rate = -dot(away, normalized(moved - other.on_wall));
    distance = rate >= 0 ? std::max(0.0, distance - lack / (1 + rate)) : distance / 2;
  }
  const Vec2 moved = point + away * distance;
  return nearness_of_line(walls, point, moved).clearance >= start.clearance - kRounding ? moved : point;
}

}  // namespace jostle::detail
