#include "output/folder.hpp"

#include <jostle/core/error.hpp>

#include "output/file_format.hpp"

#include <system_error>
#include <utility>

namespace jostle::cli {

namespace fs = std::filesystem;

namespace {

void remove_drafts(const fs::path& folder) {
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
    const std::string name = entry.path().filename().string();
    if (name.starts_with(".jostle-") && name.ends_with(".part")) fs::remove(entry, ignored);
  }
}

}  // namespace

Folder::Folder(fs::path path) : path_(std::move(path)) {
  check_folder_name(path_);
  std::error_code error;
  fs::create_directories(path_, error);
  if (error) throw Error(path_.string() + ": cannot be made a folder: " + error.message());
  { const Output trial(path_ / kReportFile); }

  lock_.emplace(path_);
  if (lock_->is_refused()) throw Error(path_.string() + ": is in use by another run");
  if (lock_->is_held()) remove_drafts(path_);
}

bool Folder::holds(const std::string& name) const {
  std::error_code ignored;
  return fs::exists(path_ / name, ignored);
}

bool Folder::holds_users(const std::string& name) const {
  return holds(name) && !Inventory(path_ / kReportFile).vouches_for(path_, name);
}

Output& FileSet::add(const std::string& name) {
  Output& file = files_.emplace_back(folder_.path() / name);
  names_.push_back(name);
  return file;
}

void FileSet::commit_as_results(std::span<const std::string> inputs) {
  const Inventory earlier(folder_.path() / kReportFile);
  Inventory inventory;
  for (std::size_t i = 0; i + 1 < files_.size(); ++i) {
    files_[i].finish();
    inventory.add(names_[i], files_[i].draft());
  }
  files_.back().write(inventory.as_comment());
  commit();
  earlier.remove_outdated(folder_.path(), inventory, inputs);
}

void FileSet::commit() {
  for (Output& file : files_) file.finish();
  for (Output& file : files_) file.commit();
}

}  // namespace jostle::cli
