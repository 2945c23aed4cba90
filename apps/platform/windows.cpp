#include "platform/platform.hpp"

#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <algorithm>
#include <atomic>
#include <bit>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <mutex>
#include <random>

namespace jostle::cli::platform {

namespace fs = std::filesystem;

namespace {

// The console outlives the program, so what is changed in it has to be put back.
struct ConsoleSettings {
  DWORD mode = 0;
  bool takes_escapes = false;
};

ConsoleSettings console;
std::atomic<void (*)(int)> interruption_handler;

void restore_console() {
  if (console.takes_escapes) SetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), console.mode);
}

// The length of `text` without a last character that lacks some of its bytes.
std::size_t length_of_whole_characters(std::string_view text) {
  constexpr std::size_t kLongestPart = 3;
  for (std::size_t part = 1; part <= std::min(kLongestPart, text.size()); ++part) {
    // In UTF-8, the leading ones of a first byte count the character's bytes. Later bytes have a single one.
    const std::size_t ones = std::countl_one(static_cast<unsigned char>(text[text.size() - part]));
    if (ones != 1) return ones > part ? text.size() - part : text.size();
  }
  return text.size();
}

// The C library may hand a console one byte at a time, which garbles UTF-8 in any code page.
bool write_to_console(HANDLE handle, std::string_view bytes) {
  static std::mutex mutex;
  static std::string pending;  // A write may end inside a character.
  const std::scoped_lock lock(mutex);
  pending += bytes;
  const auto length = static_cast<int>(length_of_whole_characters(pending));
  std::wstring wide(length, L'\0');
  const int units = MultiByteToWideChar(CP_UTF8, 0, pending.data(), length, wide.data(), length);
  pending.erase(0, length);
  DWORD written = 0;
  if (units == 0 || WriteConsoleW(handle, wide.data(), units, &written, nullptr) != 0) return true;
  errno = EIO;
  return false;
}

// Windows calls this on a thread of its own.
BOOL WINAPI on_console_event(DWORD event) {
  const bool is_key = event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT;
  const auto handler = interruption_handler.load();
  (handler != nullptr ? handler : end_by_signal)(is_key ? SIGINT : SIGTERM);
  // When its console closes, the process ends as soon as this returns. Waiting leaves a few seconds to save
  // in.
  if (!is_key) Sleep(INFINITE);
  return TRUE;
}

int errno_of(DWORD error) {
  switch (error) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
      return ENOENT;
    case ERROR_FILE_EXISTS:
      return EEXIST;
    case ERROR_DISK_FULL:
      return ENOSPC;
    case ERROR_FILENAME_EXCED_RANGE:
      return ENAMETOOLONG;
    case ERROR_INVALID_NAME:
      return EINVAL;
    default:
      return EACCES;
  }
}

// The C library cannot open a file so that it may be removed meanwhile, and older ones lack fopen's "x".
std::FILE* create_file(const fs::path& path, DWORD flags) {
  const HANDLE handle = CreateFileW(path.c_str(), GENERIC_READ | GENERIC_WRITE,
                                    FILE_SHARE_READ | FILE_SHARE_DELETE, nullptr, CREATE_NEW, flags, nullptr);
  if (handle == INVALID_HANDLE_VALUE) {
    errno = errno_of(GetLastError());
    return nullptr;
  }
  const int descriptor = _open_osfhandle(reinterpret_cast<std::intptr_t>(handle), _O_BINARY);
  if (descriptor == -1) {
    CloseHandle(handle);
    return nullptr;
  }
  std::FILE* const stream = _fdopen(descriptor, "w+b");
  if (stream == nullptr) _close(descriptor);
  return stream;
}

// `fill(buffer, size)` is one of the functions that return the size that they need if there is no room.
std::wstring path_from(const auto& fill) {
  std::wstring path(fill(nullptr, 0), L'\0');
  const DWORD length = fill(path.data(), static_cast<DWORD>(path.size()));
  path.resize(length < path.size() ? length : 0);
  return path;
}

}  // namespace

