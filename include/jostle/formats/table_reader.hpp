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

/// Reads a table of any length in pieces, each a `Table` with the same header and the next rows. The first
/// piece settles the delimiter, the header and the decimal marks. Messages count lines from the file's start.
///
/// UTF-16 and a table in a Markdown fence come as one piece, within `limits::kMaxFileBytes`.
class TableReader {
 public:
  /// A piece is about `piece_bytes` long, which is also the longest that a row may be. Throws `Error` if the
  /// file cannot be read, or if `piece_bytes` is 0 or past `limits::kMaxStreamedRowBytes`.
  explicit TableReader(const std::filesystem::path& path, TableOptions options = {},
                       std::size_t piece_bytes = limits::kMaxStreamedRowBytes);
  /// The same for a stream that stays yours, such as `stdin`. Messages call it `name`.
  TableReader(std::string name, std::FILE* stream, TableOptions options = {},
              std::size_t piece_bytes = limits::kMaxStreamedRowBytes);
  TableReader(TableReader&& other) noexcept;
  TableReader& operator=(TableReader&& other) noexcept;
  ~TableReader();

  /// The next piece, which may have no rows, or nothing after the last. There is at least one.
  /// Throws as `read_table` does, and after that the reader gives no more pieces.
  [[nodiscard]] std::optional<Table> next();

  /// How much of the file it has read, after unpacking.
  [[nodiscard]] std::uint64_t bytes_read() const;

 private:
  struct State;

  [[nodiscard]] Table first_piece();
  [[nodiscard]] Table later_piece();

  std::unique_ptr<State> state_;
};

}  // namespace jostle::formats
