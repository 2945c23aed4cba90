#include "contacts/frames.hpp"

#include <jostle/formats/csv.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

namespace jostle::cli {
namespace {

// Calls `take` with each run of sightings that have the same key.
template <class Key, class Take>
void for_each_run(std::span<Sighting> sightings, const Key& key, const Take& take) {
  for (auto first = sightings.begin(); first != sightings.end();) {
    const auto end =
        std::find_if(first, sightings.end(), [&](const Sighting& one) { return key(one) != key(*first); });
    take(std::span(first, end));
    first = end;
  }
}

}  // namespace

FrameFeeder::FrameFeeder(const ContactsArguments& arguments, TrackReader& tracks, HeldOutput& out,
                         std::optional<char> delimiter)
    : arguments_(arguments),
      tracks_(tracks),
      out_(out),
      delimiter_(delimiter),
      tracker_({arguments.pairs.search, arguments.tolerance, arguments.min_duration}) {}

void FrameFeeder::feed(std::span<Sighting> sightings) {
  for_each_run(
      sightings, [](const Sighting& one) { return one.time; },
      [this](std::span<Sighting> frame) { add_frame(frame); });
}

void FrameFeeder::finish() {
  if (frames_ == 0) write_header();
  report(tracker_.finish());
}

void FrameFeeder::add_frame(std::span<Sighting> frame) {
  if (frames_ == 0) write_header();
  const double time = frame.front().time;
  report(tracker_.begin_frame(time));
  clocks_.add_frame(frame);
  forget_unused_times();
  time_cells_.emplace_back(frames_++, formats::csv_cell(tracks_.take_time_text(time)));
  if (!arguments_.pairs.by) return add_group(frame);
  const auto group_of = [this](const Sighting& one) { return tracks_.roster().group_number(one.thing); };
  std::sort(frame.begin(), frame.end(), [&](const Sighting& a, const Sighting& b) {
    return std::pair(group_of(a), a.line) < std::pair(group_of(b), b.line);
  });
  for_each_run(frame, group_of, [this](std::span<Sighting> group) { add_group(group); });
}

void FrameFeeder::add_group(std::span<const Sighting> group) {
  const bool are_boxes = !arguments_.pairs.box.empty();
  things_.clear();
  centers_.clear();
  radii_.clear();
  boxes_.clear();
  for (const Sighting& sighting : group) {
    const Vec2 point{sighting.measures[0], sighting.measures[1]};
    things_.push_back(sighting.thing);
    if (are_boxes) {
      boxes_.push_back({point, point + Vec2{sighting.measures[2], sighting.measures[3]}});
    } else {
      centers_.push_back(point);
      radii_.push_back(sighting.measures[2]);
    }
  }
  try {
    are_boxes ? tracker_.add(things_, boxes_) : tracker_.add(things_, Circles{centers_, radii_});
  } catch (const RepeatedId& repeat) {
    reject_repeat(group, repeat.id());
  }
}

void FrameFeeder::reject_repeat(std::span<const Sighting> group, std::uint32_t thing) const {
  std::vector<std::size_t> lines;
  for (const Sighting& sighting : group) {
    if (sighting.thing == thing) lines.push_back(sighting.line);
  }
  throw Error(fmt::format("{}:{}: id \"{}\" is there twice at time {}, on lines {} and {}", tracks_.name(),
                          lines.at(1), tracks_.roster().id(thing).text, time_cells_.back().second, lines[0],
                          lines[1]));
}

void FrameFeeder::write_header() {
  constexpr std::array<std::string_view, 6> kColumns{"src", "dst", "start", "end", "duration", "least_gap"};
  if (!delimiter_) return;
  if (arguments_.pairs.by) out_.write(group_heading(tracks_.group_heading(), kColumns) + *delimiter_);
  out_.write(fmt::format("{}\n", fmt::join(kColumns, std::string(1, *delimiter_))));
}

void FrameFeeder::report(std::span<const Meeting> meetings) {
  for (const Meeting& meeting : meetings) durations_.add(duration_between(meeting.start, meeting.end));
  if (!delimiter_) return;
  // The tracker knows the things by their numbers, which follow the table's rows and not the ids.
  const Roster& roster = tracks_.roster();
  std::vector<Meeting> sorted(meetings.begin(), meetings.end());
  for (Meeting& meeting : sorted) {
    if (roster.id(meeting.b).rank < roster.id(meeting.a).rank) std::swap(meeting.a, meeting.b);
  }
  const auto rank = [&](const Meeting& one) {
    return std::tie(one.last_frame, roster.group(one.a).rank, roster.id(one.a).rank, roster.id(one.b).rank);
  };
  std::sort(sorted.begin(), sorted.end(), [&](const auto& p, const auto& q) { return rank(p) < rank(q); });
  for (const Meeting& meeting : sorted) {
    if (arguments_.pairs.by) out_.write(roster.group(meeting.a).cell + *delimiter_);
    out_.write(fmt::format("{1}{0}{2}{0}{3}{0}{4}{0}{5}{0}{6}\n", *delimiter_, roster.id(meeting.a).cell,
                           roster.id(meeting.b).cell, time_cell(meeting.first_frame),
                           time_cell(meeting.last_frame), duration_between(meeting.start, meeting.end),
                           meeting.least_gap + 0.0));
  }
}

const std::string& FrameFeeder::time_cell(std::uint64_t frame) const {
  const auto is_earlier = [frame](const auto& entry) { return entry.first < frame; };
  return std::partition_point(time_cells_.begin(), time_cells_.end(), is_earlier)->second;
}

// A meeting needs two times. Waiting until most of them are of no use keeps the cost of a frame constant.
void FrameFeeder::forget_unused_times() {
  constexpr std::size_t kLeastKept = 256;
  constexpr std::size_t kKeptPerMeeting = 4;
  if (time_cells_.size() < kLeastKept + kKeptPerMeeting * tracker_.open().size()) return;
  std::vector<std::uint64_t> used;
  for (const Meeting& meeting : tracker_.open())
    used.insert(used.end(), {meeting.first_frame, meeting.last_frame});
  std::sort(used.begin(), used.end());
  std::erase_if(time_cells_, [&](const auto& entry) {
    return !std::binary_search(used.begin(), used.end(), entry.first);
  });
}

}  // namespace jostle::cli
