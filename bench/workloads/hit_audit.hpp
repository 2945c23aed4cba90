#pragma once

#include <jostle/core/aabb.hpp>
#include <jostle/spatial/find_pairs.hpp>

#include "workloads/crowd.hpp"

#include <cstddef>
#include <set>
#include <span>

namespace jostle::workloads {

/// A crowd between two steps.
struct Frame {
  Motion bodies;
  Motion bullets;
};

struct HitTally {
  std::size_t expected = 0;  ///< Passes of a bullet through a body, deeper than the tolerance.
  std::size_t missed = 0;    ///< Those of them that the engine did not report.
  std::size_t invented = 0;  ///< Reported hits whose gap never came within the tolerance.
  double deepest_miss = 0;
};

/// Checks an engine's hits on round bodies against its own sweep. Within a step, it takes a body to go
/// straight from where it was to where it is, and a bullet too, by way of the wall if it has bounced.
class HitAudit {
 public:
  explicit HitAudit(const Aabb& walls) : walls_(walls) {}

  /// Takes each step in turn, with the (bullet, body) pairs that began in it. A pass may have begun a step
  /// earlier, so the first step is only remembered.
  void add_step(const Frame& before, const Frame& after, std::span<const Pair> hits);

  [[nodiscard]] const HitTally& tally() const { return tally_; }

 private:
  void judge_pass(Pair pair, double depth, const std::set<Pair>& reported);

  Aabb walls_;
  bool started_ = false;
  std::set<Pair> last_passes_;
  std::set<Pair> last_reported_;
  HitTally tally_;
};

}  // namespace jostle::workloads
