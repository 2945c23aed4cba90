#pragma once

#include "world/bodies/swept_bodies.hpp"
#include "world/narrow_phase/contact_cache.hpp"

#include <algorithm>

namespace jostle::detail {

/// Slow impacts do not bounce, so that piles can rest. An impact is slow if its speed is under what its load
/// adds in this many steps. A resting body arrives with one step's worth, and this leaves a margin.
inline constexpr double kRestingSteps = 2;

/// Tells which impacts are too slow to bounce because both bodies are pressed by others.
///
/// A crowd that is steered into a jam has no gravity to say what is slow, and many of its pairs touch without
/// bearing any load themselves. Those would rattle for ever, by amounts that nobody can see. So each body has
/// a least speed for a bounce, which follows from the heaviest load on it. That speed never takes a body
/// further in a step than the tolerance, and it is 0 for a body that nothing presses.
class Jams {
 public:
  void measure(const SweptBodies& bodies, const ContactCache& cache);

  [[nodiscard]] double least_bounce(std::uint32_t a, std::uint32_t b) const {
    return least_bounces_.empty() ? 0 : std::min(least_bounces_[a], least_bounces_[b]);
  }
  /// Whether a pair is too slow to bounce at any angle.
  [[nodiscard]] bool holds(const SweptBodies& bodies, std::uint32_t a, std::uint32_t b) const {
    const double least = least_bounce(a, b);
    return length_squared(bodies.start(a).velocity - bodies.start(b).velocity) < least * least;
  }

 private:
  Buffer<float> loads_;          // By the last step's slot.
  Buffer<float> least_bounces_;  // By slot. It is empty if no body is pressed.
};

}  // namespace jostle::detail
