#include "zombies/starts_copy.hpp"

#include "zombies/safeguards.hpp"

namespace jostle::cli {

StartsCopy read_starts_to_copy(const std::string& path) {
  if (path.empty()) return std::nullopt;
  return formats::read_text_file(path);
}

// A run that was killed has a copy, but no report to vouch for it.
StartsCopy kept_starts(const Folder& folder) {
  if (!folder.holds(kStartsFile) || (folder.holds(kReportFile) && folder.holds_users(kStartsFile)))
    return std::nullopt;
  return formats::read_text_file(folder.path() / kStartsFile);
}

bool holds_same_starts(const Folder& folder, const formats::TextFile& starts) {
  return file_says(folder.path() / kStartsFile, starts.text);
}

StartsCopy starts_to_write(const Folder& folder, StartsCopy starts, bool force) {
  if (!starts) return std::nullopt;
  const bool is_there = holds_same_starts(folder, *starts);
  if (is_there && folder.holds_users(kStartsFile)) return std::nullopt;
  if (!is_there && !force) refuse_to_replace(folder, {kStartsFile});
  return starts;
}

}  // namespace jostle::cli
