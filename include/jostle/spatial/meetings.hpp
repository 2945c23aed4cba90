#pragma once

#include <jostle/core/aabb.hpp>
#include <jostle/core/error.hpp>
#include <jostle/spatial/find_pairs.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace jostle {

/// The settings of a `MeetingTracker`.
struct MeetingOptions {
  PairOptions search{};  ///< What makes two things a pair in one frame.
  /// The longest break, in time, that does not end a meeting. Two meetings of a pair are joined if the second
  /// starts at most this long after the first ends. Consecutive frames always continue a meeting, however far
  /// apart their times are.
  double tolerance = 0;
  double min_duration = 0;  ///< Shorter meetings are dropped.
};

/// A run of consecutive frames in which two things are a pair.
struct Meeting {
  std::uint32_t a = 0;            ///< The lower id.
  std::uint32_t b = 0;            ///< The higher id.
  std::uint64_t first_frame = 0;  ///< Frames count from 0.
  std::uint64_t last_frame = 0;
  double start = 0;      ///< The time of the first frame.
  double end = 0;        ///< The time of the last frame.
  double least_gap = 0;  ///< The least distance between them. It is negative if they overlapped.
};

/// `end - start` without rounding noise: from 0.1 to 0.3 is exactly 0.2. This is the duration that
/// `tolerance` and `min_duration` are compared with.
[[nodiscard]] double duration_between(double start, double end);

/// Thrown when one id is given twice in a frame.
class RepeatedId : public Error {
 public:
  explicit RepeatedId(std::uint32_t id);
  [[nodiscard]] std::uint32_t id() const { return id_; }

 private:
  std::uint32_t id_;
};

/// Finds the meetings in a sequence of frames. For each frame, call `begin_frame` and then `add`. At the end,
/// call `finish`.
///
/// It keeps only the ongoing meetings, so it can process a recording of any length. A member that throws
/// leaves the tracker as it was.
class MeetingTracker {
 public:
  /// Throws `Error` for options that a search would refuse, or a negative or NaN tolerance or duration.
  explicit MeetingTracker(MeetingOptions options);

  /// Starts the next frame, and returns the meetings that are now known to be over. The span is valid until
  /// the next frame or `finish`. Meetings are sorted by `last_frame`, then by `a`, then by `b`. That order
  /// also holds from one call to the next, so you can append the results and need not sort them.
  ///
  /// Throws `Error` if `time` is not finite, or is before the last frame's.
  std::span<const Meeting> begin_frame(double time);

  /// Adds shapes to the current frame, with an id for each. A shape can meet only the shapes that were added
  /// in the same call. So to track separate groups, such as the floors of a building, call this once for each
  /// group. Number the ids from 0, because memory grows with the highest id.
  ///
  /// Throws `RepeatedId` if an id is already in the frame. Throws `Error` if no frame has begun, if an id is
  /// not below `limits::kMaxItems`, if there are more than `limits::kMaxOpenMeetings`, or for input that
  /// `find_pairs` would refuse.
  void add(std::span<const std::uint32_t> ids, Circles circles);
  void add(std::span<const std::uint32_t> ids, std::span<const Aabb> boxes);

  /// Ends all the meetings that are going on, and returns them as `begin_frame` does.
  std::span<const Meeting> finish();

  /// The meetings that are not yet known to be over, in no particular order.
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
