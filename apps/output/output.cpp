#include "output/output.hpp"

#include <jostle/core/error.hpp>

#include "output/drafts.hpp"
#include "output/file_format.hpp"
#include "platform/platform.hpp"

#include <cerrno>
#include <random>
#include <system_error>

namespace jostle::cli {

namespace fs = std::filesystem;

namespace {

// The number of the open file that a path such as /dev/stdout stands for, or nothing.
std::string descriptor_of(const fs::path& path) {
  const fs::path plain = path.lexically_normal();
  if (plain == "/dev/stdout") return "1";
  if (plain == "/dev/stderr") return "2";
  const bool is_numbered = plain.parent_path() == "/dev/fd" || plain.parent_path() == "/proc/self/fd";
  return is_numbered ? plain.filename().string() : "";
}

}  // namespace

Output::Output(const fs::path& path) {
  const std::string descriptor = descriptor_of(path);
  if (path.empty() || path == "-" || descriptor == "1") return;
  name_ = path.string();
  if (names_gzip(path)) gzip_.emplace();
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (!descriptor.empty()) {
    // The shell has opened it, and has emptied it if that was wanted.
    stream_ = platform::open_to_write(path, platform::Opening::kAppend);
  } else if (platform::is_special(path)) {
    // A device or a pipe must not be replaced by a file.
    stream_ = platform::open_to_write(path, platform::Opening::kReplace);
  } else {
    // The draft lies beside the file that any link leads to, because only there is renaming atomic.
    target_ = fs::weakly_canonical(fs::absolute(path), error);
    if (error) fail(error.default_error_condition().value());
    draft_ = target_.parent_path() / fmt::format(".jostle-{:08x}.part", std::random_device{}());
    stream_ = platform::open_to_write(draft_, platform::Opening::kDraft);
  }
  if (stream_ == nullptr) fail(errno);
  if (draft_.empty()) return;
  remember_draft(draft_);
  if (fs::is_regular_file(status)) fs::permissions(draft_, status.permissions(), error);
}

Output::~Output() {
  if (stream_ != nullptr && stream_ != stdout) static_cast<void>(std::fclose(stream_));
  std::error_code ignored;
  if (!draft_.empty()) fs::remove(draft_, ignored);
  forget_draft(draft_);
}

void Output::write(std::string_view bytes) {
  // Piece by piece, so that a large write is not held in memory twice.
  for (std::size_t start = 0; start < bytes.size(); start += kBufferSize) {
    buffer_.append(bytes.substr(start, kBufferSize));
    if (buffer_.size() >= kBufferSize) drain();
  }
}

void Output::finish() {
  if (stream_ == nullptr) return;
  drain(/*is_last=*/true);
  std::FILE* const stream = std::exchange(stream_, nullptr);
  if ((stream == stdout ? std::fflush(stream) : std::fclose(stream)) != 0) fail(errno);
}

void Output::commit() {
  finish();
  if (draft_.empty()) return;
  std::error_code error;
  fs::rename(draft_, target_, error);
  if (error) fail(error.default_error_condition().value());
  forget_draft(draft_);
  draft_.clear();
}

bool Output::clashes_with(const Output& other) const {
  if (stream_ == stdout && other.stream_ == stdout) return true;
  return !target_.empty() && target_ == other.target_;
}

void Output::drain(bool is_last) {
  const auto put = [this](std::string_view bytes) {
    if (!platform::write(stream_, bytes)) fail(errno);
  };
  const std::string_view bytes(buffer_.data(), buffer_.size());
  gzip_ ? gzip_->add(bytes, is_last, put) : put(bytes);
  buffer_.clear();
}

void Output::fail(int error) const {
  if (platform::is_closed_pipe(error)) throw PipeClosed();
  throw Error(fmt::format("{}: cannot be written: {}", name_, std::generic_category().message(error)));
}

bool is_same_file(const fs::path& a, const fs::path& b) {
  std::error_code is_absent;
  return fs::is_regular_file(a, is_absent) && fs::equivalent(a, b, is_absent);
}

void refuse_to_replace_input(const std::string& input, const std::string& output, const char* product,
                             const char* kind) {
  if (is_same_file(input, output))
    throw Error(fmt::format("{}: the {} would replace the {}", output, product, kind));
}

}  // namespace jostle::cli
