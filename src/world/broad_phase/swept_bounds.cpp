#include "world/broad_phase/swept_bounds.hpp"

#include "world/broad_phase/bounds_kernels.hpp"

namespace jostle::detail {

void SweptBounds::compute(const BodyStore& bodies, const StepContext& context) {
  const std::size_t count = bodies.moving.size();
  centers_.resize_for_overwrite(count);
  radii_.resize_for_overwrite(count);
  chunk_censuses_.resize(chunk_count(count));
  scalar_slots_.resize(context.worker_count);
  for_each_chunk(context, count, [&](const Chunk& chunk) {
    Buffer<std::uint32_t>& others = scalar_slots_[chunk.worker];
    Census& census = chunk_censuses_[chunk.index];
    others.clear();
    census =
        compute_plain_bounds(bodies.moving, chunk.slots, context, centers_.data(), radii_.data(), others);
    for (const std::uint32_t slot : others) compute_one(bodies, slot, context, census);
  });
  census_ = {};
  for (const Census& part : chunk_censuses_) census_.add(part);
}

void SweptBounds::compute_one(const BodyStore& bodies, std::uint32_t slot, const StepContext& context,
                              Census& census) {
  const BodyTraits& body = bodies.moving.traits[slot];
  if (body.is(flag::kRemoved)) return;
  const Motion& motion = bodies.moving.motions[slot];
  Vec2 ahead = context.mean_velocity(bodies, body, motion.velocity) * context.dt;
  double distance = length(ahead);
  if (is_fast(body, ahead)) {
    census.fast_groups |= group_bit(group_of(body));
    const double covered = std::min(distance, kLookAhead * body.radius);
    ahead *= covered / distance;
    distance = covered;
  }
  centers_[slot] = within_limits(motion.position + ahead * 0.5);
  radii_[slot] = body.radius * kSpeculativeScale + (distance + coordinate_noise(centers_[slot])) * 0.5;
  if (body.is(flag::kRigid)) radii_[slot] += swing_of_origin(bodies.rigid_state(body), context.dt);
}

}  // namespace jostle::detail
