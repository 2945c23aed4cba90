#include "arrays.hpp"
#include "pair_arguments.hpp"
#include "threads.hpp"

namespace jostle::python {
namespace {

using Places = std::span<const std::int64_t>;

/// The shapes of all the frames, as `jostle._pair_search.Shapes` describes them. The centres may lie in two
/// columns, all of x and then all of y.
class Tracks {
 public:
  explicit Tracks(nb::handle source)
      : are_columns_(!nb::cast<bool>(source.attr("places").attr("flags").attr("c_contiguous"))),
        places_(source.attr("places").attr("ravel")("K")) {
    if (const nb::object radii = source.attr("radii"); !radii.is_none()) radii_.emplace(radii);
  }

  /// Adds the rows from `first` on, one for each of `things`.
  void add_to(MeetingTracker& tracker, std::span<const std::uint32_t> things, std::size_t first) {
    if (!radii_) return tracker.add(things, places_.as<const Aabb>().subspan(first, things.size()));
    const Numbers radii = radii_->as<const double>().subspan(first, things.size());
    tracker.add(things, Circles{centers(first, things.size()), radii});
  }

 private:
  Points centers(std::size_t first, std::size_t count) {
    if (!are_columns_) return places_.as<const Vec2>().subspan(first, count);
    const Numbers x = places_.as<const double>();
    const Numbers y = x.last(x.size() / 2);
    gathered_.resize(count);
    for (std::size_t i = 0; i < count; ++i) gathered_[i] = {x[first + i], y[first + i]};
    return gathered_;
  }

  bool are_columns_;
  Buffer places_;
  std::optional<Buffer> radii_;
  std::vector<Vec2> gathered_;
};

/// The rows come in runs of one time and one group. Run i is from row `runs[i]` up to `runs[i + 1]`, and is
/// in frame `frames[i]`, whose time is in `times`.
nb::object find_meetings(nb::handle search, std::span<const std::uint32_t> things, Places runs, Places frames,
                         Numbers times, double tolerance, double min_duration) {
  Tracks tracks(search.attr("first"));
  MeetingTracker tracker({pair_options_of(search), tolerance, min_duration});
  std::vector<Meeting> meetings;
  const auto keep = [&](std::span<const Meeting> ended) {
    if (meetings.size() + ended.size() > limits::kMaxPairs)
      throw Error("there are more than " + std::to_string(limits::kMaxPairs) + " meetings, too many to hold");
    meetings.insert(meetings.end(), ended.begin(), ended.end());
  };
  without_gil([&] {
    SignalWatch signals;
    for (std::size_t run = 0; run < frames.size(); ++run) {
      signals.poll();
      if (run == 0 || frames[run] != frames[run - 1])
        keep(tracker.begin_frame(times[static_cast<std::size_t>(frames[run])]));
      const auto first = static_cast<std::size_t>(runs[run]);
      tracks.add_to(tracker, things.subspan(first, static_cast<std::size_t>(runs[run + 1]) - first), first);
    }
    keep(tracker.finish());
  });
  return to_table<Meeting>(meetings, [](auto& column, const Meeting& meeting) {
    column("src", std::int64_t{meeting.a});
    column("dst", std::int64_t{meeting.b});
    column("first_frame", static_cast<std::int64_t>(meeting.first_frame));
    column("last_frame", static_cast<std::int64_t>(meeting.last_frame));
    column("least_gap", meeting.least_gap + 0.0);  // It is then no negative zero.
  });
}

}  // namespace

void bind_meetings(nb::module_& module) {
  module.def("find_meetings", &find_meetings);
  module.def("duration_between", [](Numbers starts, Numbers ends) {
    const NewArray<double> out(std::min(starts.size(), ends.size()), "f8");
    std::ranges::transform(starts, ends, out.items.begin(), &duration_between);
    return out.array;
  });
}

}  // namespace jostle::python
