#include "contacts/clocks.hpp"

#include <algorithm>

namespace jostle::cli {

void ClockCheck::add_frame(std::span<const Sighting> frame) {
  if (frames_++ > 0) longest_pause_ = std::max(longest_pause_, frame.front().time - time_);
  time_ = frame.front().time;
  for (const Sighting& sighting : frame) {
    if (sighting.thing >= last_frames_.size()) last_frames_.resize(std::size_t{sighting.thing} + 1);
    std::uint64_t& last = last_frames_[sighting.thing];
    if (last > 0) ++returns_;
    if (last > 0 && last + 1 < frames_) ++late_returns_;
    last = frames_;
  }
}

std::vector<std::string> ClockCheck::warnings(const TrackReader& tracks, double tolerance) const {
  // Fewer rows than this show no pattern.
  constexpr std::uint64_t kLeastReturns = 10;
  constexpr double kHalfDay = 12 * 60 * 60;
  std::vector<std::string> found;
  // Whoever gives a tolerance knows that frames are missing.
  if (tolerance == 0 && returns_ >= kLeastReturns && 2 * late_returns_ > returns_) {
    found.push_back(tracks.name() +
                    ": the ids seldom share their times, so meetings are missed or cut short; resample the "
                    "tracks to common times, or give --tolerance if rows are only missing");
  }
  if (tracks.time_kind() == formats::TimeKind::kTimeOfDay && longest_pause_ > kHalfDay) {
    found.push_back(tracks.name() +
                    ": the times seem to pass midnight, but count as those of one day; give them dates");
  }
  return found;
}

}  // namespace jostle::cli
