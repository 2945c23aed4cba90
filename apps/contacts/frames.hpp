#pragma once

#include <jostle/spatial/meetings.hpp>

#include "contacts/clocks.hpp"
#include "contacts/histogram.hpp"
#include "contacts/tracks.hpp"
#include "output/held_output.hpp"

#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace jostle::cli {

/// Takes a table's rows in order of time, and writes and counts the meetings as they end.
class FrameFeeder {
 public:
  /// With no `delimiter` it writes no table.
  FrameFeeder(const ContactsArguments& arguments, TrackReader& tracks, HeldOutput& out,
              std::optional<char> delimiter);

  /// The sightings must be sorted by time and make whole frames. It may reorder those of one frame.
  /// Throws `Error` if a thing is in a frame twice.
  void feed(std::span<Sighting> sightings);
  void finish();

  [[nodiscard]] const Histogram& durations() const { return durations_; }
  [[nodiscard]] const ClockCheck& clocks() const { return clocks_; }

 private:
  void add_frame(std::span<Sighting> frame);
  void add_group(std::span<const Sighting> group);
  [[noreturn]] void reject_repeat(std::span<const Sighting> group, std::uint32_t thing) const;
  void report(std::span<const Meeting> meetings);
  void write_header();
  void forget_unused_times();
  [[nodiscard]] const std::string& time_cell(std::uint64_t frame) const;

  const ContactsArguments& arguments_;
  TrackReader& tracks_;
  HeldOutput& out_;
  std::optional<char> delimiter_;
  MeetingTracker tracker_;
  Histogram durations_;
  ClockCheck clocks_;
  std::uint64_t frames_ = 0;
  // In order of frame: the times that a meeting may yet be written with.
  std::vector<std::pair<std::uint64_t, std::string>> time_cells_;
  std::vector<std::uint32_t> things_;
  std::vector<Vec2> centers_;
  std::vector<double> radii_;
  std::vector<Aabb> boxes_;
};

}  // namespace jostle::cli
