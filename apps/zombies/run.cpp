#include "zombies/run.hpp"

#include <jostle/core/error.hpp>
#include <jostle/outbreak/city.hpp>

#include "output/drafts.hpp"
#include "output/progress.hpp"
#include "zombies/results.hpp"
#include "zombies/safeguards.hpp"

#include <fstream>
#include <utility>

namespace jostle::cli {
namespace {

using outbreak::Checkpoint;
using outbreak::Scenario;

RunStart start_anew(const ZombiesArguments& arguments) {
  if (arguments.checkpoint_every > 0 && arguments.out.empty()) throw Error("--checkpoint-every needs --out");
  const Scenario scenario = make_scenario(arguments.scenario);
  outbreak::LoadedMap map = outbreak::load_map(scenario);
  warn(map.warnings);
  if (!arguments.out.empty()) refuse_to_replace_map(arguments.out, scenario, copy_of(map));
  if (!arguments.out.empty()) refuse_to_replace_starts(arguments.out, scenario);
  Scenario stored = with_copied_map(scenario, map.town ? kTownFile : kMapFile);
  StartsCopy starts = arguments.out.empty() ? std::nullopt : read_starts_to_copy(scenario.starts);
  if (starts) stored.starts = kStartsFile;
  map.starts = starts;
  try {
    return {{outbreak::Simulation::on_map(stored, std::move(map), arguments.execution)}, std::move(starts)};
  } catch (const Error& error) {
    if (is_about_a_drop(error)) throw Error(source_of_drops(arguments.scenario) + error.what());
    if (!scenario.starts.empty() && std::string_view(error.what()).starts_with(scenario.starts)) throw;
    // The other settings are sound, so the fault lies with the map.
    if (outbreak::has_map_file(scenario)) throw Error(scenario.map + ": " + error.what());
    throw;
  }
}

std::vector<std::byte> read_bytes(const std::filesystem::path& path) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(path, error);
  if (error) throw Error("cannot be read: " + error.message());
  std::vector<std::byte> bytes(static_cast<std::size_t>(size));
  std::ifstream file(path, std::ios::binary);
  if (!file.read(reinterpret_cast<char*>(bytes.data()), static_cast<std::streamsize>(size))) {
    throw Error("cannot be read");
  }
  return bytes;
}

Checkpoint load(const std::filesystem::path& path, const outbreak::Execution& execution) {
  try {
    return outbreak::load_checkpoint(read_bytes(path), execution);
  } catch (const Error& error) {
    throw Error(path.string() + ": " + error.what());
  }
}

Checkpoint resume(const ZombiesArguments& arguments) {
  if (arguments.resume->empty()) throw Error("--resume is empty, but must be a folder of results");
  if (std::error_code error; std::filesystem::is_regular_file(*arguments.resume, error)) {
    throw Error(*arguments.resume + ": is a file, but --resume takes the folder that holds " +
                kCheckpointFile);
  }
  const std::uint64_t steps = make_scenario(arguments.scenario).steps;
  Checkpoint checkpoint =
      load(std::filesystem::path(*arguments.resume) / kCheckpointFile, arguments.execution);
  if (!arguments.scenario.shorthands.contains("steps")) return checkpoint;
  if (steps < checkpoint.simulation.steps()) {
    throw Error(
        fmt::format("--steps is {}, but the run has taken {} already", steps, checkpoint.simulation.steps()));
  }
  checkpoint.simulation.set_step_limit(steps);
  return checkpoint;
}

void refuse_to_resume_over_changes(const Folder& folder, const outbreak::Simulation& simulation) {
  std::vector<std::string> names = result_files(simulation.scenario());
  const std::string& map = simulation.scenario().map;
  if (folder.holds(map) && holds_users_map(folder, copy_of_map(simulation))) std::erase(names, map);
  refuse_to_replace_changed(folder, names, "move it away, or give --force");
}

}  // namespace

Run::Run(const ZombiesArguments& arguments)
    : Run(arguments, arguments.resume ? RunStart{resume(arguments)} : start_anew(arguments)) {}

Run::Run(const ZombiesArguments& arguments, RunStart start)
    : simulation_(std::move(start.checkpoint.simulation)),
      film_(simulation_.city(), start.checkpoint.attachment),
      checkpoint_every_(arguments.checkpoint_every) {
  defer_interruptions();
  if (!arguments.resume && arguments.out.empty()) return;
  folder_.emplace(arguments.resume.value_or(arguments.out));
  refuse_other_results(*folder_, kRunsFile, "a sweep");
  if (arguments.resume) {
    if (!arguments.force) refuse_to_resume_over_changes(*folder_, simulation_);
    if (simulation_.scenario().starts == kStartsFile) starts_ = kept_starts(*folder_);
    return;
  }
  refuse_to_replace_scenario(*folder_, arguments.scenario);
  if (!arguments.force) {
    refuse_to_replace(*folder_, {kCheckpointFile});
    refuse_to_replace(*folder_, result_files(simulation_.scenario()));
  }
  starts_ = starts_to_write(*folder_, std::move(start.starts), arguments.force);
  if (checkpoint_every_ > 0) save_checkpoint(/*is_first=*/true);
}

// The film sees a moment only as the run leaves it, when no more zombies can be dropped into it.
void Run::step() {
  if (folder_) film_.record(simulation_);
  simulation_.step();
  if (checkpoint_every_ > 0 && simulation_.steps() % checkpoint_every_ == 0) save_checkpoint();
}

void Run::write_results() const {
  if (!folder_) return;
  FileSet files(*folder_);
  add_checkpoint(files);
  if (starts_) files.add(kStartsFile).write(starts_->text);
  add_results(files, simulation_, film_);
  const std::string starts = (folder_->path() / simulation_.scenario().starts).string();
  files.commit_as_results({&starts, 1});
}

void Run::add_checkpoint(FileSet& files) const {
  Output& out = files.add(kCheckpointFile);
  const auto write = [&](std::span<const std::byte> piece) {
    out.write({reinterpret_cast<const char*>(piece.data()), piece.size()});
  };
  outbreak::stream_checkpoint(simulation_, write, film_.saved());
}

void Run::save_checkpoint(bool is_first) const {
  FileSet files(*folder_);
  if (is_first && starts_) files.add(kStartsFile).write(starts_->text);
  add_checkpoint(files);
  files.commit();
}

}  // namespace jostle::cli
