#pragma once

#include <jostle/outbreak/ending.hpp>

#include "output/folder.hpp"
#include "sweep/plan.hpp"
#include "zombies/map_copy.hpp"
#include "zombies/starts_copy.hpp"

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>

namespace jostle::cli {

using outbreak::Course;
using outbreak::Ending;

/// The finished runs of a sweep, kept in runs.csv. Members throw `Error` if the file cannot be read or
/// written.
class Ledger {
 public:
  /// Takes over the runs that the folder holds, unless `arguments.force`. Throws `Error` if they are another
  /// sweep's, or if results would replace a file that is not theirs to replace.
  Ledger(const Folder& folder, const Plan& plan, const SweepArguments& arguments);

  /// Null if that run is not finished.
  [[nodiscard]] const Ending* find(const Combination& combination, std::uint64_t seed) const;
  /// Appends a row to the file at once, whole or not at all.
  void add(const Combination& combination, std::uint64_t seed, const Ending& ending);
  /// The runs, in an order that does not depend on which finished first, and their scenario with its files.
  void add_files(FileSet& files) const;

 private:
  using Key = std::pair<std::string, std::uint64_t>;  // A combination's cells, and a seed.

  void read();
  void write_sorted(Output& out) const;

  const Plan& plan_;
  std::filesystem::path path_;
  MapCopy map_;        // It has a name if it serves all runs, and a text if it is also to be written.
  StartsCopy starts_;  // The table, if it is to be written.
  std::map<Key, Ending> endings_;
};

}  // namespace jostle::cli
