#include "sweep/ledger.hpp"

#include <jostle/core/error.hpp>
#include <jostle/formats/text_file.hpp>
#include <jostle/outbreak/city.hpp>

#include "platform/platform.hpp"
#include "zombies/results.hpp"
#include "zombies/safeguards.hpp"

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <cmath>
#include <optional>
#include <sstream>
#include <system_error>

namespace jostle::cli {
namespace {

constexpr std::string_view kOutcomeHeading = "seed,steps,humans,zombies,destroyed";
constexpr std::string_view kCourseHeading = ",duration,peak_zombies,peak_time,escaped";
constexpr std::string_view kNoCourse = ",,,,";
constexpr std::string_view kRemedy = "; choose another --out, or give --force to discard its runs";

std::string row_text(const std::string& cells, std::uint64_t seed, const Ending& ending) {
  const std::string start = fmt::format("{}{},{},{},{},{}", cells, seed, ending.steps, ending.humans,
                                        ending.zombies, ending.destroyed);
  if (!ending.course) return fmt::format("{}{}\n", start, kNoCourse);
  const auto [duration, peak_zombies, peak_time, escaped] = *ending.course;
  return fmt::format("{},{},{},{},{}\n", start, duration, peak_zombies, peak_time, escaped);
}

// Takes the last cell off a row, with the comma before it.
bool take_number(std::string_view& row, auto& number) {
  const std::size_t start = row.rfind(',') + 1;
  const auto [end, error] = std::from_chars(row.data() + start, row.data() + row.size(), number);
  const bool is_number = error == std::errc{} && end == row.data() + row.size();
  row = row.substr(0, start > 0 ? start - 1 : 0);
  return is_number;
}

// Takes the seed and the outcome off the end of a row, which leaves the combination's cells.
std::optional<std::pair<std::uint64_t, Ending>> take_run(std::string_view& row, bool has_course_columns) {
  Ending ending;
  if (has_course_columns && row.ends_with(kNoCourse)) {
    row.remove_suffix(kNoCourse.size());
  } else if (has_course_columns) {
    Course& course = ending.course.emplace();
    if (!take_number(row, course.escaped) || !take_number(row, course.peak_time) ||
        !take_number(row, course.peak_zombies) || !take_number(row, course.duration) ||
        !std::isfinite(course.duration + course.peak_time))
      return std::nullopt;
  }
  for (std::uint64_t* count : {&ending.destroyed, &ending.zombies, &ending.humans, &ending.steps}) {
    if (!take_number(row, *count)) return std::nullopt;
  }
  const std::string_view cells = row.substr(0, row.rfind(',') + 1);
  std::uint64_t seed = 0;
  if (!take_number(row, seed)) return std::nullopt;
  row = cells;
  return std::pair(seed, ending);
}

bool varies(const Plan& plan, std::string_view key) {
  return std::find(plan.keys.begin(), plan.keys.end(), key) != plan.keys.end();
}

// A copy holds only walls, so it serves only if all runs have the same.
MapCopy copy_for_all_runs(const Plan& plan) {
  if (!outbreak::has_map_file(plan.scenario) || varies(plan, "map") || varies(plan, "solid_layers"))
    return {};
  const outbreak::LoadedMap map = outbreak::load_map(plan.scenario);
  return map.town && varies(plan, "cell_size") ? MapCopy{} : copy_of(map);
}

bool copies_starts(const Plan& plan) { return !plan.scenario.starts.empty() && !varies(plan, "starts"); }

// The scenario as the folder keeps it, from where its files must be found.
outbreak::Scenario scenario_to_store(const Plan& plan, const MapCopy& map) {
  outbreak::Scenario scenario = plan.scenario;
  if (copies_starts(plan)) scenario.starts = kStartsFile;
  if (!map.name.empty()) return with_copied_map(scenario, map.name);
  if (outbreak::has_map_file(scenario) && !scenario.map.empty()) {
    scenario.map = std::filesystem::absolute(scenario.map).lexically_normal().string();
  }
  return scenario;
}

// Runs of different scenarios must not be mixed in one table.
void check_same_scenario(const Folder& folder, const Plan& plan, const MapCopy& map) {
  const outbreak::Scenario stored =
      outbreak::parse_scenario(formats::read_text_file(folder.path() / kScenarioFile));
  const outbreak::Scenario wanted = scenario_to_store(plan, map);
  for (const std::string_view key : outbreak::setting_keys()) {
    if (key == "seed" || key == "name" || varies(plan, key)) continue;
    const std::string was = plain_setting(stored, std::string(key));
    const std::string is = plain_setting(wanted, std::string(key));
    if (was != is) {
      throw Error(fmt::format("{}: holds a sweep with {}={}, not {}{}", folder.path().string(), key, was, is,
                              kRemedy));
    }
  }
  if (!map.name.empty() && formats::read_text_file(folder.path() / map.name).text != map.text) {
    throw Error(fmt::format("{}: holds a sweep on another map{}", folder.path().string(), kRemedy));
  }
}

// An earlier release wrote fewer settings, and its comment on the map did not name GeoJSON.
bool is_as_written(const formats::TextFile& scenario) {
  constexpr std::string_view kOldMapComment = "or a Moving AI, Tiled or PNG file";
  const std::string written = '\n' + outbreak::to_toml(outbreak::parse_scenario(scenario));
  std::istringstream lines(scenario.text);
  std::size_t at = 0;
  for (std::string line; at != std::string::npos && std::getline(lines, line);) {
    if (!line.ends_with(kOldMapComment)) at = written.find('\n' + line + '\n', at);
  }
  return at != std::string::npos;
}

// A sweep that was killed has no report to list its scenario, but comments or a new layout still show an
// edit.
void refuse_to_continue_over_changes(const Folder& folder) {
  const formats::TextFile scenario = formats::read_text_file(folder.path() / kScenarioFile);
  if (!is_as_written(scenario)) {
    refuse_to_replace_changed(folder, {kScenarioFile},
                              "undo the change, or give --force to discard the runs");
  }
  refuse_to_replace_changed(folder, {"summary.csv", "outcome.svg", kReportFile},
                            "move it away, or give --force to discard the runs");
}

}  // namespace

Ledger::Ledger(const Folder& folder, const Plan& plan, const SweepArguments& arguments)
    : plan_(plan), path_(folder.path() / kRunsFile), map_(copy_for_all_runs(plan)) {
  refuse_other_results(folder, kCheckpointFile, "a single run");
  const bool copies_map = !map_.name.empty();
  if (copies_map) refuse_to_replace_map(folder.path(), plan.scenario, map_);
  const bool continues = !arguments.force && folder.holds(kRunsFile);
  if (copies_starts(plan)) starts_ = read_starts_to_copy(plan.scenario.starts);
  if (continues) {
    read();
    check_same_scenario(folder, plan, map_);
    if (starts_ && !holds_same_starts(folder, *starts_))
      throw Error(
          fmt::format("{}: holds a sweep with another table of starts{}", folder.path().string(), kRemedy));
    refuse_to_continue_over_changes(folder);
  } else {
    refuse_to_replace_scenario(folder, arguments.scenario);
  }
  if (!continues && !arguments.force) {
    refuse_to_replace(folder, {kScenarioFile, "summary.csv", "outcome.svg", kReportFile});
    if (copies_map) refuse_to_replace(folder, {map_.name});
  }
  if (copies_map && holds_users_map(folder, map_)) map_.text.clear();
  starts_ = starts_to_write(folder, std::move(starts_), arguments.force);
  FileSet files(folder);
  add_files(files);
  files.commit();
}

void Ledger::add_files(FileSet& files) const {
  write_sorted(files.add(kRunsFile));
  files.add(kScenarioFile).write(outbreak::to_toml(scenario_to_store(plan_, map_)));
  if (!map_.text.empty()) files.add(map_.name).write(map_.text);
  if (starts_) files.add(kStartsFile).write(starts_->text);
}

void Ledger::read() {
  const formats::TextFile file = formats::read_text_file(path_);
  std::string heading = plan_.heading().append(kOutcomeHeading);
  const bool has_course_columns = !file.text.starts_with(heading + '\n');
  if (has_course_columns) heading += kCourseHeading;
  if (!file.text.starts_with(heading + '\n')) {
    throw Error(fmt::format("{}:1: the columns are not {}{}", file.name, heading, kRemedy));
  }
  // A last row with no line end was cut off, so its run is done again.
  std::string_view rest = std::string_view(file.text).substr(heading.size() + 1);
  for (std::size_t line = 2; rest.find('\n') != std::string_view::npos; ++line) {
    std::string_view row = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(row.size() + 1);
    if (row.empty()) continue;
    const auto run = take_run(row, has_course_columns);
    if (!run || row.empty() != plan_.keys.empty()) {
      throw Error(fmt::format("{}:{}: this is not the row of a run; delete it to have the run done again",
                              file.name, line));
    }
    endings_[{std::string(row), run->first}] = run->second;
  }
}

const Ending* Ledger::find(const Combination& combination, std::uint64_t seed) const {
  const auto found = endings_.find({combination.cells(), seed});
  return found == endings_.end() ? nullptr : &found->second;
}

void Ledger::add(const Combination& combination, std::uint64_t seed, const Ending& ending) {
  const std::string row = row_text(combination.cells(), seed, ending);
  std::error_code ignored;
  const std::uintmax_t size = std::filesystem::file_size(path_, ignored);
  std::FILE* const file = platform::open_to_write(path_, platform::Opening::kAppend);
  const bool written = file != nullptr && std::fputs(row.c_str(), file) >= 0;
  if (file == nullptr || std::fclose(file) != 0 || !written) {
    const std::string cause = std::generic_category().message(errno);
    if (!ignored) std::filesystem::resize_file(path_, size, ignored);
    throw Error(path_.string() + ": cannot be written: " + cause);
  }
  endings_[{combination.cells(), seed}] = ending;
}

void Ledger::write_sorted(Output& out) const {
  out.print("{}{}{}\n", plan_.heading(), kOutcomeHeading, kCourseHeading);
  std::map<Key, Ending> rest = endings_;
  for (const Combination& combination : plan_.combinations) {
    const std::string cells = combination.cells();
    for (auto row = rest.lower_bound({cells, 0}); row != rest.end() && row->first.first == cells;
         row = rest.erase(row)) {
      out.write(row_text(cells, row->first.second, row->second));
    }
  }
  // Runs of values that an earlier command asked for are kept.
  for (const auto& [key, ending] : rest) out.write(row_text(key.first, key.second, ending));
}

}  // namespace jostle::cli
