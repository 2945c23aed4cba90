#include "world/narrow_phase/wall_manifolds.hpp"

#include "world/narrow_phase/manifold_kernels.hpp"
#include "world/terrain/surface.hpp"

namespace jostle::detail {
namespace {

/// A wall has no feature ids, so a cached contact is the same one if it has the same owner and the cosine
/// between the normals is at least this, which is about 25°.
constexpr float kSameContact = 0.9F;

/// Gives a manifold the impulses that the same wall gave in the last step. No other manifold can claim them.
void claim_impulses(std::span<CachedWall> unclaimed, std::uint32_t owner, float scale,
                    WallManifold& manifold) {
  for (CachedWall& old : unclaimed) {
    if (old.owner != owner ||
        old.normal_x * manifold.normal_x + old.normal_y * manifold.normal_y < kSameContact)
      continue;
    manifold.normal_impulse = old.normal_impulse * scale;
    manifold.tangent_impulse = old.tangent_impulse * scale;
    old.owner = kNothing;
    return;
  }
}

}  // namespace

void WallCollider::collide(const SweptBodies& bodies, const ContactCache& cache, Range slots,
                           Clearances& clearances, ChunkManifolds& out) {
  walls_.bind(clearances.terrain());
  out.wall_manifolds.clear();
  out.walls.clear();
  near_slots_.clear();
  list_near_terrain(bodies.columns(), clearances.values(), slots, near_slots_);
  for (const std::uint32_t slot : near_slots_) {
    if (bodies[slot].is(flag::kUnpushed | flag::kRigid)) continue;
    const Leg leg = bodies.last_leg(slot);
    const Vec2 rest = bodies.rest_of(leg);
    const double margin = wall_margin(bodies, slot, leg.start, rest);
    if (clearances.is_in_the_open(slot, leg.start, length(rest) + margin)) continue;
    const std::span found =
        walls_.gather(solid_mover(bodies.store(), bodies.layers(), bodies[slot]), leg.start, rest, margin);
    clearances.note_walls(slot, !found.empty());
    if (!found.empty()) add_manifolds(bodies, cache, slot, found, out);
  }
}

void WallCollider::add_manifolds(const SweptBodies& bodies, const ContactCache& cache, std::uint32_t slot,
                                 std::span<const Wall> walls, ChunkManifolds& out) {
  const Leg leg = bodies.last_leg(slot);
  const float scale = cache.warm_start_scale(bodies.dt());
  unclaimed_.clear();
  unclaimed_.append(cache.walls_of(bodies.old_slot(slot)));
  for (const Wall& wall : walls) {
    // The solver starts at time 0, so the gap at the start of the last leg is extended back to then.
    const double separation = wall.gap / bodies.dt() + dot(leg.velocity, wall.normal) * leg.time;
    const SurfaceMaterial surface = surface_met(bodies.store(), bodies[slot], wall, bodies.rest_of(leg));
    WallManifold manifold{.slot = slot,
                          .normal_x = static_cast<float>(wall.normal.x),
                          .normal_y = static_cast<float>(wall.normal.y),
                          .separation = static_cast<float>(kSubsteps * separation),
                          .friction = bodies[slot].friction_root * surface.friction_root,
                          .surface_speed = surface.surface_speed};
    if (bodies[slot].restitution > 0 || surface.restitution > 0) manifold.idle_share = kIdleShare;
    claim_impulses(unclaimed_, wall.obstacle.owner->handle, scale, manifold);
    out.wall_manifolds.push_back(manifold);
    out.walls.push_back(wall);
  }
}

}  // namespace jostle::detail
