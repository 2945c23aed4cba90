#pragma once

#include <chrono>
#include <span>
#include <string>

namespace jostle::cli {

/// One line on standard error that follows a run and then vanishes. Shows nothing unless that is a terminal.
class Progress {
 public:
  Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  /// Whether the line is old enough to be worth replacing.
  [[nodiscard]] bool is_due() const;
  void show(const std::string& line);

 private:
  bool on_terminal_;
  std::chrono::steady_clock::time_point next_update_;
};

/// A remark on standard error.
void tell(const std::string& remark);
/// A remark for each, marked as a warning.
void warn(std::span<const std::string> warnings);

}  // namespace jostle::cli
