#pragma once

#include <jostle/formats/text_file.hpp>

#include "output/folder.hpp"

#include <optional>
#include <string>

// A copy of the table of starts lets a folder's scenario repeat wherever the folder goes.

namespace jostle::cli {

inline constexpr const char* kStartsFile = "starts.csv";

/// The table as UTF-8, unpacked but otherwise as it was written. Nothing if the run has no table to copy.
using StartsCopy = std::optional<formats::TextFile>;

/// Nothing if `path` is empty. Throws `Error` if it cannot be read.
[[nodiscard]] StartsCopy read_starts_to_copy(const std::string& path);

/// The copy that a run left in `folder`, to be listed with its results again. Nothing if it has been changed.
[[nodiscard]] StartsCopy kept_starts(const Folder& folder);

/// Whether `folder` has a file of the copy's name that says the same.
[[nodiscard]] bool holds_same_starts(const Folder& folder, const formats::TextFile& starts);

/// What to write in `folder`: nothing if the user's own file there is that table already. Throws `Error` if
/// another file has the name, unless `force`.
[[nodiscard]] StartsCopy starts_to_write(const Folder& folder, StartsCopy starts, bool force);

}  // namespace jostle::cli
