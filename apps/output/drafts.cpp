#include "output/drafts.hpp"

#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <cstdint>
#include <ctime>

namespace jostle::cli {
namespace {

// More places than any command has files open at once.
auto& drafts() {
  static constinit std::array<std::atomic<const char*>, 16> paths{};
  return paths;
}

void replace_draft(const char* old_path, const char* new_path) {
  for (auto& draft : drafts()) {
    const char* expected = old_path;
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
  timespec clock{};
  clock_gettime(CLOCK_MONOTONIC, &clock);
  const std::int64_t now = std::int64_t{clock.tv_sec} * 1000 + clock.tv_nsec / 1'000'000;
  if (deferral().number != 0) return now - deferral().milliseconds < 1000;
  deferral().milliseconds = now;
  deferral().number = number;
  return true;
}

void on_signal(int number) {
  if (deferral().is_on && defer(number)) return;
  for (const auto& draft : drafts()) {
    if (const char* path = draft.load()) unlink(path);
  }
  static_cast<void>(std::signal(number, SIG_DFL));
  static_cast<void>(std::raise(number));
}

void catch_signals() {
  for (const int number : {SIGHUP, SIGINT, SIGTERM}) {
    // A signal that the caller ignores, as nohup does, stays ignored.
    if (std::signal(number, on_signal) == SIG_IGN) static_cast<void>(std::signal(number, SIG_IGN));
  }
}

}  // namespace

void remember_draft(const char* path) {
  replace_draft(nullptr, path);
  catch_signals();
}

void forget_draft(const char* path) { replace_draft(path, nullptr); }

void defer_interruptions() {
  deferral().is_on = true;
  catch_signals();
}

int interruption() { return deferral().number; }

}  // namespace jostle::cli
