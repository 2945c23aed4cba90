#include "platform/platform.hpp"

#ifndef _WIN32

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>

namespace jostle::cli::platform {

namespace fs = std::filesystem;

// These signals would kill the program with its drafts on disk. Ignored, they become errors of the write.
void prepare_streams() {
  for (const int number : {SIGPIPE, SIGXFSZ}) static_cast<void>(std::signal(number, SIG_IGN));
}

bool write(std::FILE* stream, std::string_view bytes) {
  return std::fwrite(bytes.data(), 1, bytes.size(), stream) == bytes.size();
}

bool has_terminal() { return isatty(STDERR_FILENO) != 0; }

std::string standard_input_path() { return "/dev/stdin"; }

std::string for_shell(const std::string& word) {
  if (word.find_first_of(" \t\n!\"#$&'()*;<>?[\\]^`{|}~") == std::string::npos) return word;
  std::string quoted(1, '\'');
  for (const char c : word) quoted += c == '\'' ? R"('\'')" : std::string(1, c);
  return quoted += '\'';
}

std::FILE* open_to_write(const fs::path& path, Opening opening) {
  if (opening == Opening::kDraft) return std::fopen(path.c_str(), "wbx");
  return std::fopen(path.c_str(), opening == Opening::kAppend ? "ab" : "wb");
}

std::FILE* open_temporary_file() { return std::tmpfile(); }

bool is_special(const fs::path& path) {
  std::error_code ignored;
  const fs::file_status status = fs::status(path, ignored);
  return fs::exists(status) && !fs::is_regular_file(status);
}

bool is_closed_pipe(int error) { return error == EPIPE; }

FolderLock::FolderLock(const fs::path& folder) {
  const int descriptor = open(folder.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return;
  if (flock(descriptor, LOCK_EX | LOCK_NB) == 0) {
    handle_ = descriptor;
  } else {
    is_refused_ = errno == EWOULDBLOCK;
    close(descriptor);
  }
}

FolderLock::~FolderLock() {
  if (is_held()) close(static_cast<int>(handle_));
}

void catch_interruptions(void (*handler)(int)) {
  for (const int number : {SIGHUP, SIGINT, SIGTERM}) {
    // A signal that the caller ignores, as nohup does, stays ignored.
    if (std::signal(number, handler) == SIG_IGN) static_cast<void>(std::signal(number, SIG_IGN));
  }
}

void remove_file(const char* path) { unlink(path); }

void end_by_signal(int number) {
  static_cast<void>(std::signal(number, SIG_DFL));
  static_cast<void>(std::raise(number));
}

}  // namespace jostle::cli::platform

#endif