void prepare_streams() {
  // Typed lines are left as text, so that Ctrl-Z ends them.
  if (_isatty(_fileno(stdin)) == 0) _setmode(_fileno(stdin), _O_BINARY);
  for (std::FILE* stream : {stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);

  const HANDLE errors = GetStdHandle(STD_ERROR_HANDLE);
  console.takes_escapes = GetConsoleMode(errors, &console.mode) != 0 &&
                          SetConsoleMode(errors, console.mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
  static_cast<void>(std::atexit(restore_console));
  SetConsoleCtrlHandler(on_console_event, TRUE);
}

bool write(std::FILE* stream, std::string_view bytes) {
  const auto handle = reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream)));
  DWORD mode = 0;
  if (GetConsoleMode(handle, &mode) != 0) return write_to_console(handle, bytes);
  if (std::fwrite(bytes.data(), 1, bytes.size(), stream) != bytes.size()) return false;
  // Windows buffers standard error when it is redirected.
  return stream != stderr || std::fflush(stream) == 0;
}

bool has_terminal() { return console.takes_escapes; }

std::string standard_input_path() {
  const HANDLE input = GetStdHandle(STD_INPUT_HANDLE);
  if (GetFileType(input) != FILE_TYPE_DISK) return "";
  std::wstring path = path_from(
      [&](wchar_t* buffer, DWORD size) { return GetFinalPathNameByHandleW(input, buffer, size, 0); });
  // MinGW's std::filesystem does not understand these two prefixes.
  constexpr std::wstring_view kShare = LR"(\\?\UNC\)";
  constexpr std::wstring_view kDrive = LR"(\\?\)";
  if (path.starts_with(kShare)) path.replace(0, kShare.size(), LR"(\\)");
  if (path.starts_with(kDrive)) path.erase(0, kDrive.size());
  return fs::path(path).string();
}

// Both cmd and PowerShell take double quotes, which no file's name can hold.
std::string for_shell(const std::string& word) {
  if (word.find_first_of(" \t&()[]{}^=;!'+,`~@#") == std::string::npos) return word;
  // A backslash at the end would escape the closing quote.
  return '"' + word + (word.ends_with('\\') ? "\\\"" : "\"");
}

std::FILE* open_to_write(const fs::path& path, Opening opening) {
  if (opening == Opening::kDraft) return create_file(path, FILE_ATTRIBUTE_NORMAL);
  return _wfopen(path.c_str(), opening == Opening::kAppend ? L"ab" : L"wb");
}

// MinGW's tmpfile writes to the root of the drive, which only an administrator may do.
std::FILE* open_temporary_file() {
  const fs::path folder = path_from([](wchar_t* buffer, DWORD size) { return GetTempPathW(size, buffer); });
  return create_file(folder / ("jostle-" + std::to_string(std::random_device{}())),
                     FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE);
}

// The full names of NUL, CON and named pipes all start alike.
bool is_special(const fs::path& path) {
  const std::wstring full = path_from(
      [&](wchar_t* buffer, DWORD size) { return GetFullPathNameW(path.c_str(), size, buffer, nullptr); });
  std::error_code ignored;
  return full.starts_with(LR"(\\.\)") || fs::is_directory(path, ignored);
}

// The C library knows only one of the three errors that Windows has for it.
bool is_closed_pipe(int error) {
  if (error == EINVAL) return _doserrno == ERROR_NO_DATA || _doserrno == ERROR_PIPE_NOT_CONNECTED;
  return error == EPIPE;
}

// Windows cannot lock a folder, so a hidden file stands for it. The system removes that however the run ends.
FolderLock::FolderLock(const fs::path& folder) {
  const fs::path file = folder / ".jostle-lock";
  handle_ = reinterpret_cast<std::intptr_t>(CreateFileW(file.c_str(), GENERIC_WRITE, 0, nullptr, OPEN_ALWAYS,
                                                        FILE_ATTRIBUTE_HIDDEN | FILE_FLAG_DELETE_ON_CLOSE,
                                                        nullptr));
  is_refused_ = !is_held() && GetLastError() == ERROR_SHARING_VIOLATION;
}

FolderLock::~FolderLock() {
  if (is_held()) CloseHandle(reinterpret_cast<HANDLE>(handle_));
}

void catch_interruptions(void (*handler)(int)) { interruption_handler = handler; }

void remove_file(const wchar_t* path) { DeleteFileW(path); }

void end_by_signal(int number) {
  restore_console();
  std::_Exit(128 + number);
}

}  // namespace jostle::cli::platform

#endif
