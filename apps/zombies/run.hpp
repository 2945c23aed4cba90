#pragma once

#include <jostle/outbreak/checkpoint.hpp>
#include <jostle/outbreak/simulation.hpp>

#include "output/folder.hpp"
#include "report/film.hpp"
#include "zombies/command.hpp"

#include <cstdint>
#include <filesystem>
#include <optional>

namespace jostle::cli {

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
  Run(const ZombiesArguments& arguments, outbreak::Checkpoint start);
  void add_checkpoint(FileSet& files) const;
  void save_checkpoint() const;

  outbreak::Simulation simulation_;
  Film film_;
  std::optional<Folder> folder_;
  std::uint64_t checkpoint_every_;
};

}  // namespace jostle::cli
