#pragma once

#include "core/check.hpp"

#include <algorithm>
#include <cmath>

namespace jostle::detail {

/// Turns elapsed time into whole steps.
class StepClock {
 public:
  StepClock(double step, int max_steps) : step_(step), max_steps_(max_steps) {
    check_range("time_step", step, limits::kMinStep, limits::kMaxStep);
    if (max_steps < 1) reject("max_steps_per_update", to_text(max_steps), "be at least 1");
  }

  void advance(double elapsed) {
    check_size("elapsed", elapsed);
    // 144 frames of 1/144 must make 60 steps, though their rounded sum may fall just short.
    constexpr double kSlack = 1e-9;
    const double pending = due_ + fraction_ + elapsed / step_;
    const double whole = std::floor(pending + kSlack);
    fraction_ = std::max(0.0, pending - whole);
    due_ = std::min(whole, max_steps_);
    dropped_time_ += (whole - due_) * step_;
  }

  /// Whether a step is due. If so, it no longer is.
  [[nodiscard]] bool take_step() {
    if (due_ < 1) return false;
    due_ -= 1;
    return true;
  }
  void forget_due_steps() { due_ = 0; }

  [[nodiscard]] double step() const { return step_; }
  [[nodiscard]] double fraction() const { return fraction_; }
  [[nodiscard]] double dropped_time() const { return dropped_time_; }

 private:
  double step_;
  double max_steps_;
  double due_ = 0;
  double fraction_ = 0;
  double dropped_time_ = 0;
};

}  // namespace jostle::detail
