#include "world/sleep/waking.hpp"

#include "world/broad_phase/swept_bounds.hpp"

namespace jostle::detail {
namespace {

/// A body wakes the sleepers within this share of its radius of its path, since the solver may push it off
/// that.
constexpr double kWakingMargin = 0.1;

/// Visits the sleepers that a box touches, or nearly does.
template <class Visit>
void for_each_sleeper_in(const Aabb& box, const Torus& torus, const BodyIndex& index, const Visit& visit) {
  const Aabb all = index.sleepers_bounds();
  const Vec2 period = torus.period();
  if (torus.wraps() && !(box.size().x < magnitude(period) && box.size().y < magnitude(period)))
    return index.for_each_sleeper(all, visit);
  const auto search = [&](const Aabb& image) {
    if (!touches(image, all)) return;
    index.for_each_sleeper({{std::max(image.min.x, all.min.x), std::max(image.min.y, all.min.y)},
                            {std::min(image.max.x, all.max.x), std::min(image.max.y, all.max.y)}},
                           visit);
  };
  if (!torus.wraps()) return search(box);
  for_each_image(torus, {torus.folded(box.center()), translated(box, -box.center())},
                 [&](const Region& image) { search(image.bounds()); });
}

/// All that a body may reach in this step.
Aabb reach_of(const BodyTraits& body, const CollisionFilter& filter, const StepContext& context) {
  const BodyStore& bodies = filter.bodies;
  const std::uint32_t driver =
      body.is(flag::kFollower) ? filter.followers.ties().at(body.handle).leader : body.handle;
  const Vec2 travel =
      context.mean_velocity(bodies, bodies.traits(driver), bodies.motion(driver).velocity) * context.dt;
  const RigidState& state = bodies.rigid_state(body);
  Aabb box = bodies.bounds_of(body.handle);
  if (state.angular_velocity != 0)
    box = expanded(box, (body.radius + length(state.center)) *
                            std::min(std::abs(state.angular_velocity) * context.dt, 2.0));
  // A bounce may turn it any way.
  return expanded(box, length(travel) + kWakingMargin * body.radius);
}

/// Whether a body that is awake may move a sleeper in this step.
bool is_active(const BodyTraits& body, const CollisionFilter& filter, const Islands& islands,
               FunctionRef<bool(std::uint32_t)> is_character) {
  if (body.is(flag::kRemoved)) return false;
  if (body.is(flag::kPlaced)) return true;
  if (body.is(flag::kFollower)) {
    return filter.bodies.is_awake(filter.followers.ties().at(body.handle).leader) ||
           filter.bodies.rigid_state(body).angular_velocity != 0;
  }
  const bool rests = body.handle < islands.rests.size() && islands.rests[body.handle].time > 0;
  return !rests || (body.is(flag::kKinematic) && is_character(body.handle));
}

}  // namespace

void stir(std::uint32_t handle, const BodyStore& bodies, Islands& islands) {
  if (bodies.traits(handle).is(flag::kAsleep)) islands.mark(islands.keys[handle]);
  islands.restart_rest(handle);
}

void stir_partners(std::uint32_t handle, const BodyStore& bodies, Islands& islands) {
  bodies.joints().for_each_of(handle, [&](std::uint32_t joint) {
    const std::uint32_t partner = bodies.joints()[joint].partner_of(handle);
    if (partner != kNothing) stir(partner, bodies, islands);
  });
}

void Waking::wake(const CollisionFilter& filter, const StepContext& context, const Terrain& terrain,
                  FunctionRef<bool(std::uint32_t)> is_character, Islands& islands, BodyStore& bodies,
                  BodyIndex& index, RigidContactCache& cache) {
  const std::span<const Aabb> disturbances(islands.disturbances.data(),
                                           std::exchange(islands.disturbance_count, 0));
  if (islands.by_key.empty()) return;
  const auto mark = [&](std::uint32_t sleeper) { islands.mark(islands.keys[sleeper]); };
  for (const std::span<const Aabb> boxes : {disturbances, terrain.changes()}) {
    for (const Aabb& box : boxes) for_each_sleeper_in(box, context.torus, index, mark);
  }
  for (const BodyTraits& body : bodies.moving.traits) {
    if (!is_active(body, filter, islands, is_character)) continue;
    if (body.is(flag::kUnpushed)) stir_partners(body.handle, bodies, islands);
    for_each_sleeper_in(reach_of(body, filter, context), context.torus, index, [&](std::uint32_t sleeper) {
      const Rule rule = filter.between(body, bodies.traits(sleeper));
      if (rule.solid || rule.report) mark(sleeper);
    });
  }
  wake_marked(context.dt, islands, bodies, index, cache);
}

void Waking::wake_marked(double dt, Islands& islands, BodyStore& bodies, BodyIndex& index,
                         RigidContactCache& cache) {
  // The order of the marks depends on the index, and the bodies' new slots must not.
  marked_.clear();
  for (std::uint32_t key = std::exchange(islands.first_marked, kNothing); key != kNothing;
       key = islands.by_key.at(key).next_marked)
    marked_.push_back(key);
  std::ranges::sort(marked_);
  for (const std::uint32_t key : marked_) {
    const Island island = std::move(islands.by_key.extract(key).mapped());
    cache.append(island.contacts);
    for (const std::uint32_t handle : island.members) {
      if (bodies.is_vacant(handle) || !bodies.traits(handle).is(flag::kAsleep)) continue;
      index.forget(handle);
      bodies.set_asleep(handle, false);
      index.overlay(handle);
      // It has not moved yet, so it wakes no other island, but it must rest in full again.
      islands.rests[handle].time = std::min(islands.rests[handle].time, dt);
    }
  }
}

}  // namespace jostle::detail
