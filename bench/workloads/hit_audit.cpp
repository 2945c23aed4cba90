#include "workloads/hit_audit.hpp"

#include "workloads/point_grid.hpp"

#include <algorithm>
#include <utility>

namespace jostle::workloads {
namespace {

/// 0.5% of a bullet's width.
constexpr double kTolerance = 0.01 * kBulletRadius;

/// A bullet's way through one step: it is at `turn` at the fraction `turn_time`.
struct Path {
  Vec2 from;
  Vec2 turn;
  Vec2 to;
  double turn_time = 1;
};

double time_to_wall(double position, double move, double low, double high) {
  return move == 0 ? 1 : std::clamp(((move > 0 ? high : low) - position) / move, 0.0, 1.0);
}

Path path_of(const Aabb& walls, const Frame& before, const Frame& after, std::uint32_t bullet) {
  const Aabb room = expanded(walls, -kBulletRadius);
  const Vec2 from = before.bullets.positions[bullet];
  const Vec2 to = after.bullets.positions[bullet];
  const Vec2 move = before.bullets.velocities[bullet] * kStep;
  const double time = std::min(time_to_wall(from.x, move.x, room.min.x, room.max.x),
                               time_to_wall(from.y, move.y, room.min.y, room.max.y));
  return {from, time < 1 ? from + move * time : to, to, time};
}

double distance_from_origin(Vec2 a, Vec2 b) {
  const Vec2 along = b - a;
  const double t = along == Vec2{} ? 0 : std::clamp(-dot(a, along) / length_squared(along), 0.0, 1.0);
  return length(a + along * t);
}

/// The deepest overlap during the step, or minus the narrowest gap.
double swept_depth(const Path& path, Vec2 body_from, Vec2 body_to) {
  const Vec2 turn = (path.turn - body_from) - (body_to - body_from) * path.turn_time;
  return kRadius + kBulletRadius -
         std::min(distance_from_origin(path.from - body_from, turn),
                  distance_from_origin(turn, path.to - body_to));
}

Aabb bounds_of(const Path& path) {
  return merged(merged({path.from, path.from}, {path.turn, path.turn}), {path.to, path.to});
}

double longest_move(std::span<const Vec2> from, std::span<const Vec2> to) {
  double longest = 0;
  for (std::size_t i = 0; i < from.size(); ++i) longest = std::max(longest, length(to[i] - from[i]));
  return longest;
}

}  // namespace

void HitAudit::add_step(const Frame& before, const Frame& after, std::span<const Pair> hits) {
  const std::span<const Vec2> from = before.bodies.positions;
  const std::span<const Vec2> to = after.bodies.positions;
  const PointGrid grid(walls_, from);
  const double reach = kRadius + kBulletRadius + longest_move(from, to);
  std::set<Pair> reported(hits.begin(), hits.end());
  std::set<Pair> passes;

  for (std::uint32_t bullet = 0; bullet < before.bullets.positions.size(); ++bullet) {
    const Path path = path_of(walls_, before, after, bullet);
    grid.for_each_near(expanded(bounds_of(path), reach), [&](std::uint32_t body) {
      const double depth = swept_depth(path, from[body], to[body]);
      if (depth <= kTolerance) return;
      passes.insert({bullet, body});
      judge_pass({bullet, body}, depth, reported);
    });
  }
  for (const auto [bullet, body] : hits) {
    if (swept_depth(path_of(walls_, before, after, bullet), from[body], to[body]) < -kTolerance)
      ++tally_.invented;
  }
  last_passes_ = std::move(passes);
  last_reported_ = std::move(reported);
  started_ = true;
}

void HitAudit::judge_pass(Pair pair, double depth, const std::set<Pair>& reported) {
  if (!started_ || last_passes_.contains(pair)) return;
  ++tally_.expected;
  if (reported.contains(pair) || last_reported_.contains(pair)) return;
  ++tally_.missed;
  tally_.deepest_miss = std::max(tally_.deepest_miss, depth);
}

}  // namespace jostle::workloads
