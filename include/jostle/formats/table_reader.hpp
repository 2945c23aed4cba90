#pragma once

#include <jostle/core/limits.hpp>
#include <jostle/formats/table.hpp>

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>

namespace jostle::formats {

/// Reads a table of any length in pieces. Each piece is a `Table` with the same header and the next rows. The
/// delimiter, the header and the decimal marks are detected in the first piece. Messages count lines from the
/// start of the file.
///
/// A file in UTF-16 or in a Markdown fence is read as one piece, so it must fit in `limits::kMaxFileBytes`.
class TableReader {
 public:
  /// Opens a file. Each piece is about `piece_bytes` long, and no row may be longer than that. Throws `Error`
  /// if the file cannot be read, or if `piece_bytes` is 0 or past `limits::kMaxStreamedRowBytes`.
  explicit TableReader(const std::filesystem::path& path, TableOptions options = {},
                       std::size_t piece_bytes = limits::kMaxStreamedRowBytes);
  /// Reads from an open stream, such as `stdin`, and does not close it. `name` is what messages call it.
  TableReader(std::string name, std::FILE* stream, TableOptions options = {},
              std::size_t piece_bytes = limits::kMaxStreamedRowBytes);
  TableReader(TableReader&& other) noexcept;
  TableReader& operator=(TableReader&& other) noexcept;
  ~TableReader();

  /// Returns the next piece, or nothing after the last. There is always at least one piece, and a piece may
  /// have no rows. Throws as `read_table` does. Once it has thrown, it returns no more pieces.
  [[nodiscard]] std::optional<Table> next();

  /// How many bytes of the file it has read. For a gzip file, it counts the decompressed bytes.
  [[nodiscard]] std::uint64_t bytes_read() const;

 private:
  struct State;

  [[nodiscard]] Table first_piece();
  [[nodiscard]] Table later_piece();

  std::unique_ptr<State> state_;
};

}  // namespace jostle::formats
