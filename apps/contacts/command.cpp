#include "contacts/command.hpp"

#include <jostle/core/limits.hpp>

#include "contacts/frames.hpp"
#include "contacts/plot.hpp"
#include "output/file_format.hpp"
#include "output/progress.hpp"
#include "platform/platform.hpp"

#include <algorithm>
#include <filesystem>
#include <limits>

// A table that is sorted by time streams, and any other is held and sorted. Which it is shows only at the
// last row. So a file is streamed, and read again if a row proves to be out of order. A pipe cannot be read
// again, so its first rows are held, and it streams only if all of those are in order.

namespace jostle::cli {
namespace {

constexpr std::size_t kHoldAllRows = std::numeric_limits<std::size_t>::max();
// These take about a quarter of a gigabyte, at 56 bytes each.
constexpr std::size_t kHeldPipeRows = 4'000'000;

/// Thrown for a row whose time is before that of frames which are already gone.
class OutOfOrder : public Error {
 public:
  using Error::Error;
};

bool is_earlier(const Sighting& a, const Sighting& b) { return a.time < b.time; }

std::string disorder_at(const TrackReader& tracks, std::size_t line) {
  return fmt::format("{}:{}: the time is before that of the row above, but ", tracks.name(), line);
}

// The last frame may go on in the next piece, so it stays.
void feed_whole_frames(std::vector<Sighting>& rows, FrameFeeder& feeder) {
  const auto last_frame = std::lower_bound(rows.begin(), rows.end(), rows.back(), is_earlier);
  feeder.feed({rows.begin(), last_frame});
  rows.erase(rows.begin(), last_frame);
}

void feed_table(TrackReader& tracks, FrameFeeder& feeder, std::size_t held_rows) {
  std::vector<Sighting> rows;
  std::optional<std::size_t> unsorted_line;
  bool is_streaming = false;
  for (std::size_t checked = 0; tracks.read_more(rows); checked = rows.empty() ? 0 : rows.size() - 1) {
    const auto stray =
        std::is_sorted_until(rows.begin() + static_cast<std::ptrdiff_t>(checked), rows.end(), is_earlier);
    if (!unsorted_line && stray != rows.end()) unsorted_line = stray->line;
    if (!unsorted_line) {
      is_streaming = is_streaming || rows.size() > held_rows;
      if (is_streaming) feed_whole_frames(rows, feeder);
    } else if (tracks.known_size() > limits::kMaxFileBytes) {
      throw Error(fmt::format("{}a table past the limit of {} bytes must be sorted by time",
                              disorder_at(tracks, *unsorted_line), limits::kMaxFileBytes));
    } else if (is_streaming) {
      throw OutOfOrder(disorder_at(tracks, *unsorted_line) +
                       "a pipe that starts with so many sorted rows must stay sorted; give it as a file");
    }
  }
  if (unsorted_line) std::stable_sort(rows.begin(), rows.end(), is_earlier);
  feeder.feed(rows);
  feeder.finish();
}

void write_contacts(const ContactsArguments& arguments, std::size_t held_rows) {
  const PairsArguments& common = arguments.pairs;
  TrackReader tracks(arguments);
  Output out(common.output);
  std::optional<Output> plot;
  if (!common.plot.empty()) plot.emplace(common.plot);
  if (plot && plot->clashes_with(out))
    throw Error(common.plot + ": cannot take both the plot and the contacts; give -o another file");
  if (plot) check_png_name(common.plot);
  if (common.count) check_count_name(common.output);

  HeldOutput held(out);
  FrameFeeder feeder(arguments, tracks, held,
                     common.count ? std::nullopt : std::optional(delimiter_for(common.output)));
  feed_table(tracks, feeder, held_rows);
  if (common.count) held.write(fmt::format("{}\n", feeder.durations().total()));
  if (plot) {
    plot->write(plot_durations(feeder.durations(), tracks.has_timestamps()));
    plot->finish();
  }
  try {
    held.release();
    out.commit();
  } catch (const PipeClosed&) {
    // The reader has seen enough of the contacts, but still wants the plot.
  }
  if (plot) plot->commit();
  warn(feeder.clocks().warnings(tracks, arguments.tolerance));
  tracks.tell_remarks();
}

}  // namespace

void run_contacts(const ContactsArguments& arguments) {
  const std::string& file = arguments.pairs.file;
  const std::string table = file == "-" ? platform::standard_input_path() : file;
  refuse_to_replace_input(table, arguments.pairs.output, "contacts", "table");
  refuse_to_replace_input(table, arguments.pairs.plot, "plot", "table");
  std::error_code is_absent;
  if (file == "-" || !std::filesystem::is_regular_file(file, is_absent))
    return write_contacts(arguments, kHeldPipeRows);
  try {
    write_contacts(arguments, 0);
  } catch (const OutOfOrder&) {
    write_contacts(arguments, kHoldAllRows);
  }
}

}  // namespace jostle::cli
