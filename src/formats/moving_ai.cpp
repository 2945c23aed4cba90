#include <jostle/formats/moving_ai.hpp>

#include <jostle/core/limits.hpp>

#include "formats/strings.hpp"

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>

namespace jostle::formats {
namespace {

using detail::in_quotes;

class MapReader {
 public:
  explicit MapReader(const TextFile& file) : file_(file), rest_(file.text) {}

  TileGridDef read() {
    read_header();
    // The file's size bounds the memory, whatever the header claims.
    map_.solid.reserve(static_cast<std::size_t>(std::min<std::uint64_t>(cells(), rest_.size())));
    for (int row = 0; row < map_.rows; ++row) read_row(row);
    if (!next_line().empty()) reject("the map has more rows than its height of " + std::to_string(map_.rows));
    return std::move(map_);
  }

 private:
  [[noreturn]] void reject(const std::string& cause) const {
    detail::reject_line(file_, std::max<std::size_t>(line_, 1), cause);
  }

  [[nodiscard]] std::uint64_t cells() const {
    return static_cast<std::uint64_t>(map_.columns) * static_cast<std::uint64_t>(map_.rows);
  }

  // The next line that is not blank, or nothing at the end of the file.
  std::string_view next_line() {
    while (!rest_.empty()) {
      ++line_;
      const std::string_view line = detail::trimmed(detail::take_line(rest_));
      if (!line.empty()) return line;
    }
    return {};
  }

  void read_header() {
    for (std::string_view line = next_line(); detail::lower_case(line) != "map"; line = next_line()) {
      if (line.empty()) reject("the file ends before the line \"map\"; is it a Moving AI map?");
      if (!line.starts_with('#')) read_setting(line);
    }
    if (map_.rows == 0) reject("the header gives no height");
    if (map_.columns == 0) reject("the header gives no width");
  }

  void read_setting(std::string_view line) {
    const std::string key = detail::lower_case(line.substr(0, line.find_first_of(" \t")));
    const std::string_view value = detail::trimmed(line.substr(key.size()));
    if (key == "height") {
      map_.rows = read_size(key, value);
    } else if (key == "width") {
      map_.columns = read_size(key, value);
    } else if (key != "type") {
      reject("expected type, height, width or map, as in a Moving AI map, but found " + in_quotes(line));
    }
    if (cells() > limits::kMaxTiles) {
      reject("the map claims " + std::to_string(map_.columns) + " x " + std::to_string(map_.rows) +
             " cells, but the limit is " + std::to_string(limits::kMaxTiles));
    }
  }

  [[nodiscard]] int read_size(const std::string& key, std::string_view value) const {
    const std::size_t size = detail::whole_number(value).value_or(0);
    if (size == 0 || size > limits::kMaxTiles) {
      reject(key + " is " + in_quotes(value) + ", but must be a whole number from 1 to the limit of " +
             std::to_string(limits::kMaxTiles));
    }
    return static_cast<int>(size);
  }

  void read_row(int row) {
    const std::string_view line = next_line();
    if (line.empty()) {
      reject("the map ends after " + std::to_string(row) + " of its " + std::to_string(map_.rows) + " rows");
    }
    for (std::size_t column = 0; column < line.size(); ++column) {
      map_.solid.push_back(is_solid(line, column) ? 1 : 0);
    }
    if (line.size() != static_cast<std::size_t>(map_.columns)) {
      reject("the row has " + std::to_string(line.size()) + " cells, but the map's width is " +
             std::to_string(map_.columns));
    }
  }

  [[nodiscard]] bool is_solid(std::string_view line, std::size_t column) const {
    const char cell = line[column];
    if (cell == '.' || cell == 'G' || cell == 'S') return false;
    if (cell == '@' || cell == 'O' || cell == 'T' || cell == 'W') return true;
    reject("cell " + std::to_string(column + 1) + ", at " + in_quotes(line.substr(column)) +
           ", is neither free (. G S) nor blocked (@ O T W)");
  }

  const TextFile& file_;
  std::string_view rest_;
  std::size_t line_ = 0;
  TileGridDef map_;
};

}  // namespace

TileGridDef parse_moving_ai_map(TextFile file) {
  return MapReader(decode_text(std::move(file.name), std::move(file.text))).read();
}

TileGridDef read_moving_ai_map(const std::filesystem::path& path) {
  return MapReader(read_text_file(path)).read();
}

}  // namespace jostle::formats
