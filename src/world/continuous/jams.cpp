#include "world/continuous/jams.hpp"

namespace jostle::detail {

void Jams::measure(const SweptBodies& bodies, const ContactCache& cache) {
  least_bounces_.clear();
  if (bodies.census().bouncing_groups == 0 || cache.largest_impulse == 0) return;
  loads_.assign(cache.slot_count(), 0);
  for (std::uint32_t slot = 0; slot < cache.slot_count(); ++slot) {
    for (std::uint32_t pair = cache.starts[slot]; pair < cache.starts[slot + 1]; ++pair) {
      const float impulse = cache.normal_impulses[pair];
      loads_[slot] = std::max(loads_[slot], impulse);
      loads_[cache.others[pair]] = std::max(loads_[cache.others[pair]], impulse);
    }
  }
  least_bounces_.resize_for_overwrite(bodies.size());
  const double tolerance_per_width = kToleranceShare / bodies.dt();
  bodies.for_each_chunk([&](const Chunk& chunk) {
    for (std::uint32_t slot = chunk.slots.begin; slot < chunk.slots.end; ++slot) {
      const std::uint32_t old = bodies.old_slot(slot);
      const bool is_pressed = old < loads_.size() && loads_[old] > 0 && !bodies[slot].is(flag::kBullet);
      least_bounces_[slot] = is_pressed
                                 ? static_cast<float>(std::min(kRestingSteps * kSubsteps * loads_[old],
                                                               tolerance_per_width * bodies.width(slot)))
                                 : 0;
    }
  });
}

}  // namespace jostle::detail
