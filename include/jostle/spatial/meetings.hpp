#pragma once

#include <jostle/core/aabb.hpp>
#include <jostle/core/error.hpp>
#include <jostle/spatial/find_pairs.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace jostle {

/// Says what counts as a meeting.
struct MeetingOptions {
  PairOptions search{};  ///< What makes two things a pair in one frame.
  /// A pair that has parted goes on with its meeting if it is together again at most this long after it last
  /// was. Successive frames continue a meeting however far apart their times are.
  double tolerance = 0;
  double min_duration = 0;  ///< Shorter meetings are dropped.
};

/// An unbroken run of frames in which two things are a pair.
struct Meeting {
  std::uint32_t a = 0;  ///< The lower id.
  std::uint32_t b = 0;
  std::uint64_t first_frame = 0;  ///< Frames count from 0.
  std::uint64_t last_frame = 0;
  double start = 0;  ///< The times of those two frames.
  double end = 0;
  double least_gap = 0;  ///< Negative if the two overlapped.
};

/// `end - start`, without the digits that come only from rounding the two: from 0.1 to 0.3 is exactly 0.2.
/// The tolerance and the least duration are compared with this.
[[nodiscard]] double duration_between(double start, double end);

/// Thrown when one id is given twice in a frame.
class RepeatedId : public Error {
 public:
  explicit RepeatedId(std::uint32_t id);
  [[nodiscard]] std::uint32_t id() const { return id_; }

 private:
  std::uint32_t id_;
};

/// Joins the pairs of successive frames into meetings. It holds only those that are going on, so a recording
/// of any length can pass through it. A member that throws leaves the tracker as it was.
class MeetingTracker {
 public:
  /// Throws `Error` for options that a search would refuse, or a negative or NaN tolerance or duration.
  explicit MeetingTracker(MeetingOptions options);

  /// Starts the next frame, and returns the meetings that are now known to be over. Over all calls they come
  /// in order of `last_frame`, `a` and `b`. The span is valid until the next frame or `finish`.
  /// Throws `Error` if `time` is not finite, or is before that of the last frame.
  std::span<const Meeting> begin_frame(double time);

  /// Puts things in the frame. Those of one call pair only with each other, so call it once for each group
  /// that is to be kept apart. Number the ids from 0, since memory follows the highest.
  /// Throws `RepeatedId`, or `Error` as `find_pairs` does, before the first frame, for an id that is not
  /// below `limits::kMaxItems`, or past `limits::kMaxOpenMeetings`.
  void add(std::span<const std::uint32_t> ids, Circles circles);
  void add(std::span<const std::uint32_t> ids, std::span<const Aabb> boxes);

  /// Ends all the meetings that are going on, and returns them as `begin_frame` does.
  std::span<const Meeting> finish();

  /// The meetings that may yet go on, in no order.
  [[nodiscard]] std::span<const Meeting> open() const { return open_; }

 private:
  struct Touch {
    Pair ids;
    double gap = 0;
  };

  void add_shapes(std::span<const std::uint32_t> ids, FunctionRef<void(PairCallback)> search,
                  FunctionRef<double(Pair)> gap_of);
  void mark_present(std::span<const std::uint32_t> ids);
  void mark_absent(std::span<const std::uint32_t> ids);
  void record_touches();
  template <class IsOver>
  void close(const IsOver& is_over);
  [[nodiscard]] std::size_t slot_of(Pair ids) const;

  MeetingOptions options_;
  std::uint64_t frames_ = 0;  // How many have begun.
  double time_ = 0;
  bool is_in_frame_ = false;
  std::vector<Meeting> open_;
  std::vector<Meeting> ended_;
  std::vector<std::uint32_t> slots_;      // A hash table of the places in `open_` as the frame began.
  std::vector<std::uint64_t> last_seen_;  // By id: `frames_` when it was last given.
  std::vector<Touch> touches_;
};

}  // namespace jostle
