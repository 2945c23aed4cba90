#pragma once

#include <filesystem>
#include <string>

// What the name of an output promises. A name that promises no known format, such as "out" or "run.3", may
// take anything. Each check throws `Error` if the promise would be broken.

namespace jostle::cli {

/// Whether the name ends in ".gz". The checks for files look at the ending before that.
[[nodiscard]] bool names_gzip(const std::filesystem::path& path);

/// Checks the name of a table, and returns the delimiter that it asks for.
[[nodiscard]] char delimiter_for(const std::string& path);
/// Checks the name of a file that holds one number, which is sound as a table and as JSON.
void check_count_name(const std::string& path);
void check_png_name(const std::string& path);
void check_gif_name(const std::string& path);
/// A folder that is there already, or whose name ends in a slash, may have any name.
void check_folder_name(const std::filesystem::path& path);

}  // namespace jostle::cli
