#include "output/drafts.hpp"

#include "platform/platform.hpp"

#include <array>
#include <atomic>
#include <chrono>
#include <cstdint>

namespace jostle::cli {
namespace {

using PathText = const std::filesystem::path::value_type*;

// More places than any command has files open at once.
auto& drafts() {
  static constinit std::array<std::atomic<PathText>, 16> paths{};
  return paths;
}

void replace_draft(PathText old_path, PathText new_path) {
  for (auto& draft : drafts()) {
    PathText expected = old_path;
    if (draft.compare_exchange_strong(expected, new_path)) return;
  }
}

struct Deferral {
  std::atomic<bool> is_on;
  std::atomic<int> number;
  std::atomic<std::int64_t> milliseconds;  // When it came.
};

Deferral& deferral() {
  static constinit Deferral state;
  return state;
}

// One key press can arrive twice: from the terminal, and from a wrapper that passes it on.
bool defer(int number) {
  const auto time = std::chrono::steady_clock::now().time_since_epoch();
  const std::int64_t now = std::chrono::duration_cast<std::chrono::milliseconds>(time).count();
  if (deferral().number != 0) return now - deferral().milliseconds < 1000;
  deferral().milliseconds = now;
  deferral().number = number;
  return true;
}

void on_signal(int number) {
  if (deferral().is_on && defer(number)) return;
  for (const auto& draft : drafts()) {
    if (PathText path = draft.load()) platform::remove_file(path);
  }
  platform::end_by_signal(number);
}

}  // namespace

void remember_draft(const std::filesystem::path& path) {
  replace_draft(nullptr, path.c_str());
  platform::catch_interruptions(on_signal);
}

void forget_draft(const std::filesystem::path& path) { replace_draft(path.c_str(), nullptr); }

void defer_interruptions() {
  deferral().is_on = true;
  platform::catch_interruptions(on_signal);
}

int interruption() { return deferral().number; }

}  // namespace jostle::cli
