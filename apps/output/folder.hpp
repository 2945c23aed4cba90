#pragma once

#include "output/inventory.hpp"
#include "output/output.hpp"
#include "platform/platform.hpp"

#include <deque>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace jostle::cli {

/// A folder of results, which no other run may use while this lives.
class Folder {
 public:
  /// Makes the folder if need be, and clears away the drafts of a run that was killed. Throws `Error` if it
  /// is in use, takes no files or has a file's name: better before a long run than after.
  explicit Folder(std::filesystem::path path);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] bool holds(const std::string& name) const;
  /// Whether it holds `name`, and someone has changed or made that file, as far as the report can tell.
  [[nodiscard]] bool holds_users(const std::string& name) const;

 private:
  std::filesystem::path path_;
  std::optional<platform::FolderLock> lock_;
};

/// Files that appear together on `commit`, or else not at all.
class FileSet {
 public:
  explicit FileSet(const Folder& folder) : folder_(folder) {}

  [[nodiscard]] const Folder& folder() const { return folder_; }

  Output& add(const std::string& name);
  void commit();
  /// Commits all of a run's results, the last of which must be `kReportFile`, and removes those of an earlier
  /// run that they outdate. The files `inputs` are never removed.
  void commit_as_results(std::span<const std::string> inputs = {});

 private:
  const Folder& folder_;
  std::deque<Output> files_;
  std::vector<std::string> names_;
};

}  // namespace jostle::cli
