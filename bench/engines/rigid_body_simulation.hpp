#pragma once

#include "harness/engine.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <iterator>
#include <vector>

namespace jostle::bench {

/// What the rigid-body peers share. Their sensors miss fast bullets, so, as their users do, this moves the
/// bullets itself and casts each through the engine's index. The engines work in coordinates about the
/// middle of the walls, since most have only floats.
class RigidBodySimulation : public Simulation {
 public:
  void step() final {
    step_bodies();
    last_touches_.swap(touches_);
    touches_.clear();
    for (std::uint32_t i = 0; i < bullets_.positions.size(); ++i) fly(i);
  }

  void read_bullets(workloads::Motion& motion) const final {
    std::ranges::transform(bullets_.positions, motion.positions.begin(), [&](Vec2 p) { return global(p); });
    motion.velocities = bullets_.velocities;
  }

  [[nodiscard]] std::vector<Pair> hits() const final {
    std::vector<Pair> begun;
    std::ranges::set_difference(distinct(touches_), distinct(last_touches_), std::back_inserter(begun));
    return begun;
  }

 protected:
  explicit RigidBodySimulation(const workloads::Crowd& crowd)
      : origin_(crowd.walls.center()), half_width_(crowd.walls.size().x / 2), bullets_(crowd.bullets) {
    for (Vec2& position : bullets_.positions) position = local(position);
  }

  virtual void step_bodies() = 0;
  /// Calls `touch` for each body that a bullet meets on its way between two local points.
  virtual void cast_bullet(Vec2 from, Vec2 to) = 0;
  void touch(std::uintptr_t body) { touches_.push_back({flying_, static_cast<std::uint32_t>(body)}); }

  [[nodiscard]] Vec2 local(Vec2 point) const { return point - origin_; }
  [[nodiscard]] Vec2 global(Vec2 point) const { return point + origin_; }
  [[nodiscard]] static Aabb swept_box(Vec2 from, Vec2 to) {
    return expanded(merged({from, from}, {to, to}), workloads::kBulletRadius);
  }

  /// In local coordinates, and thick enough that no body needs continuous collision.
  [[nodiscard]] std::array<Aabb, 4> wall_boxes() const {
    const double in = half_width_;
    const double out = half_width_ + 2;
    return {Aabb{{-out, -out}, {-in, out}}, Aabb{{in, -out}, {out, out}}, Aabb{{-out, -out}, {out, -in}},
            Aabb{{-out, in}, {out, out}}};
  }

 private:
  static std::vector<Pair> distinct(std::vector<Pair> pairs) {
    std::ranges::sort(pairs);
    pairs.erase(std::unique(pairs.begin(), pairs.end()), pairs.end());
    return pairs;
  }

  [[nodiscard]] double time_to_wall(double position, double speed) const {
    if (speed == 0) return 2 * workloads::kStep;
    const double limit = half_width_ - workloads::kBulletRadius;
    return std::max(0.0, ((speed > 0 ? limit : -limit) - position) / speed);
  }

  void fly(std::uint32_t bullet) {
    flying_ = bullet;
    Vec2& position = bullets_.positions[bullet];
    Vec2& velocity = bullets_.velocities[bullet];
    for (double left = workloads::kStep; left > 0;) {
      const Vec2 wall{time_to_wall(position.x, velocity.x), time_to_wall(position.y, velocity.y)};
      const double time = std::min({left, wall.x, wall.y});
      cast_bullet(position, position + velocity * time);
      position += velocity * time;
      if (time == wall.x) velocity.x = -velocity.x;
      if (time == wall.y) velocity.y = -velocity.y;
      left -= time;
    }
  }

  Vec2 origin_;
  double half_width_;
  workloads::Motion bullets_;
  std::uint32_t flying_ = 0;
  std::vector<Pair> touches_;
  std::vector<Pair> last_touches_;
};

}  // namespace jostle::bench
