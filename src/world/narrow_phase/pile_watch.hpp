#pragma once

#include "world/bodies/step_context.hpp"

#include <cstdint>

namespace jostle::detail {

/// Decides when the crowd takes `kFineSubsteps`. A pile stands at the same height with either number, but a
/// deep one sways on with the usual two.
struct PileWatch {
  /// Two substeps bring a pile to rest if no contact bears more bodies than this.
  static constexpr double kDeepLoad = 10;
  /// A load that lasts fewer steps than this is only an impact.
  static constexpr std::uint8_t kStepsToNotice = 4;
  /// The fine substeps last this long after the load. To switch with each sway would keep that going.
  static constexpr std::uint8_t kStepsToForget = 120;

  std::uint8_t deep_steps = 0;  ///< How many in a row have had a deep load.
  std::uint8_t fine_steps_left = 0;

  [[nodiscard]] int substeps() const { return fine_steps_left > 0 ? kFineSubsteps : kSubsteps; }
  [[nodiscard]] bool is_idle() const { return deep_steps == 0 && fine_steps_left == 0; }

  /// Call after each step, with the largest normal impulse between two bodies of the crowd.
  void note(float largest_impulse, const StepContext& context) {
    // That impulse is divided by the pair's effective mass, which for equal bodies is half of each.
    const double deep_impulse = 2 * kDeepLoad * length(context.gravity) * context.dt / kSubsteps;
    if (fine_steps_left > 0) --fine_steps_left;
    if (deep_impulse == 0 || largest_impulse <= deep_impulse) {
      deep_steps = 0;
    } else if (deep_steps < kStepsToNotice) {
      ++deep_steps;
    }
    if (deep_steps == kStepsToNotice) fine_steps_left = kStepsToForget;
  }
};

}  // namespace jostle::detail
