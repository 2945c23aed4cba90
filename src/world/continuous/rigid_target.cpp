#include "world/continuous/rigid_target.hpp"

#include "world/bodies/impulses.hpp"

namespace jostle::detail {

TargetHit hit_on_rigid_body(const SweptBodies& bodies, std::uint32_t bullet, std::uint32_t target,
                            const PairImpact& impact) {
  const BodyStore& store = bodies.store();
  const BodyTraits& shot = bodies[bullet];
  const BodyTraits& body = bodies[target];
  const PairApproach& approach = impact.approach;
  const double elapsed = approach.time() * bodies.dt();
  const Vec2 place = bodies.start(bullet).position + bodies.start(bullet).velocity * elapsed;
  const Vec2 offset =
      bodies.torus().reduced(bodies.start(target).position + bodies.start(target).velocity * elapsed - place);
  const std::uint32_t part = nearest_parts(bodies.parts(bullet), bodies.parts(target), offset)[1];
  const Vec2 normal = approach.normal;
  const Vec2 point = contact_point(bodies.parts(bullet), bodies.parts(target)[part], offset,
                                   {normal, std::min(approach.gap, 0.0)});
  const Vec2 arm = point - offset - store.center_offset(body);

  const double inverse_of_bullet = shot.rank <= body.rank ? shot.inverse_mass : 0;
  const double inverse_of_target = body.rank <= shot.rank ? body.inverse_mass : 0;
  const double turning = body.rank <= shot.rank ? inverse_inertia(store, body) : 0;
  const Vec2 closing = approach.closing - perpendicular(arm) * store.rigid_state(body).angular_velocity;
  const auto impulse_to_stop = [&](Vec2 way) {
    return dot(closing, way) /
           (inverse_of_bullet + inverse_of_target + turning * cross(arm, way) * cross(arm, way));
  };
  const double normal_impulse = (1 + impact.restitution) * std::max(0.0, impulse_to_stop(normal));
  const double grip = mixed_friction(shot, body) * normal_impulse;
  const Vec2 impulse =
      normal * normal_impulse +
      perpendicular(normal) * std::clamp(impulse_to_stop(perpendicular(normal)), -grip, grip);
  return {impulse * -inverse_of_bullet,
          impulse * inverse_of_target,
          cross(arm, impulse) * turning,
          {.normal = normal,
           .point = place + point,
           .depth = reported_depth(approach.from_time, approach.gap),
           .time = approach.time(),
           .approach_speed = dot(closing, normal),
           .impulse = normal_impulse,
           .other_part = static_cast<int>(part)}};
}

}  // namespace jostle::detail
