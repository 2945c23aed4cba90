#include <jostle/spatial/meetings.hpp>

#include <jostle/spatial/sphere.hpp>

#include "core/check.hpp"
#include "spatial/pair_set.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <tuple>

namespace jostle {
namespace {

constexpr std::uint32_t kEmptySlot = ~std::uint32_t{0};
// With three slots of four empty, a look-up seldom needs a second probe.
constexpr std::size_t kSlotsPerMeeting = 4;
// Starting the threads would take longer than indexing fewer shapes than this.
constexpr std::size_t kShapesWorthThreads = 4096;

void check_span_of_time(const char* name, double value) {
  if (!(value >= 0)) detail::reject(name, detail::to_text(value), "be 0 or more");
}

PairOptions options_for_count(PairOptions options, std::size_t shapes) {
  if (shapes < kShapesWorthThreads) {
    options.executor = nullptr;
    options.threads = 1;
  }
  return options;
}

double gap_between(const Aabb& a, const Aabb& b) {
  const Vec2 gap{std::max(a.min.x - b.max.x, b.min.x - a.max.x),
                 std::max(a.min.y - b.max.y, b.min.y - a.max.y)};
  return gap.x > 0 && gap.y > 0 ? length(gap) : std::max(gap.x, gap.y);
}

template <class Item>
void make_room(std::vector<Item>& items, std::size_t count) {
  if (count > items.capacity()) items.reserve(std::bit_ceil(count));
}

[[noreturn]] void reject_crowding() {
  throw Error("more than the limit of " + std::to_string(limits::kMaxOpenMeetings) +
              " meetings are going on at one time");
}

}  // namespace

double duration_between(double start, double end) {
  constexpr double kLargestExactPowerOfTen = 1e22;
  // The error stays under half of the last digit that is kept if that digit is worth this many roundings.
  constexpr double kRoundingsPerDigit = 4;
  const double size = std::max(std::abs(start), std::abs(end));
  const double digit = kRoundingsPerDigit * (std::nextafter(size, std::numeric_limits<double>::max()) - size);
  const double difference = end - start;
  if (difference == std::floor(difference) || digit > 1 || digit * kLargestExactPowerOfTen < 1)
    return difference;
  double scale = 1;
  while (10 * scale * digit <= 1) scale *= 10;
  return std::round(difference * scale) / scale;
}

RepeatedId::RepeatedId(std::uint32_t id)
    : Error("id " + std::to_string(id) + " is given twice in one frame"), id_(id) {}

MeetingTracker::MeetingTracker(MeetingOptions options) : options_(std::move(options)) {
  check_span_of_time("tolerance", options_.tolerance);
  check_span_of_time("min_duration", options_.min_duration);
  if (!options_.search.executor) options_.search.executor = make_executor(options_.search.threads);
  static_cast<void>(count_pairs({}, {}, options_.search));  // It checks the options of the search.
}

template <class IsOver>
void MeetingTracker::close(const IsOver& is_over) {
  make_room(ended_, open_.size());
  ended_.clear();
  std::erase_if(open_, [&](const Meeting& meeting) {
    if (!is_over(meeting)) return false;
    if (options_.min_duration == 0 || duration_between(meeting.start, meeting.end) >= options_.min_duration)
      ended_.push_back(meeting);
    return true;
  });
  std::sort(ended_.begin(), ended_.end(), [](const Meeting& p, const Meeting& q) {
    return std::tie(p.last_frame, p.a, p.b) < std::tie(q.last_frame, q.a, q.b);
  });
}

std::span<const Meeting> MeetingTracker::begin_frame(double time) {
  if (!std::isfinite(time)) detail::reject("time", detail::to_text(time), "be finite");
  if (frames_ > 0 && time < time_)
    detail::reject("time", detail::to_text(time), "not be before " + detail::to_text(time_));
  make_room(slots_, std::bit_ceil(kSlotsPerMeeting * open_.size() + 1));
  close([&](const Meeting& meeting) {
    const bool has_parted = meeting.last_frame + 1 < frames_;
    return has_parted &&
           (options_.tolerance == 0 || duration_between(meeting.end, time) > options_.tolerance);
  });
  slots_.assign(std::bit_ceil(kSlotsPerMeeting * open_.size() + 1), kEmptySlot);
  for (std::uint32_t i = 0; i < open_.size(); ++i) slots_[slot_of({open_[i].a, open_[i].b})] = i;
  ++frames_;
  time_ = time;
  is_in_frame_ = true;
  return ended_;
}

std::span<const Meeting> MeetingTracker::finish() {
  close([](const Meeting&) { return true; });
  is_in_frame_ = false;
  return ended_;
}

// The slot that holds the pair's meeting, or else the empty one where it belongs.
std::size_t MeetingTracker::slot_of(Pair ids) const {
  constexpr std::uint64_t kGoldenRatio = 0x9e3779b97f4a7c15U;
  const std::uint64_t mixed = (ids.a * kGoldenRatio + ids.b) * kGoldenRatio;
  const std::size_t mask = slots_.size() - 1;
  for (auto slot = static_cast<std::size_t>(mixed >> 32U) & mask;; slot = (slot + 1) & mask) {
    const std::uint32_t place = slots_[slot];
    if (place == kEmptySlot || (open_[place].a == ids.a && open_[place].b == ids.b)) return slot;
  }
}

void MeetingTracker::add(std::span<const std::uint32_t> ids, Circles circles) {
  detail::check_same_length("ids", ids.size(), "centers", circles.centers.size());
  const PairOptions search = options_for_count(options_.search, ids.size());
  const detail::Torus torus = detail::torus_of(search);
  add_shapes(
      ids, [&](PairCallback take) { for_each_pair(circles.centers, circles.radii, take, search); },
      [&](Pair pair) {
        const Vec2 from = circles.centers[pair.a];
        const Vec2 to = circles.centers[pair.b];
        const double apart = search.lon_lat ? sphere_distance(from, to) : length(torus.reduced(to - from));
        return apart - (circles.radii[pair.a] + circles.radii[pair.b]);
      });
}

void MeetingTracker::add(std::span<const std::uint32_t> ids, std::span<const Aabb> boxes) {
  detail::check_same_length("ids", ids.size(), "boxes", boxes.size());
  const PairOptions search = options_for_count(options_.search, ids.size());
  const detail::Torus torus = detail::torus_of(search);
  add_shapes(
      ids, [&](PairCallback take) { for_each_pair(boxes, take, search); },
      [&](Pair pair) {
        const Vec2 offset = boxes[pair.b].center() - boxes[pair.a].center();
        return gap_between(boxes[pair.a], translated(boxes[pair.b], torus.reduced(offset) - offset));
      });
}

void MeetingTracker::add_shapes(std::span<const std::uint32_t> ids, FunctionRef<void(PairCallback)> search,
                                FunctionRef<double(Pair)> gap_of) {
  if (!is_in_frame_) throw Error("begin_frame must be called before add");
  // Rounding must not put a pair beyond the distance that it was found within.
  const double widest_gap = options_.search.within.value_or(0);
  touches_.clear();
  search([&](std::span<const Pair> pairs) {
    if (touches_.size() + pairs.size() > limits::kMaxOpenMeetings) reject_crowding();
    for (const Pair pair : pairs) {
      const auto [a, b] = std::minmax(ids[pair.a], ids[pair.b]);
      touches_.push_back({{a, b}, std::min(gap_of(pair), widest_gap)});
    }
  });
  if (open_.size() + touches_.size() > limits::kMaxOpenMeetings) {
    const auto is_new = [&](const Touch& touch) { return slots_[slot_of(touch.ids)] == kEmptySlot; };
    const auto fresh = static_cast<std::size_t>(std::count_if(touches_.begin(), touches_.end(), is_new));
    if (open_.size() + fresh > limits::kMaxOpenMeetings) reject_crowding();
  }
  make_room(open_, std::min(open_.size() + touches_.size(), limits::kMaxOpenMeetings));
  mark_present(ids);
  record_touches();
}

void MeetingTracker::mark_present(std::span<const std::uint32_t> ids) {
  std::size_t needed = last_seen_.size();
  for (const std::uint32_t id : ids) needed = std::max(needed, std::size_t{id} + 1);
  detail::check_count("the number of ids", needed, limits::kMaxItems);
  last_seen_.resize(needed);
  for (std::size_t i = 0; i < ids.size(); ++i) {
    if (last_seen_[ids[i]] == frames_) {
      mark_absent(ids.first(i));
      throw RepeatedId(ids[i]);
    }
    last_seen_[ids[i]] = frames_;
  }
}

void MeetingTracker::mark_absent(std::span<const std::uint32_t> ids) {
  for (const std::uint32_t id : ids) last_seen_[id] = 0;
}

// A pair touches at most once in a frame, so a new meeting needs no slot until the next.
void MeetingTracker::record_touches() {
  const std::uint64_t frame = frames_ - 1;
  for (const Touch& touch : touches_) {
    const std::uint32_t place = slots_[slot_of(touch.ids)];
    if (place == kEmptySlot) {
      open_.push_back({touch.ids.a, touch.ids.b, frame, frame, time_, time_, touch.gap});
      continue;
    }
    Meeting& meeting = open_[place];
    meeting.last_frame = frame;
    meeting.end = time_;
    meeting.least_gap = std::min(meeting.least_gap, touch.gap);
  }
}

}  // namespace jostle
