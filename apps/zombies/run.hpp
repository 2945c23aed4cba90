#pragma once

#include <jostle/outbreak/checkpoint.hpp>
#include <jostle/outbreak/simulation.hpp>

#include "output/folder.hpp"
#include "report/film.hpp"
#include "zombies/command.hpp"
#include "zombies/starts_copy.hpp"

#include <cstdint>
#include <filesystem>
#include <optional>

namespace jostle::cli {

/// What a run starts from.
struct RunStart {
  outbreak::Checkpoint checkpoint;
  StartsCopy starts{};
};

/// An invasion, with its film, checkpoints and results. Whatever loop drives it calls `step` until the
/// simulation `is_finished` or the user stops it, and then `write_results`. Every member may throw `Error`.
class Run {
 public:
  /// Starts or resumes the run. Touches no file if the input is bad. From then on, Ctrl-C only sets
  /// `interruption()`.
  explicit Run(const ZombiesArguments& arguments);

  [[nodiscard]] const outbreak::Simulation& simulation() const { return simulation_; }
  /// Empty if no results are to be written.
  [[nodiscard]] std::filesystem::path folder() const { return folder_ ? folder_->path() : ""; }

  void step();
  /// See `Simulation::drop_zombies`.
  std::size_t drop_zombies(Vec2 position, std::size_t count) {
    return simulation_.drop_zombies(position, count);
  }
  /// Writes the results so far and a checkpoint, if there is a folder for them.
  void write_results() const;

 private:
  Run(const ZombiesArguments& arguments, RunStart start);
  void add_checkpoint(FileSet& files) const;
  /// The first of a run takes the table of starts along, in case the run is killed.
  void save_checkpoint(bool is_first = false) const;

  outbreak::Simulation simulation_;
  Film film_;
  std::optional<Folder> folder_;
  StartsCopy starts_;
  std::uint64_t checkpoint_every_;
};

}  // namespace jostle::cli
