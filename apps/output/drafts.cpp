#include "output/drafts.hpp"

#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>

namespace jostle::cli {
namespace {

// More places than any command has files open at once.
auto& drafts() {
  static constinit std::array<std::atomic<const char*>, 8> paths{};
  return paths;
}

void replace_draft(const char* old_path, const char* new_path) {
  for (auto& draft : drafts()) {
    const char* expected = old_path;
    if (draft.compare_exchange_strong(expected, new_path)) return;
  }
}

void remove_drafts_and_end(int number) {
  for (const auto& draft : drafts()) {
    if (const char* path = draft.load()) unlink(path);
  }
  static_cast<void>(std::signal(number, SIG_DFL));
  static_cast<void>(std::raise(number));
}

}  // namespace

void remember_draft(const char* path) {
  replace_draft(nullptr, path);
  for (const int number : {SIGHUP, SIGINT, SIGTERM}) {
    // A signal that the caller ignores, as nohup does, stays ignored.
    if (std::signal(number, remove_drafts_and_end) == SIG_IGN)
      static_cast<void>(std::signal(number, SIG_IGN));
  }
}

void forget_draft(const char* path) { replace_draft(path, nullptr); }

}  // namespace jostle::cli
