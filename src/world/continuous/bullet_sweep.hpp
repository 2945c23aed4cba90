#pragma once

#include "world/bodies/swept_bodies.hpp"
#include "world/broad_phase/body_index.hpp"
#include "world/narrow_phase/touching_pair.hpp"

namespace jostle::detail {

struct BulletHits {
  PerChunk<TouchingPairs> touching;
  std::size_t tests = 0;  ///< How many pairs took the exact test.
};

/// Finds what each bullet has passed through. It runs once the bodies have moved, and sweeps the bullets
/// against the paths that the bodies really took. So no push on either of the two can hide a hit.
class BulletSweep {
 public:
  const BulletHits& sweep(const SweptBodies& bodies, const BodyIndex& index);

 private:
  BulletHits hits_;
  PerWorker<PathSearch> searches_;
};

}  // namespace jostle::detail
