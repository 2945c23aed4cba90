#include "output/inventory.hpp"

#include <jostle/core/random.hpp>

#include "output/output.hpp"
#include "output/progress.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <fstream>

namespace jostle::cli {

namespace fs = std::filesystem;

namespace {

constexpr std::string_view kOpening = "<!-- Written with this report:";

std::string entry(const std::string& name, const fs::path& file) {
  std::ifstream in(file, std::ios::binary);
  std::uint64_t digest = 1;
  while (in) {
    std::array<std::uint64_t, 1024> words{};
    in.read(reinterpret_cast<char*>(words.data()), sizeof words);
    for (const std::uint64_t word : words) digest = Random(digest ^ word).next();
    digest += static_cast<std::uint64_t>(in.gcount());
  }
  return fmt::format(" {}/{:016x}", name, digest);
}

}  // namespace

Inventory::Inventory(const fs::path& report) {
  constexpr std::uintmax_t kTail = 1024;
  std::error_code error;
  const std::uintmax_t size = fs::file_size(report, error);
  if (error) return;
  std::string tail(static_cast<std::size_t>(std::min(size, kTail)), ' ');
  std::ifstream(report, std::ios::binary)
      .seekg(-std::ssize(tail), std::ios::end)
      .read(tail.data(), std::ssize(tail));
  if (const std::size_t start = tail.rfind(kOpening); start != std::string::npos)
    entries_ = tail.substr(start + kOpening.size());
}

void Inventory::add(const std::string& name, const fs::path& file) { entries_ += entry(name, file); }

std::string Inventory::as_comment() const { return fmt::format("{}{} -->\n", kOpening, entries_); }

bool Inventory::lists(const std::string& text) const { return entries_.find(text) != std::string::npos; }

bool Inventory::vouches_for(const fs::path& folder, const std::string& name) const {
  if (name == kReportFile) return !entries_.empty();
  std::error_code ignored;
  return fs::is_regular_file(folder / name, ignored) && lists(entry(name, folder / name));
}

void Inventory::remove_outdated(const fs::path& folder, const Inventory& newer,
                                std::span<const std::string> inputs) const {
  std::error_code ignored;
  for (const fs::directory_entry& file : fs::directory_iterator(folder, ignored)) {
    const std::string name = file.path().filename().string();
    const auto is_this = [&](const std::string& input) { return is_same_file(input, file); };
    if (!lists(' ' + name + '/') || newer.lists(' ' + name + '/') ||
        !fs::is_regular_file(file.symlink_status(ignored)) ||
        std::any_of(inputs.begin(), inputs.end(), is_this)) {
      continue;
    }
    if (vouches_for(folder, name)) {
      fs::remove(file, ignored);
    } else {
      tell(file.path().string() + ": is from an earlier run, but is kept because it has been changed");
    }
  }
}

}  // namespace jostle::cli
