#pragma once

#include <jostle/core/function_ref.hpp>

#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>

// Each unpacks gzip. It throws `Error`, naming the file, if it cannot be read, has more than `max_bytes`, or
// does not fit in memory.

namespace jostle::detail {

/// Sees the start of a file before memory is taken for the rest, and throws if it is the wrong kind of file.
using StartCheck = FunctionRef<void(std::string_view)>;

[[nodiscard]] std::string read_bytes(const std::filesystem::path& path, std::size_t max_bytes,
                                     StartCheck check);
[[nodiscard]] std::string read_bytes(const std::string& name, std::FILE* stream, std::size_t max_bytes,
                                     StartCheck check);

void check_file_size(const std::string& name, std::uintmax_t bytes, std::size_t max_bytes);

}  // namespace jostle::detail
