#pragma once

#include "contacts/tracks.hpp"

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace jostle::cli {

/// Looks for times that are valid, but that would give meetings which the user hardly means.
class ClockCheck {
 public:
  /// Takes each frame, in order of time.
  void add_frame(std::span<const Sighting> frame);

  [[nodiscard]] std::vector<std::string> warnings(const TrackReader& tracks, double tolerance) const;

 private:
  std::vector<std::uint64_t> last_frames_;  // For each thing, counted from 1.
  std::uint64_t frames_ = 0;
  std::uint64_t returns_ = 0;       // Rows whose thing has been seen before.
  std::uint64_t late_returns_ = 0;  // Those whose thing was not in the frame before.
  double time_ = 0;
  double longest_pause_ = 0;
};

}  // namespace jostle::cli
