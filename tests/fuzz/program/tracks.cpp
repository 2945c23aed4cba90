#include "contacts/tracks.hpp"

#include <jostle/spatial/meetings.hpp>

#include "fuzz/targets/targets.hpp"
#include "output/progress.hpp"

#include <cmath>
#include <filesystem>
#include <fstream>
#include <random>

// The program's remarks would fill the fuzzer's log.
void jostle::cli::tell(const std::string& /*remark*/) {}
void jostle::cli::warn(std::span<const std::string> /*warnings*/) {}

namespace jostle::fuzz {
namespace {

using cli::Sighting;

/// A little gzip can unpack to a great deal, and so many things on one spot would take long to pair.
constexpr std::size_t kMostSightings = 200;

class TemporaryFile {
 public:
  explicit TemporaryFile(Bytes content) {
    std::ofstream file(path_, std::ios::binary);
    expect(static_cast<bool>(file << text_of(content) << std::flush), "the input can be put in a file");
  }
  TemporaryFile(const TemporaryFile&) = delete;
  TemporaryFile& operator=(const TemporaryFile&) = delete;
  ~TemporaryFile() {
    std::error_code ignored;
    std::filesystem::remove(path_, ignored);
  }

  [[nodiscard]] std::string name() const { return path_.string(); }

 private:
  std::filesystem::path path_ =
      std::filesystem::temp_directory_path() / ("jostle-tracks-" + std::to_string(std::random_device()()));
};

/// The words and the length choose them, so that an input is a plain file.
cli::ContactsArguments arguments_for(Bytes input) {
  const auto has = [&](const char* word) { return text_of(input).find(word) != std::string_view::npos; };
  cli::ContactsArguments arguments;
  arguments.pairs.search = {.within = 2, .threads = 1};
  arguments.pairs.search.lon_lat = has("lat");
  arguments.pairs.skip_empty = input.size() % 2 == 0;
  if (has("group")) arguments.pairs.by = "group";
  if (input.size() % 3 == 0) arguments.date_order = formats::DateOrder::kDayFirst;
  return arguments;
}

void check_meetings(std::span<const Meeting> meetings) {
  for (const Meeting& meeting : meetings) {
    expect(meeting.a < meeting.b && meeting.start <= meeting.end,
           "a meeting is of two things, and goes forward");
    expect(std::isfinite(meeting.least_gap), "its gap is finite");
  }
}

void follow(std::span<const Sighting> sightings, cli::TrackReader& tracks, const PairOptions& search) {
  MeetingTracker tracker({.search = search});
  for (std::size_t row = 0; row < sightings.size();) {
    const double time = sightings[row].time;
    expect(!tracks.take_time_text(time).empty(), "each time can be written");
    check_meetings(tracker.begin_frame(time));
    std::vector<std::uint32_t> things;
    std::vector<Vec2> centers;
    for (; row < sightings.size() && sightings[row].time == time; ++row) {
      things.push_back(sightings[row].thing);
      centers.push_back({sightings[row].measures[0], sightings[row].measures[1]});
    }
    const std::vector<double> radii(things.size());
    tracker.add(things, Circles{centers, radii});
  }
  check_meetings(tracker.finish());
}

}  // namespace

void try_tracks(Bytes input) {
  const TemporaryFile file(input);
  cli::ContactsArguments arguments = arguments_for(input);
  arguments.pairs.file = file.name();
  accepts([&] {
    cli::TrackReader tracks(arguments);
    std::vector<Sighting> sightings;
    while (tracks.read_more(sightings)) {
      if (sightings.size() > kMostSightings) return;
    }
    tracks.tell_remarks();
    for (const Sighting& one : sightings) {
      expect(std::isfinite(one.time) && std::isfinite(one.measures[0] + one.measures[1]), "a row is finite");
      expect(!tracks.roster().id(one.thing).text.empty(), "a row has an id");
    }
    std::ranges::stable_sort(sightings, {}, &Sighting::time);
    follow(sightings, tracks, arguments.pairs.search);
  });
}

}  // namespace jostle::fuzz
