#include "world/solver/rigid_wall_clipping.hpp"

#include "world/narrow_phase/rigid_narrow_phase.hpp"

namespace jostle::detail {
namespace {

/// How deep a stride may go, as a share of the body's width.
constexpr double kStrideShare = 0.25;
/// A body that has sunk too far is lifted to this share of the tolerance.
constexpr double kLiftedShare = 0.4;
/// A lift may be this many strides long, as it is in a sharp corner.
constexpr double kMostLiftInStrides = 1.5;
/// A body that needs more strides than this in one step stays where they have brought it.
constexpr int kMostStrides = 256;

}  // namespace

double RigidWallClipper::measure(Vec2 shift, double turn) {
  planes_.clear();
  double deepest = 0;
  for (std::uint32_t part = 0; part < parts_.size(); ++part) {
    const Hull hull = turner_.turn(body_->with_skin(parts_[part]), turn);
    for (const Obstacle& obstacle : obstacles_) {
      const Separation apart = obstacle.separation_from(hull, shift);
      planes_.push_back({{apart.normal, apart.gap}, obstacle, part});
      deepest = std::max(deepest, -apart.gap);
    }
  }
  return deepest;
}

double RigidWallClipper::stride(const Swing& swing) const {
  double share = 1;
  for (const Wall& plane : planes_) {
    const double closing = dot(swing.travel, plane.normal) + arcs_[plane.mover_part];
    const double room = std::max(plane.gap, 0.0) + kStrideShare * body_->width;
    if (closing * share > room) share = room / closing;
  }
  return share;
}

void RigidWallClipper::stop_at_walls(double depth, RigidMove& move) {
  const Vec2 center = turned(body_->swing.center, turn_of(move.turn));
  for (const Wall& plane : planes_) {
    if (plane.gap >= -depth) continue;
    const Hull hull = turner_.turn(body_->with_skin(parts_[plane.mover_part]), move.turn);
    const Vec2 point = plane.obstacle.with_hull([&](const Hull& other, Vec2 offset) {
      return contact_point(hull, other, offset - move.shift, {plane.normal, plane.gap});
    });
    const double lever = cross(point - center, plane.normal);
    const double closing = dot(move.velocity.linear, plane.normal) + move.velocity.angular * lever;
    const double impulse =
        std::max(0.0, closing) / (body_->inverse_mass + body_->inverse_inertia * lever * lever);
    move.velocity.linear -= plane.normal * (impulse * body_->inverse_mass);
    move.velocity.angular -= lever * impulse * body_->inverse_inertia;
    move.pinned = true;
  }
}

void RigidWallClipper::walk(const Swing& swing, RigidMove& move) {
  const double slop = tolerance(body_->width, body_->origin);
  const double most_lift = kMostLiftInStrides * kStrideShare * body_->width + body_->skin;
  // A body that has no room anywhere starts deeper, and may only not sink further.
  double depth_before = measure({}, 0);
  Vec2 lifted;
  double time = 0;
  for (int strides = 0; strides < kMostStrides && time < 1; ++strides) {
    time = std::min(1.0, time + stride(swing));
    RigidMove next{swing.shift_at(time) + lifted, swing.turn * time, move.velocity, move.pinned};
    double depth = measure(next.shift, next.turn);
    if (depth > kDeepestShare * slop) {
      stop_at_walls(kDeepestShare * slop, next);
      for (Wall& plane : planes_) plane.gap += kLiftedShare * slop;
      const std::optional<Vec2> lift = lift_from_walls({}, planes_);
      if (lift && length(*lift) <= most_lift) {
        lifted += *lift;
        next.shift += *lift;
      }
      depth = measure(next.shift, next.turn);
    }
    // The obstacles were listed for lifts up to the body's width in all.
    if (depth > std::max(depth_before, kDeepestShare * slop) || length(lifted) > body_->width) {
      move.velocity = next.velocity;
      move.pinned = true;
      return;
    }
    move = next;
    depth_before = depth;
  }
}

void RigidWallClipper::clip(const SweptBodies& bodies, const RigidBody& body, const Swing& swing,
                            Clearances& clearances, RigidMove& move) {
  const double sway = swing.sway();
  if (clearances.is_in_the_open(body.slot, body.origin, length(swing.travel) + sway + body.skin)) return;
  list_solid_obstacles(bodies, body, clearances.terrain(), swing.travel, sway + body.width, obstacles_);
  if (obstacles_.empty()) return;
  body_ = &body;
  parts_ = bodies.parts(body.slot);
  arcs_.resize_for_overwrite(parts_.size());
  for (std::uint32_t part = 0; part < parts_.size(); ++part) arcs_[part] = swing.arc_of(parts_[part]);
  move = {.velocity = move.velocity};
  walk(swing, move);
}

}  // namespace jostle::detail
