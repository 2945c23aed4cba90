#pragma once

#include <filesystem>
#include <span>
#include <string>

// A report ends with a comment that lists the files written with it, each with a digest. That is how a later
// run can tell an outdated result from a file that someone has changed or put there.

namespace jostle::cli {

inline constexpr const char* kReportFile = "report.html";

class Inventory {
 public:
  Inventory() = default;
  /// What `report` lists: nothing, if it is missing or is no report of ours.
  explicit Inventory(const std::filesystem::path& report);

  /// Lists `name`, whose content is now in `file`.
  void add(const std::string& name, const std::filesystem::path& file);
  [[nodiscard]] std::string as_comment() const;

  /// Whether the file `name` in `folder` is as this lists it. A report has no digest of itself, so any report
  /// of ours is.
  [[nodiscard]] bool vouches_for(const std::filesystem::path& folder, const std::string& name) const;
  /// Removes from `folder` what this lists and `newer` does not, unless it is one of `inputs` or has changed.
  void remove_outdated(const std::filesystem::path& folder, const Inventory& newer,
                       std::span<const std::string> inputs) const;

 private:
  [[nodiscard]] bool lists(const std::string& text) const;

  std::string entries_;  // " name/digest" for each file.
};

}  // namespace jostle::cli
