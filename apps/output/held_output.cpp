#include "output/held_output.hpp"

#include <jostle/core/error.hpp>

#include "platform/platform.hpp"

#include <cerrno>
#include <system_error>

namespace jostle::cli {
namespace {

constexpr std::size_t kMostHeldInMemory = std::size_t{1} << 22;

[[noreturn]] void reject_temporary_file() {
  throw Error("the output cannot be held in a temporary file: " + std::generic_category().message(errno) +
              "; give -o a file");
}

}  // namespace

HeldOutput::~HeldOutput() {
  if (earlier_ != nullptr) static_cast<void>(std::fclose(earlier_));
}

void HeldOutput::write(std::string_view bytes) {
  if (!out_.draft().empty()) return out_.write(bytes);
  latest_ += bytes;
  if (latest_.size() >= kMostHeldInMemory) spill();
}

void HeldOutput::spill() {
  if (earlier_ == nullptr) earlier_ = platform::open_temporary_file();
  if (earlier_ == nullptr || std::fwrite(latest_.data(), 1, latest_.size(), earlier_) != latest_.size())
    reject_temporary_file();
  latest_.clear();
}

void HeldOutput::release() {
  if (earlier_ != nullptr) {
    if (std::fflush(earlier_) != 0 || std::fseek(earlier_, 0, SEEK_SET) != 0) reject_temporary_file();
    std::string part(kMostHeldInMemory, '\0');
    while (const std::size_t size = std::fread(part.data(), 1, part.size(), earlier_))
      out_.write({part.data(), size});
    if (std::ferror(earlier_) != 0) reject_temporary_file();
  }
  out_.write(latest_);
}

}  // namespace jostle::cli
