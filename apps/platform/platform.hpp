#pragma once

// All that the program does differently on Windows. posix.cpp and windows.cpp each define the whole of it.

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>

namespace jostle::cli::platform {

/// Makes the standard streams carry bytes unchanged, and a failed write return an error instead of ending the
/// program.
void prepare_streams();
/// Writes bytes, which a console shows as UTF-8. On failure it sets `errno` and returns false.
bool write(std::FILE* stream, std::string_view bytes);
/// Whether standard error is a terminal that takes escape sequences.
[[nodiscard]] bool has_terminal();
/// A path to whatever standard input reads, by which to compare it with other files.
[[nodiscard]] std::string standard_input_path();
/// `word` in quotes, if this system's shell would take it apart.
[[nodiscard]] std::string for_shell(const std::string& word);

enum class Opening : std::uint8_t {
  kReplace,
  kAppend,
  kDraft,  ///< The file must be new, and can be removed while it is open.
};

/// These two open a binary stream. On failure they set `errno` and return null.
[[nodiscard]] std::FILE* open_to_write(const std::filesystem::path& path, Opening opening);
[[nodiscard]] std::FILE* open_temporary_file();

/// Whether `path` names something that exists but is not an ordinary file, such as a device or a pipe.
[[nodiscard]] bool is_special(const std::filesystem::path& path);
/// Whether the write that has just failed with `error` was to a pipe that nobody reads.
[[nodiscard]] bool is_closed_pipe(int error);

/// Keeps other runs out of a folder until it is destroyed or the process dies. Where the file system has no
/// locks, it does nothing.
class FolderLock {
 public:
  explicit FolderLock(const std::filesystem::path& folder);
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock();

  [[nodiscard]] bool is_held() const { return handle_ != -1; }
  [[nodiscard]] bool is_refused() const { return is_refused_; }

 private:
  std::intptr_t handle_ = -1;
  bool is_refused_ = false;
};

/// Has `handler` called with the signal's number on Ctrl-C, a request to terminate or the terminal's closing.
/// It may run on any thread. Of the functions here, it may call only the two below.
void catch_interruptions(void (*handler)(int));
void remove_file(const std::filesystem::path::value_type* path);
/// Ends the program as that signal would have.
void end_by_signal(int number);

}  // namespace jostle::cli::platform
